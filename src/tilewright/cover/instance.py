"""A problem, with the symmetries and the hints that make it quicker."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from tilewright.cover.group import Group
from tilewright.cover.matrix import Case, Matrix
from tilewright.cover.ragged import Ints, Ragged, digest


@dataclass(frozen=True, eq=False)
class Instance:
    matrix: Matrix
    group: Group
    orders: Callable[[], list[Ints]] = list
    """Orders of the items that have a place, each going across the board in some direction."""
    invent_orders: bool = True
    on_board: bool = False
    """Are its options placements? If so, it comes with its symmetries."""

    @staticmethod
    def plain(matrix: Matrix) -> "Instance":
        return Instance(matrix, Group.trivial(matrix))

    def whole(self) -> Case:
        return Case(self.matrix, self.matrix.whole().allowed, 1, self.group.members)

    def fingerprint(self) -> str:
        """The same for a problem under any name."""
        return self.whole().digest() + digest(self.group.options)

    def fixed_by(self, member: int, case: Case) -> "Instance":
        """The instance of finding the case's solutions that a symmetry takes to themselves."""
        matrix, renamed, _ = self.group.fixed_by(member, case)
        return replace(
            Instance.plain(matrix),
            orders=lambda: [renamed[order] for order in self.orders()],
            on_board=self.on_board,
        )

    def rationed(self, uses: Ints, most: int) -> "Instance":
        """With one more primary item, which each option uses so often, up to `most` in all.

        Options that a symmetry takes to one another must have equal uses.
        """
        old, new = self.matrix, self.matrix.primary

        def renamed(items: Ints) -> Ints:
            return items + (items >= new)

        tags = old.options.holding(
            np.where(old.options.values < new, 1, 0) if old.tags is None else old.tags
        )
        extra = Ragged.of_lengths((uses > 0).astype(np.int64), uses[uses > 0])
        options = old.options.holding(renamed(old.options.values))
        matrix = Matrix(
            new + 1,
            np.insert(old.lower, new, 0),
            np.insert(old.upper, new, most),
            options.beside(extra.holding(np.full(len(extra.values), new))),
            tags.beside(extra).values,
            old.conditions,
        )
        group = replace(self.group, items=np.insert(renamed(self.group.items), new, new, axis=1))
        return replace(
            self, matrix=matrix, group=group, orders=lambda: [*map(renamed, self.orders())]
        )
