"""The faces of a solid that turn towards the viewer, projected and in painting order.

A solid cell is its polygon, raised one layer high. The viewer stands above the corner that is
bottom right in the layer plan, so both show the same solid and not mirror images.
"""

from collections.abc import Iterable, Mapping
from math import cos, hypot, radians, sin
from typing import NamedTuple

from tilewright.draw.geometry import Polygon, middle, sides
from tilewright.draw.scene import Contour, Point
from tilewright.grids import Cell, Grid
from tilewright.grids.base import Vertex

# A few degrees off the true isometric 45 and 35.3. From there a cube exactly hides the one
# diagonally behind it, so that Soma's twisted pieces would seem to have three cubes.
_TURN, _TILT = radians(36), radians(29)

Corner = tuple[Vertex, int]
"""A vertex and its height."""
Plane = tuple[int, int, int]
"""Tells apart the directions in which faces can look."""


class Face(NamedTuple):
    """One side of one cell."""

    cell: Cell
    polygon: Polygon
    rim: tuple[Contour, ...]
    """Those of its edges and corners at which its piece's flat surface ends."""
    shade: float
    """0 on top, and up to 1 for the side that is farthest from the light."""


def project(point: Point, height: float) -> Point:
    """Where a point of the plan appears when it is raised to that height."""
    across = point[0] * cos(_TURN) - point[1] * sin(_TURN)
    return across, _nearness(point) * sin(_TILT) - height * cos(_TILT)


def _nearness(point: Point) -> float:
    return point[0] * sin(_TURN) + point[1] * cos(_TURN)


def front_faces(grid: Grid, owners: Mapping[Cell, int]) -> list[Face]:
    """The outer faces that look at the viewer. Cells with one owner are one piece."""
    return _faces(grid, owners, front=True)


def back_faces(grid: Grid, cells: Iterable[Cell]) -> list[Face]:
    """The floor and the far walls of a box that holds the cells."""
    return _faces(grid, dict.fromkeys(cells, 0), front=False)


def _faces(grid: Grid, owners: Mapping[Cell, int], front: bool) -> list[Face]:
    prisms = [(cell, grid.polygon(cell), grid.position(cell)[2]) for cell in sorted(owners)]
    filled = {(loop, z) for _, loop, z in prisms}
    walls = {(a, b, z) for _, loop, z in prisms for a, b in sides(loop)}
    found: list[tuple[tuple[int, bool, float], Cell, Plane, list[Corner], float]] = []
    for cell, loop, z in prisms:
        if loop and (loop, z + 1 if front else z - 1) not in filled:
            lid = [(vertex, z + front) for vertex in loop]
            found.append(((z, front, 0.0), cell, (0, 0, 1), lid, 0.0))
        for a, b in sides(loop):
            if (b, a, z) in walls:
                continue
            p, q = grid.point(a), grid.point(b)
            outward = q[1] - p[1], p[0] - q[0]
            if (_nearness(outward) > 0) == front:
                rightward = project(outward, 0)[0] / hypot(*outward) * (1 if front else -1)
                wall = [(a, z), (b, z), (b, z + 1), (a, z + 1)]
                order = z, not front, _nearness(middle((p, q)))
                found.append(
                    (order, cell, (b[0] - a[0], b[1] - a[1], 0), wall, 0.65 + 0.35 * rightward)
                )
    # Seen from above, no layer hides a higher one, and within a layer no wall hides a top.
    found.sort(key=lambda face: face[0])

    edges = {(owners[c], plane, a, b) for _, c, plane, loop, _ in found for a, b in sides(loop)}
    rims = {
        (owner, plane, a, b) for owner, plane, a, b in edges if (owner, plane, b, a) not in edges
    }
    on_rim = {(owner, plane, a) for owner, plane, a, _ in rims}
    faces = []
    for _, cell, plane, ring, shade in found:
        at = {corner: project(grid.point(corner[0]), corner[1]) for corner in ring}
        lines = [(a, b) for a, b in sides(ring) if (owners[cell], plane, a, b) in rims]
        # A face that only touches the rim paints over a corner of it, which a dot puts back.
        drawn = {corner for line in lines for corner in line}
        lines += [(a, a) for a in ring if a not in drawn and (owners[cell], plane, a) in on_rim]
        rim = tuple(Contour((at[a], at[b]), closed=False) for a, b in lines)
        faces.append(Face(cell, tuple(at.values()), rim, shade))
    return faces
