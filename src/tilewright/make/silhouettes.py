"""Parts as pixels, for nesting. Two parts that share no pixel are at least a margin apart."""

import cmath
from collections.abc import Sequence
from math import ceil, hypot, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from tilewright.grids.arcs import Stroke

Points = NDArray[np.complex128]
Pixels = NDArray[np.bool_]

_SPACING = 0.4  # of the points along an outline, in pixels
_ERROR = 0.05  # of a polygon that stands for an arc, likewise
# Wherever two parts with half a margin round them overlap, a disc this wide holds a pixel's middle.
_SLACK = 1 / sqrt(2) + _ERROR


def traced(outlines: Sequence[Stroke], pixel: float) -> list[Points]:
    """Each outline as a loop of points that are closer than a pixel, in pixels."""
    loops = []
    for outline in outlines:
        corners = np.array(outline.flattened(_ERROR * pixel), np.complex128) / pixel
        sides = np.roll(corners, -1) - corners
        steps = np.ceil(np.abs(sides) / _SPACING + 1e-9).astype(np.int64)
        own = np.repeat(np.arange(len(sides)), steps)
        along = np.arange(len(own)) - np.repeat(np.cumsum(steps) - steps, steps)
        loops.append(corners[own] + sides[own] * along / steps[own])
    return loops


def turn_of(number: int, turns: int) -> complex:
    """So many of `turns` equal parts of a full turn; exact where it is a right angle."""
    quarters, rest = divmod(4 * number, turns)
    return cmath.rect(1, 2 * pi * number / turns) if rest else (1, 1j, -1, -1j)[quarters % 4]


def border(margin: float) -> int:
    """The pixels that a silhouette has on each side of its part's box. `margin` is in pixels."""
    return ceil(margin / 2 + _SLACK + _SPACING) + 1


class Silhouette:
    """A turned part, with half a margin round it. All lengths are in pixels."""

    def __init__(self, loops: Sequence[Points], turn: complex, margin: float) -> None:
        points = turn * np.concatenate(loops)
        corner, edge = complex(points.real.min(), points.imag.min()), border(margin)
        points += edge * (1 + 1j) - corner
        self.turn = turn
        self.width, self.height = (
            float(np.ptp(x)) + 2 * _ERROR for x in (points.real, points.imag)
        )
        shape = ceil(self.height) + 2 * edge + 1, ceil(self.width) + 2 * edge + 1
        after = np.concatenate([np.roll(x, -1) for x in loops]) * turn + edge * (1 + 1j) - corner
        reach = hypot(margin / 2 + _SLACK, _SPACING / 2)
        self.pixels = _inside(points, after, shape) | _near(points, reach, shape)
        steps = np.diff(self.pixels, axis=1, prepend=False, append=False)
        rows, columns = np.nonzero(steps)
        self.rows, self.starts = rows[::2], columns[::2]
        self.lengths = columns[1::2] - self.starts
        """With those: its runs of pixels."""
        self.middle = float((self.rows * self.lengths).sum() / self.lengths.sum())
        """The mean of its pixels' rows."""


def _inside(points: Points, after: Points, shape: tuple[int, int]) -> Pixels:
    """By how many times the outlines cross a pixel's row to its left."""
    rows, others = np.floor(points.imag), np.floor(after.imag)
    start, end, row = (x[rows != others] for x in (points, after, np.maximum(rows, others)))
    across = start.real + (end - start).real * (row - start.imag) / (end - start).imag
    places = (row * shape[1] + np.ceil(across)).astype(np.int64)
    crossings = np.bincount(places, minlength=shape[0] * shape[1]).reshape(shape)
    return np.asarray(crossings.cumsum(axis=1) % 2 == 1)


def _near(points: Points, reach: float, shape: tuple[int, int]) -> Pixels:
    """A disc round each point, row by row."""
    rows = np.round(points.imag)[:, None] + np.arange(-ceil(reach), ceil(reach) + 1)
    squares = reach**2 - (rows - points.imag[:, None]) ** 2
    own, _ = np.nonzero(met := squares >= 0)
    middles, halves = rows[met] * shape[1] + points.real[own], np.sqrt(squares[met])
    ends = np.ceil(middles - halves), np.floor(middles + halves) + 1
    opened, closed = (np.bincount(x.astype(np.int64), minlength=shape[0] * shape[1]) for x in ends)
    return np.asarray((opened - closed).cumsum().reshape(shape) > 0)
