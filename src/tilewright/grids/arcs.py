"""Strokes of straight lines and circular arcs, whose points are x + yi, with y down the page."""

import cmath
from collections.abc import Iterator
from itertools import pairwise
from math import acos, ceil, tan
from typing import NamedTuple


class Segment(NamedTuple):
    start: complex
    end: complex
    turn: float
    """In radians, clockwise on the page; 0 for a straight line."""

    @property
    def centre(self) -> complex:
        return (self.start + self.end) / 2 + 0.5j * (self.end - self.start) / tan(self.turn / 2)

    @property
    def radius(self) -> float:
        return abs(self.start - self.centre)

    def backwards(self) -> "Segment":
        return Segment(self.end, self.start, -self.turn)

    def split(self, parts: int) -> list["Segment"]:
        """An arc in so many equal parts."""
        if parts <= 1:
            return [self]
        centre, step = self.centre, self.turn / parts
        inner = (centre + (self.start - centre) * cmath.rect(1, n * step) for n in range(1, parts))
        return [Segment(a, b, step) for a, b in pairwise([self.start, *inner, self.end])]


class Stroke(NamedTuple):
    """From each point to the next, turning by the angle beside it. Outlines go clockwise."""

    points: tuple[complex, ...]
    turns: tuple[float, ...]

    @property
    def closed(self) -> bool:
        """A closed stroke has a last turn, which leads back to the first point."""
        return len(self.turns) == len(self.points)

    def segments(self) -> Iterator[Segment]:
        return map(Segment, self.points, (*self.points[1:], self.points[0]), self.turns)

    def moved(self, factor: complex, offset: complex = 0) -> "Stroke":
        """Scaled and turned about the origin, then moved."""
        return Stroke(tuple([point * factor + offset for point in self.points]), self.turns)

    def flattened(self, error: float) -> list[complex]:
        """Corners of a polygon that is nowhere further from it than `error`."""
        points = []
        for segment in self.segments():
            step = 2 * acos(max(0.7, 1 - error / segment.radius)) if segment.turn else 1
            points += [part.start for part in segment.split(ceil(abs(segment.turn) / step))]
        return points if self.closed else [*points, self.points[-1]]


def polygon(points: list[complex]) -> Stroke:
    return Stroke(tuple(points), (0.0,) * len(points))
