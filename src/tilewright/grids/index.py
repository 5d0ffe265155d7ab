"""Finding many cells at once among a fixed set of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilewright.grids.base import Cell

Codes = NDArray[np.int64]

_LARGEST_TABLE = 1 << 24


class CellIndex:
    """Gives cells codes that add as the cells do, and finds a cell's place in `cells` by its code.

    Codes are unique for any cell that lies no further outside the set than the set is wide.
    """

    def __init__(self, cells: Sequence[Cell]) -> None:
        points = np.array(cells, np.int64)
        self.extent = np.ptp(points, axis=0)
        self._corner = points.min(axis=0) - self.extent
        widths = 3 * self.extent + 1
        self._strides = np.cumprod([1, *widths[:0:-1]])[::-1]
        self.codes = self.code(points)
        self._table = None
        if np.prod(widths) <= _LARGEST_TABLE:
            self._table = np.full(np.prod(widths), -1, np.int32)
            self._table[self.codes] = np.arange(len(cells))
        else:
            self._order = np.argsort(self.codes).astype(np.int32)
            self._sorted = self.codes[self._order]

    def code(self, cells: Sequence[Cell] | Codes) -> Codes:
        return self.step(np.asarray(cells, np.int64) - self._corner)

    def step(self, offsets: Sequence[Cell] | Codes) -> Codes:
        """What each offset adds to a code."""
        return np.asarray(np.asarray(offsets, np.int64) @ self._strides)

    def find(self, codes: Codes) -> NDArray[np.int32]:
        """Each code's place among the cells, or -1."""
        if self._table is not None:
            return self._table[codes]
        at = np.minimum(np.searchsorted(self._sorted, codes), len(self._sorted) - 1)
        return np.where(self._sorted[at] == codes, self._order[at], np.int32(-1))
