"""Nesting: turning loose parts and tucking them into each other, so that they take less material.

The largest part goes first, each as high up as any turn of it can. Many copies of one part start
from a pattern. Rows of boxes are kept if they do as well.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from math import ceil, floor, inf, sqrt
from random import Random

import numpy as np

from tilewright.grids.arcs import Stroke
from tilewright.make.patterns import Laid, repeated
from tilewright.make.shelves import Spot, Spots, room_for, shelve
from tilewright.make.silhouettes import Silhouette, border, traced, turn_of

MOST_NESTED = 600
"""Parts that are placed one by one. More go in rows, unless all are alike."""
_PATTERNED = 24  # copies, from which a pattern is tried
_ACROSS = {1: 200, 2: 90, 100: 36}  # pixels across a part, by the number of shapes
_MOST_PIXELS = 8_000_000  # of the parts' boxes on one sheet
_RETRIED = 400  # parts that are placed again in other orders, if that might save a sheet
_ORDERS = 40  # of those, at most
_DENSEST = 0.85  # share of a sheet that parts of several shapes may hope to cover
_BAND = 1 << 16  # places that are tried at once

_Outlines = tuple[Stroke, ...]


def nest(
    parts: Sequence[Sequence[Stroke]],
    names: Sequence[str],
    sheet: tuple[float, float] | None,
    margin: float,
) -> Spots:
    """Each part is some closed outlines. What lies within two of them is a hole."""
    shapes = [*map(tuple, parts)]
    sizes = [*map(size := cache(_size), shapes)]
    rows, alike = shelve(sizes, names, sheet, margin), len({*shapes}) == 1
    if len(shapes) < 2 or (len(shapes) > MOST_NESTED and not alike):
        return rows
    nester = _Nester(shapes, sizes, room_for(sizes, sheet, margin), margin)
    ways = [nester.one_by_one(patterned=True)] if alike and len(shapes) >= _PATTERNED else []
    if not (any(ways) and len(shapes) > 4 * _PATTERNED) and len(shapes) <= MOST_NESTED:
        ways.append(nester.one_by_one(patterned=False))

    def cost(spots: Spots) -> tuple[int, float]:
        return len(spots), max(at.imag + size(shapes[n], turn).imag for n, at, turn in spots[-1])

    best = min([rows, *filter(None, ways)], key=cost)
    for seed in range(0 if alike else min(_ORDERS, _RETRIED // len(shapes))):
        if len(best) > nester.fewest_sheets:
            best = min(best, nester.one_by_one(patterned=False, seed=seed) or best, key=cost)
    return best


def _size(outlines: _Outlines, turn: complex = 1) -> complex:
    points = turn * np.array([point for each in outlines for point in each.flattened(0.002)])
    return complex(np.ptp(points.real), np.ptp(points.imag))


class _Nester:
    def __init__(
        self, shapes: Sequence[_Outlines], sizes: Sequence[complex], room: complex, margin: float
    ) -> None:
        areas = [(size.real + margin) * (size.imag + margin) for size in sizes]
        across = np.interp(len({*shapes}), [*_ACROSS], [*_ACROSS.values()])
        placed = min(sum(areas[:MOST_NESTED]), room.real * room.imag)
        self._pixel = max(sqrt(float(np.median(areas))) / across, sqrt(placed / _MOST_PIXELS))
        self._shapes, self._margin = shapes, margin
        self._areas = [round(area, 6) for area in areas]
        longest = max(map(abs, sizes)) + margin
        self._endless = room.imag == inf
        height = min(room.imag, 2 * sum(areas) / room.real + 2 * longest)
        self._room = min(room.real, len(shapes) * longest) / self._pixel, height / self._pixel
        self._loops = cache(lambda shape: traced(shape, self._pixel))
        self._turned = cache(self._silhouettes)

    def _silhouettes(self, shape: _Outlines) -> list[Silhouette]:
        """Parts of squares fit together at right angles, and others at any twelfth of a turn."""
        sides = (each for stroke in shape for each in stroke.segments() if not each.turn)
        ways = np.array([each.end - each.start for each in sides], np.complex128)
        square = len(ways) and (abs(np.sin(4 * np.angle(ways))) < 0.01).all()
        turns, margin = 4 if square else 12, self._margin / self._pixel
        different: dict[object, Silhouette] = {}
        for number in range(turns):
            each = Silhouette(self._loops(shape), turn_of(number, turns), margin)
            different.setdefault((each.pixels.shape, each.pixels.tobytes()), each)
        return [*different.values()]

    @cached_property
    def fewest_sheets(self) -> int:
        pixels = sum(int(self._turned(shape)[0].lengths.sum()) for shape in self._shapes)
        width, height = (side + self._margin / self._pixel for side in self._room)
        return ceil(pixels / (_DENSEST * width * height))

    def one_by_one(self, patterned: bool, seed: int | None = None) -> Spots | None:
        """None if a part fits the sheet too closely for pixels to show that it does."""
        margin, sheets, chance = self._margin / self._pixel, list[list[Spot]](), Random(seed)
        ranks = [x * (1 if seed is None else chance.uniform(1, 3)) for x in self._areas]
        left = sorted(range(len(ranks)), key=lambda number: -ranks[number])
        pattern: Laid = []
        if patterned:
            pattern = repeated(self._loops(self._shapes[0]), margin, *self._room)
        laid: Laid = []
        while left:
            if patterned and 0 < len(laid) <= len(left):  # a further sheet like the last
                numbers, left = left[: len(laid)], left[len(laid) :]
            else:
                laid, numbers, left = self._fill(pattern[: len(left)], left)
            if not laid:
                return None
            corner = self._margin * (1 + 1j)
            spots = (
                Spot(number, corner + complex(x, y) * self._pixel, part.turn)
                for number, (part, y, x) in zip(numbers, laid, strict=True)
            )
            sheets.append(sorted(spots, key=lambda spot: spot.number))
        return None if self._endless and len(sheets) > 1 else sheets

    def _fill(self, start: Laid, numbers: list[int]) -> tuple[Laid, list[int], list[int]]:
        """One sheet: what lies on it, the numbers of those parts, and the numbers left over."""
        placed, left, laid = numbers[: len(start)], list[int](), [*start]
        if len(start) == len(numbers):
            return laid, placed, left
        sheet = _Sheet(*self._room, border(self._margin / self._pixel))
        for each in start:
            sheet.put(*each)
        for number in numbers[len(start) :]:
            if found := sheet.highest(self._turned(self._shapes[number])):
                sheet.put(*found)
                laid.append(found)
            (placed if found else left).append(number)
        return laid, placed, left


class _Sheet:
    def __init__(self, width: float, height: float, edge: int) -> None:
        self._width, self._height = width, height
        shape = ceil(height) + 2 * edge + 2, ceil(width) + 2 * edge + 2
        self._free = np.tile(np.arange(shape[1], 0, -1, dtype=np.int32), (shape[0], 1))
        """By pixel: how many are free from there to the right."""
        self._tried: Counter[Silhouette] = Counter()  # the rows in which each is known not to fit

    def put(self, part: Silhouette, y: int, x: int) -> None:
        height, width = part.pixels.shape
        columns = np.arange(x + width)
        ends = self._free[y : y + height, : x + width] + columns
        ends[:, x:] = np.where(part.pixels, columns[x:], ends[:, x:])
        ends = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
        self._free[y : y + height, : x + width] = ends - columns

    def highest(self, turned: Sequence[Silhouette]) -> tuple[Silhouette, int, int] | None:
        best, level = None, inf
        for part in turned:
            rise = (part.middle + part.height) / 2
            last = floor(min(self._height - part.height, level - rise))
            if (place := self._first(part, last)) and place[0] + rise < level:
                best, level = (part, *place), place[0] + rise
        return best

    def _first(self, part: Silhouette, last: int) -> tuple[int, int] | None:
        """The first place where it fits, down to that row."""
        columns, stride = floor(self._width - part.width) + 1, self._free.shape[1]
        scattered = np.argsort(np.arange(len(part.rows)) * 0.618 % 1)
        offsets, lengths = (part.rows * stride + part.starts)[scattered], part.lengths[scattered]
        longest, free = int(part.lengths.argmax()), self._free.ravel()
        while columns > 0 and (top := self._tried[part]) <= last:
            end = min(last + 1, top + 1 + _BAND // columns)
            band = self._free[part.rows[longest] :, part.starts[longest] :][top:end, :columns]
            rows, across = np.nonzero(band >= part.lengths[longest])
            places, done = (top + rows) * stride + across, 0
            while len(places) and done < len(offsets):
                some = slice(done, done := done + 1 + 4096 // len(places))
                places = places[
                    (free[places + offsets[some, None]] >= lengths[some, None]).all(axis=0)
                ]
            if len(places):
                self._tried[part], x = divmod(int(places[0]), stride)
                return self._tried[part], x
            self._tried[part] = end
        return None
