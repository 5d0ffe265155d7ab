"""A heuristic that cuts a large board into equal boxes, solves one, and repeats it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from math import prod
from typing import Any

import numpy as np

from tilewright.cover.search.heuristics import Heuristic
from tilewright.cover.search.method import Slice
from tilewright.grids.bulk import Points
from tilewright.grids.index import CellIndex
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.model import Model, Surface
from tilewright.puzzle.rules import Holes
from tilewright.runtime.control import Control
from tilewright.tasks import tuning
from tilewright.tasks.prepare import prepare


class Blocks(Heuristic):
    name = "blocks"

    def __init__(self, encoding: Encoding, *others: Any) -> None:
        super().__init__(*others)
        self._encoding = encoding

    def slices(self) -> Iterator[Slice]:
        """Tries the smallest boxes first, and each round gives more boxes more work."""
        model, aside = self._encoding.model, self.control.aside()
        if model.rule_beyond(Holes) or model.board.optional:
            return
        yield Slice(tuning.BLOCK_SETUP)  # a small puzzle is solved before any box is looked at
        index = cache(partial(CellIndex, model.board.cells))
        untried = (_repeated(*cut, self._encoding, index(), aside) for cut in _cuts(model))
        active: list[Iterator[Slice]] = []
        while active := active + list(islice(untried, 1)):
            for search in list(active):
                if done := next(search, None):
                    yield done
                else:
                    active.remove(search)


def _cuts(model: Model) -> Iterator[tuple[Model, Points]]:
    """Each box that the board and the pieces divide into, as a puzzle, with its copies' offsets."""
    grid = model.grid
    points = model.board.points[:, : grid.axes]
    corner = points.min(axis=0)
    spans = (points.max(axis=0) - corner + 1).tolist()
    divisors = ([d for d in range(1, span + 1) if span % d == 0] for span in spans)
    for extent in sorted(product(*divisors), key=lambda extent: (prod(extent), max(extent))):
        copies, rest = divmod(len(points), prod(extent) * len(grid.homes))
        if rest or copies < 2:
            continue
        entries = tuple(
            replace(
                kind.entries[0],
                least=-(-kind.least // copies),
                most=None if kind.most is None else kind.most // copies,
            )
            for kind in model.kinds
        )
        if any(entry.most is not None and entry.least > entry.most for entry in entries):
            continue
        blocks = (points - corner) // extent
        numbers = np.ravel_multi_index(tuple(blocks.T), tuple(np.floor_divide(spans, extent)))
        if np.count_nonzero(np.bincount(numbers)) != copies:
            continue
        box = Surface(tuple(grid.box(extent)), frozenset(), frozenset(), {}, {})
        corners = np.zeros((copies, grid.arity), np.int64)
        corners[:, : grid.axes] = blocks[np.unique(numbers, return_index=True)[1]] * extent + corner
        laid = (corners[:, None] + box.points).reshape(-1, grid.arity)
        if np.array_equal(_in_order(laid), _in_order(model.board.points)):
            yield replace(model, board=box, entries=entries), corners


def _in_order(points: Points) -> Points:
    return points[np.lexsort(points.T)]


def _repeated(
    block: Model, corners: Points, whole: Encoding, index: CellIndex, control: Control
) -> Iterator[Slice]:
    from tilewright.cover import listing
    from tilewright.puzzle.decode import Decoder

    if not (prepared := prepare(block, control)):
        return
    encoding, instance = prepared
    decoder, kind = Decoder(encoding), whole.model.kind_number
    yield Slice(tuning.BLOCK_SETUP)
    for done in listing.slices(instance, control):
        tilings = []
        for solution in done.solutions[:1]:
            options = [
                whole.options_of(kind[name], index.find(index.code(corners[:, None] + cells)))
                for name, cells in decoder.decode(solution)
            ]
            tilings.append(np.sort(np.array(options, np.int64), axis=None).tolist())
        yield Slice(done.work + 10_000 * sum(map(len, tilings)), done.nodes, tilings)
