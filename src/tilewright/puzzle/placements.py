"""Every place where every kind of piece can lie."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from tilewright import limits
from tilewright.cover.ragged import Flags, Ints, Ragged, Words, scrambled
from tilewright.errors import LimitError
from tilewright.grids import Cell, Shape, bulk
from tilewright.grids.index import CellIndex
from tilewright.puzzle.model import Kind, Model
from tilewright.puzzle.symmetry import Symmetry, symmetries

_CELLS_AT_ONCE = 6  # most places are ruled out by a piece's first few cells
_AT_ONCE = 1 << 18  # cells that are looked up
_SAMPLE = 64


@dataclass(frozen=True, eq=False)
class Placements:
    """Placement p puts a piece of kind `kind[p]` on the cells numbered `cells[p]`, ascending."""

    model: Model
    kind: Ints
    cells: Ragged

    def __len__(self) -> int:
        return len(self.kind)

    @cached_property
    def symmetries(self) -> dict[Symmetry, bool]:
        return symmetries(self.model)

    def image(self, cells: Ints, kinds: Ints) -> Ints:
        """Where each placement goes, under permutations that take placements to placements."""
        cell_keys, kind_keys, order, _ = self._keys
        moved = self.cells.fold(np.add, cell_keys[cells]) + kind_keys[kinds][self.kind]
        image = np.empty_like(order)
        image[np.argsort(moved)] = order
        return image

    def find(self, kind: int, cells: tuple[Cell, ...]) -> int:
        """The number of a placement, or -1 if a rule leaves it out."""
        return int(self.find_all(kind, np.array([[self.model.board.number[c] for c in cells]]))[0])

    def find_all(self, kind: int, cells: Ints) -> Ints:
        """The same, for each row of cell numbers."""
        cell_keys, kind_keys, order, keys = self._keys
        if not len(keys):
            return np.full(len(cells), -1)
        wanted = cell_keys[cells].sum(axis=1) + kind_keys[kind]
        at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[at] == wanted, order[at], -1)

    def of(self, names: Collection[str]) -> Flags:
        """Which are of the pieces named."""
        return np.array([kind.name in names for kind in self.model.kinds], np.bool_)[self.kind]

    @cached_property
    def _keys(self) -> tuple[Words, Words, Ints, Words]:
        """Keys for cells and kinds whose sums tell all placements apart, so a lookup is exact."""
        cells = len(self.model.board.cells)
        used = 0
        while True:
            keys = scrambled(1 + np.arange(used, used := used + cells + len(self.model.kinds)))
            sums = self.cells.fold(np.add, keys[:cells]) + keys[cells:][self.kind]
            order = np.argsort(sums).astype(np.int32)
            if np.diff(sums[order]).all():
                return keys[:cells], keys[cells:], order, sums[order]


class Fitter:
    """Finds where shapes fit on one board."""

    def __init__(self, model: Model) -> None:
        board = model.board
        self._index = CellIndex(board.cells)
        homes = bulk.homes(model.grid, board.cells)
        self.anchors = {
            home: self._index.codes[(homes == home).all(axis=1)] for home in model.grid.homes
        }
        self._sieves = [sieve for rule in model.rules if (sieve := rule.sieve(model))]

    def fits(self, cells: tuple[Cell, ...], home: Cell) -> NDArray[np.int32]:
        """A row of cell numbers for each translation that puts the cells on the board.

        `home` is that of the first cell.
        """
        return self._fitting([cells], self.anchors[home])[0]

    def _fitting(self, shapes: Sequence[Shape], anchors: Ints) -> list[NDArray[np.int32]]:
        """The same for each of some shapes of one size, with its first cell at those anchors."""
        index, size = self._index, len(shapes[0])
        points = bulk.as_points([*chain(*shapes)]).reshape(len(shapes), size, -1)
        offsets = points - points[:, :1]
        within = np.flatnonzero((np.abs(offsets) <= index.extent).all(axis=(1, 2)))
        steps = index.step(offsets)
        which, places = np.nonzero(index.find(steps[within, -1:] + anchors) >= 0)
        which, anchors = within[which], anchors[places]
        spread = -(-size // _CELLS_AT_ONCE)
        for first in range(spread if spread > 1 else 0):
            found = index.find(steps[:, ::-1][:, first::spread].T[:, which] + anchors)
            which, anchors = which[stay := found.min(axis=0) >= 0], anchors[stay]
            if len(anchors) * size < _AT_ONCE:
                break
        found = index.find(steps.T[:, which] + anchors)
        stay = found.min(axis=0) >= 0
        rows, ends = found[:, stay].T, np.searchsorted(which[stay], range(len(shapes) + 1))
        return [rows[start:end] for start, end in pairwise(ends.tolist())]

    def placements(self, kind: Kind, every: int = 1) -> Iterator[NDArray[np.int32]]:
        """For each shape among its poses, where it fits and passes the rules' sieves.

        Only one in `every` places is tried.
        """
        poses = {cells: [*alike] for cells, alike in groupby(kind.poses, lambda pose: pose.cells)}
        for home, same in groupby(poses, itemgetter(0)):
            shapes, anchors = [*same], self.anchors[home][::every]
            batch = max(1, _AT_ONCE // _CELLS_AT_ONCE // max(1, len(anchors)))
            for some in (shapes[at : at + batch] for at in range(0, len(shapes), batch)):
                for cells, rows in zip(some, self._fitting(some, anchors), strict=True):
                    for admits in self._sieves if len(rows) else ():
                        rows = rows[admits(kind, poses[cells], rows)]
                    yield rows


def find_placements(model: Model, pulse: limits.Pulse = limits.no_pulse) -> Placements:
    """All placements, whatever the rules' items leave of them."""
    fitter = Fitter(model)
    _refuse_hopeless(model, fitter, pulse)
    blocks, counts = [], [0] * len(model.kinds)
    placements = cells = 0
    for number, kind in enumerate(model.kinds):
        for rows in fitter.placements(kind):
            pulse()
            limits.check(
                placements := placements + len(rows), limits.PLACEMENTS, "placements or more"
            )
            limits.check(
                cells := cells + rows.size, limits.PLACED_CELLS, "cells in placements or more"
            )
            blocks.append(rows.ravel())
            counts[number] += len(rows)
    kinds = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    sizes = np.array([kind.size for kind in model.kinds], np.int64)
    values = np.concatenate([np.empty(0, np.int32), *blocks])
    return Placements(model, kinds, Ragged.of_lengths(sizes[kinds], values))


def _refuse_hopeless(model: Model, fitter: Fitter, pulse: limits.Pulse) -> None:
    """Refuse a puzzle far past the limits from a sample of places, before filling the memory."""
    places = len(model.board.cells)
    largest = max((kind.size for kind in model.kinds), default=0)
    ceiling = places * sum(len(kind.poses) for kind in model.kinds)
    if ceiling <= limits.PLACEMENTS and ceiling * largest <= limits.PLACED_CELLS:
        return
    every = max(1, places // _SAMPLE) | 1
    placements = cells = 0
    for kind in model.kinds:
        for rows in fitter.placements(kind, every):
            pulse()
            placements, cells = placements + every * len(rows), cells + every * rows.size
            if placements > 1.5 * limits.PLACEMENTS or cells > 1.5 * limits.PLACED_CELLS:
                raise LimitError(
                    f"the pieces have too many placements; the limit is {limits.PLACEMENTS:,}, "
                    f"with {limits.PLACED_CELLS:,} cells in all"
                )
