"""The system: an equation or a range for each item, and a 0/1 variable for each option."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from tilewright.cover.builder import Named
from tilewright.cover.linear.echelon import Echelon, reduce
from tilewright.cover.ragged import Ints


@dataclass(frozen=True, eq=False, repr=False)
class LinearSystem:
    """lower <= matrix @ x <= rhs, with every x 0 or 1. In an equation the two bounds are equal."""

    matrix: Any
    """A SciPy sparse array in CSR form."""
    rhs: Ints
    lower: Ints
    items: tuple[Hashable, ...]
    """What the first rows stand for. Any after them belong to colours or to dropped options."""
    options: int
    """The first so many variables are the options. Any after them are colours."""

    @classmethod
    def _of(cls, problem: Named) -> Self:
        from scipy import sparse

        source, options = problem.matrix, problem.matrix.options
        starts = options.starts.astype(np.int32 if len(options.values) < 2**31 else np.int64)
        ones = np.ones(len(options.values), np.int8)
        shape = source.items, len(options)
        matrix = sparse.csc_array((ones, options.values, starts), shape).tocsr()
        lower, upper = source.lower.astype(np.int64), source.upper.astype(np.int64)
        dropped = np.flatnonzero(~source.anchored)
        if problem.colours or len(dropped):
            matrix, lower, upper = _with_rules(problem, dropped)
        matrix.data = matrix.data.astype(np.int32)  # so that a product cannot overflow
        return cls(matrix, upper, lower, tuple(problem.items), len(options))

    def reduce(self) -> Echelon:
        """The reduced row echelon form, in exact fractions."""
        return reduce(self.matrix, self.lower.tolist(), self.rhs.tolist(), self.options)

    def __repr__(self) -> str:
        rows, columns = self.matrix.shape
        return f"<LinearSystem: {rows:,} rows, {columns:,} variables, {self.matrix.nnz:,} entries>"


def _with_rules(problem: Named, dropped: Ints) -> tuple[Any, Ints, Ints]:
    """Gives each colour of an item a variable, which is 1 just when an option uses it."""
    from scipy import sparse

    source = problem.matrix
    items, owners = source.options.values.tolist(), source.options.owners().tolist()
    tags = [0] * len(items) if source.tags is None else source.tags.tolist()
    entries: list[tuple[int, int, int]] = []
    users: dict[tuple[int, int], list[int]] = {}
    for item, option, tag in zip(items, owners, tags, strict=True):
        if tag and item >= source.primary:
            users.setdefault((item, tag), []).append(option)
        else:
            entries.append((item, option, 1))
    bounds = [*zip(source.lower.tolist(), source.upper.tolist(), strict=True)]

    def add(terms: list[tuple[int, int]], lower: int, upper: int) -> None:
        entries.extend((len(bounds), variable, sign) for variable, sign in terms)
        bounds.append((lower, upper))

    for colour, ((item, _), options) in enumerate(users.items(), len(source.options)):
        entries.append((item, colour, 1))
        add([(colour, -1), *((option, 1) for option in options)], 0, len(options))
        for option in options:
            add([(option, -1), (colour, 1)], 0, 1)
    if len(dropped):
        add([(option, 1) for option in dropped.tolist()], 0, 0)
    rows, columns, signs = np.array(entries, np.int32).T
    shape = len(bounds), len(source.options) + len(users)
    lower, upper = np.array(bounds, np.int64).T
    return sparse.csr_array((signs, (rows, columns)), shape), lower, upper
