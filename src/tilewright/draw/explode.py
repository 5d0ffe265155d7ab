"""Moving pieces out from the middle until none hides any part of another.

Solids whose pictures do not overlap cannot overlap in space, so this works on the page alone.
Scaling the pieces' positions in space would not do: hooked pieces pass through each other, and
those on the line of sight stay one behind another.
"""

from collections.abc import Iterator, Sequence
from itertools import count, product
from math import atan2, cos, dist, floor, sin, sqrt

from tilewright.draw.geometry import Polygon, between, middle, sides
from tilewright.draw.scene import Point

_PIXEL = 0.3
_ROW = 2**32
"""A pixel is the one number row * _ROW + column, so that moving it is an addition."""
_SWERVES = (0.0, 0.15, -0.15, 0.3, -0.3)
"""In radians: how far a piece may leave its straight way out."""


def spread(pieces: Sequence[Sequence[Polygon]]) -> list[Point]:
    """How far to move each piece, given the faces that it shows."""
    shadows = [_shadow(faces) for faces in pieces]
    centres = [middle([middle(face) for face in faces]) for faces in pieces]
    heart = middle(centres)
    growth = max(1.4, 1.15 * sqrt(sum(map(len, shadows)) / len(set().union(*shadows))))
    taken: set[int] = set()
    moves = [(0.0, 0.0)] * len(pieces)
    for i in sorted(range(len(pieces)), key=lambda i: round(dist(centres[i], heart), 6)):
        for column, row in _way_out(centres[i], heart, growth):
            shift = row * _ROW + column
            if taken.isdisjoint(map(shift.__add__, shadows[i])):
                break
        halo = [shift + step for step in (0, 1, -1, _ROW, -_ROW)]
        taken.update(pixel + step for pixel in shadows[i] for step in halo)
        moves[i] = column * _PIXEL, row * _PIXEL
    return moves


def _way_out(centre: Point, heart: Point, growth: float) -> Iterator[tuple[int, int]]:
    """Moves, in pixels, that take a piece ever farther from the heart."""
    angle = atan2(centre[1] - heart[1], centre[0] - heart[0])
    radius = dist(centre, heart) * growth
    for step in count():
        for swerve in _SWERVES:
            x, y = heart[0] + radius * cos(angle + swerve), heart[1] + radius * sin(angle + swerve)
            yield round((x - centre[0]) / _PIXEL), round((y - centre[1]) / _PIXEL)
        radius += _PIXEL * (1 + step / 8)


def _shadow(faces: Sequence[Polygon]) -> set[int]:
    """The pixels under the faces."""
    pixels: set[int] = set()
    for face in faces:
        rows: dict[int, list[int]] = {}
        for (a, b), share in product(sides(face), (0.0, 0.25, 0.5, 0.75)):
            x, y = between(a, b, share)
            rows.setdefault(floor(y / _PIXEL), []).append(floor(x / _PIXEL))
        for row, columns in rows.items():
            pixels.update(range(row * _ROW + min(columns), row * _ROW + max(columns) + 1))
    return pixels
