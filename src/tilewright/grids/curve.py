"""The fractal edge of Faase's jigsaw, and the outlines that are made of it.

All arcs have one radius r. Around each vertex stands a circle of that radius, and six more around
it, one in each triangle. An edge runs between two of those at each end; a corner goes round the
outer circles and, between them, the central one. A triangle's side is 1.
"""

import cmath
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from math import pi, sqrt

from tilewright.grids.arcs import Stroke
from tilewright.grids.base import Cell, Vertex

DEPTHS = range(-1, 5)
WIDEST_GAP = 0.6
"""In radii. With more, the pieces rattle and their necks are thin."""
NECK = 2 * sqrt(3) - 2
"""In radii, before any gap."""

SIDES = ((1, -1), (2, 1), (1, 2), (-1, 1), (-2, -1), (-1, -2))
"""From a vertex to the next, clockwise from the east."""
SECTORS = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1))
"""From a vertex to the triangle that follows each of those."""

_R, _L = 2, -2  # turns are counted in sixths of a circle
_Pose = tuple[complex, complex, int]
"""Where an arc begins, its heading there, and its turn."""


def place(cell: Cell) -> complex:
    """The middle of a triangle, or a point itself."""
    return complex((cell[0] - cell[1]) / 2, (cell[0] + cell[1]) * sqrt(3) / 6)


def radius(depth: int) -> float:
    return 1 / (6 * sqrt(3) ** (depth + 1))


def _drive(at: complex, heading: complex, turns: Iterable[int], r: float) -> list[_Pose]:
    """Each arc, and then the end as a pose with no turn."""
    poses = []
    for turn in turns:
        poses.append((at, heading, turn))
        after = heading * cmath.rect(1, turn * pi / 3)
        at, heading = at + (r if turn > 0 else -r) * 1j * (heading - after), after
    return [*poses, (at, heading, 0)]


@cache
def _edge(depth: int) -> list[_Pose]:
    """The edge from 0 to 1."""
    inner: list[int] = []
    for _ in range(depth + 1):
        inner = [*inner, _L, *inner, _R, *inner]
    r = radius(depth)
    poses = _drive(sqrt(3) * r, 1, [*inner, _R, *inner, _L, *inner], r)
    end = poses[-1][0] + sqrt(3) * r * poses[-1][1]
    return [(at / end, heading / end, turn) for at, heading, turn in poses]


def _edge_from(vertex: Cell, side: int, depth: int) -> list[_Pose]:
    start, way = place(vertex), place(SIDES[side])
    return [(start + at * way, heading * way, turn) for at, heading, turn in _edge(depth)]


def edge(vertex: Cell, side: int, depth: int) -> Stroke:
    """One edge alone, from a vertex in one of the six directions."""
    poses = _edge_from(vertex, side, depth)
    return Stroke(tuple(at for at, _, _ in poses), tuple(t * pi / 3 for _, _, t in poses[:-1]))


def corner(vertex: Cell, sector: int, depth: int) -> Stroke:
    """The arc that rounds one triangle's corner."""
    at, heading, _ = _edge_from(_step(vertex, SIDES[(sector + 1) % 6]), (sector + 4) % 6, depth)[-1]
    return Stroke((at, _drive(at, heading, [_R], radius(depth))[-1][0]), (_R * pi / 3,))


def _step(cell: Cell, by: Vertex) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]


def outlines(cells: Collection[Cell], inset: float, depth: int) -> list[Stroke]:
    """The outlines of some triangles and the points that they own, moved inwards by `inset`."""
    own = set(cells)
    vertices = {v for cell in own for by in SECTORS if sum(v := _step(cell, by)) % 3 == 2}
    sectors = {vertex: [_step(vertex, by) in own for by in SECTORS] for vertex in sorted(vertices)}
    left = {
        (v, n): None for v, has in sectors.items() for n in range(6) if has[n] and not has[n - 1]
    }
    strokes = []
    while left:
        poses = [*_follow(next(iter(left)), left, sectors, own, depth)]
        points = tuple(at + 1j * inset * heading for at, heading, _ in poses)
        strokes.append(Stroke(points, tuple(turn * pi / 3 for _, _, turn in poses)))
    return strokes


def _follow(
    at: tuple[Cell, int],
    left: dict[tuple[Cell, int], None],
    sectors: dict[Cell, list[bool]],
    own: set[Cell],
    depth: int,
) -> Iterator[_Pose]:
    """One loop, with the triangles on its right. Its edges are taken out of `left`."""
    while at in left:
        del left[at]
        *arcs, (end, heading, _) = _edge_from(*at, depth)
        vertex, back = _step(at[0], SIDES[at[1]]), at[1] + 3
        has = sectors[vertex]
        if vertex in own:  # round the outside of the point, to the next of its triangles
            sign, span = -1, next(n for n in range(1, 6) if has[(back + n) % 6])
        else:  # round the inside, past as many of its triangles as adjoin
            sign, span = 1, next(n for n in range(1, 6) if not has[(back - n - 1) % 6])
        turns = [2 * sign] if span == 1 else [sign, -sign * (span - 1), sign]
        yield from arcs
        yield from _drive(end, heading, turns, radius(depth))[:-1]
        at = vertex, (back - sign * span) % 6
