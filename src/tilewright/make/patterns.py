"""Many copies of one part: rows of it, between rows of its half turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.make.silhouettes import Points, Silhouette, turn_of

Ints = NDArray[np.int64]
Laid = list[tuple[Silhouette, int, int]]
"""Each with its row and column."""

_TURNS = 72
_TRIED = 24  # of the densest patterns, on the sheet itself
_STEP = 3  # pixels between the shifts of a row that are tried
_REACH = 3  # repeats of the pattern, past which a row cannot touch another
_CLEAR = -(10**6)


class _Pattern(NamedTuple):
    area: int
    """Of two copies."""
    parts: tuple[Silhouette, Silhouette]
    period: int
    second: tuple[int, int]
    """Down and across to the row of half turns."""
    repeat: tuple[int, int]
    """Likewise to the next row that is like the first."""


def repeated(loops: Sequence[Points], margin: float, width: float, height: float) -> Laid:
    """The most copies that such a pattern puts in that room, row by row. Lengths are in pixels."""
    turned = [Silhouette(loops, turn_of(n, _TURNS), margin) for n in range(_TURNS)]
    pairs = zip(turned, turned[_TURNS // 2 :], strict=False)
    patterns = sorted((x for pair in pairs for x in _patterns(pair)), key=lambda x: x.area)
    ways = (
        (pattern, places)
        for pattern in patterns[:_TRIED]
        for places in _positions(pattern, width, height)
    )
    pattern, places = max(ways, key=lambda way: len(way[1]))
    return [(pattern.parts[which], y, x) for y, x, which in sorted(places.tolist())]


def _drops(upper: Silhouette, lower: Silhouette) -> Ints:
    """By how far across `lower` is, from one less than its width to the left: how far down."""
    rows = np.arange(len(upper.pixels))[:, None], np.arange(len(lower.pixels))[:, None]
    bottoms = np.where(upper.pixels, rows[0], _CLEAR).max(axis=0)
    tops = np.where(lower.pixels, rows[1], -_CLEAR).min(axis=0)
    drops = np.zeros(len(bottoms) + len(tops) - 1, np.int64)
    across = np.arange(len(bottoms))[:, None] - np.arange(len(tops)) + len(tops) - 1
    np.maximum.at(drops, across, bottoms[:, None] - tops + 1)
    return drops


def _patterns(pair: tuple[Silhouette, Silhouette]) -> Iterator[_Pattern]:
    """The densest for each of some periods. Every row lies wholly below those before it."""
    part, other = pair
    spans = [np.ptp(np.flatnonzero(row)) + 1 for x in pair for row in x.pixels if row.any()]
    orders = (part, other), (other, part), (part, part), (other, other)
    drops = [(_drops(a, b), b.pixels.shape[1] - 1) for a, b in orders]
    for period in range(int(max(spans)), 2 * part.pixels.shape[1], 1 + int(max(spans)) // 40):
        folded = np.zeros((4, period), np.int64)
        for own, (drop, zero) in zip(folded, drops, strict=True):
            np.maximum.at(own, (np.arange(len(drop)) - zero) % period, drop)
        there, back, alike = folded[0], folded[1], folded[2:].max(axis=0)
        first, across = np.arange(0, period, _STEP)[:, None], np.arange(0, period, _STEP)
        down = there[first]
        heights = np.maximum(down, -(-len(part.pixels) // _REACH))
        for rows in range(1, _REACH + 1):
            shift = rows * across
            needs = alike[shift % period], back[(shift - first) % period] + down
            needed = np.maximum(np.maximum(*needs), there[(shift + first) % period] - down)
            heights = np.maximum(heights, -(-needed // rows))
        shifted, repeat = (_STEP * n for n in divmod(int(heights.argmin()), len(across)))
        second, height = (int(there[shifted]), shifted), int(heights.min())
        yield _Pattern(period * height, pair, period, second, (height, repeat))


def _positions(pattern: _Pattern, width: float, height: float) -> Iterator[Ints]:
    """For each of some ways to lay the pattern on the sheet: its rows, columns and parts."""
    (down, across), period = pattern.repeat, pattern.period
    grid = np.mgrid[-1 : int(height / down) + 1, : int(width / period) + 1, :2]
    rows, columns, which = grid.reshape(3, -1)
    sizes = np.array([(part.height, part.width) for part in pattern.parts])[which]
    for top in (0, down - pattern.second[0]):
        y = top + rows * down + which * pattern.second[0]
        for left in range(0, period, 1 + period // 24):
            x = (left + rows * across + which * pattern.second[1]) % period + columns * period
            inside = (y >= 0) & (y + sizes[:, 0] <= height) & (x + sizes[:, 1] <= width)
            yield np.column_stack([y, x, which])[inside]
