"""The outlines of a puzzle's pieces and frame, in millimetres."""

import cmath
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import pi

from tilewright import extras
from tilewright.draw.geometry import corners, sides
from tilewright.grids import Cell, Grid, Shape
from tilewright.grids.arcs import Segment, Stroke, polygon
from tilewright.grids.base import moved

_MITRE = 10  # times the offset, that a sharp corner may stick out


def pitch(grid: Grid) -> float:
    """On the page, from one cell to the next of its class in a row."""
    home = grid.homes[0]
    return corners(grid, moved(home, grid.basis[0]))[0][0] - corners(grid, home)[0][0]


class Outliner:
    """`scale` is millimetres to a unit of the page. `depth` is None if edges are straight."""

    def __init__(self, grid: Grid, scale: float, depth: int | None) -> None:
        self.grid, self.scale, self.depth = grid, scale, depth

    def loops(self, cells: Shape, inset: float) -> list[Stroke]:
        """The outlines, moved inwards: holes first, and anticlockwise."""
        if self.depth is not None:
            curves = self.grid.curves(cells, inset / self.scale, self.depth)
            found = [stroke.moved(self.scale) for stroke in curves]
        else:
            found = [polygon(self._points(loop)) for loop in self.grid.outline(cells)]
            found = offset(found, inset) if inset else found
        return sorted(found, key=lambda stroke: area(stroke.points) > 0)

    def _points(self, vertices: Iterable[tuple[int, int]]) -> list[complex]:
        return [complex(*self.grid.point(vertex)) * self.scale for vertex in vertices]

    def steps(self, cells: Shape) -> Iterator[Segment]:
        """The outline in its shortest parts, which a neighbour shares wholly or not at all."""
        if self.depth is not None:
            for arc in (arc for loop in self.loops(cells, 0) for arc in loop.segments()):
                yield from arc.split(round(abs(arc.turn) / (pi / 3)))
            return
        edges = dict.fromkeys(side for cell in cells for side in sides(self.grid.polygon(cell)))
        for a, b in (self._points(side) for side in edges if side[::-1] not in edges):
            yield Segment(a, b, 0)


def area(points: Iterable[complex]) -> float:
    """Of a polygon; negative if it goes anticlockwise on the page."""
    return sum((a.conjugate() * b).imag for a, b in sides(list(points))) / 2


def offset(loops: list[Stroke], inset: float) -> list[Stroke]:
    """Straight outlines moved inwards, with sharp corners."""
    shapely = extras.load("shapely", "make")
    rings = sorted(loops, key=lambda loop: -abs(area(loop.points)))
    region = shapely.Polygon()
    for ring in rings:
        shape = shapely.make_valid(shapely.Polygon([(z.real, z.imag) for z in ring.points]))
        region = region.union(shape) if area(ring.points) > 0 else region.difference(shape)
    region = region.buffer(-inset, join_style="mitre", mitre_limit=_MITRE).simplify(1e-7)
    found = []
    for part in shapely.get_parts(shapely.orient_polygons(shapely.normalize(region))):
        for ring in [] if part.is_empty else [*part.interiors, part.exterior]:
            found.append(polygon([complex(x, y) for x, y in ring.coords[:-1]]))
    return found


def hull(grid: Grid, cells: Iterable[Cell]) -> list[complex]:
    return convex(complex(*xy) for cell in cells for xy in corners(grid, cell))


def convex(scattered: Iterable[complex]) -> list[complex]:
    """The corners of their convex hull, clockwise on the page, by Andrew's monotone chain."""
    points = sorted(set(scattered), key=lambda point: (point.real, point.imag))
    found = []
    for sweep in (points, points[::-1]):
        chain: list[complex] = []
        for point in sweep:
            while len(chain) > 1 and area([*chain[-2:], point]) < 1e-9:
                chain.pop()
            chain.append(point)
        found += chain[:-1]
    return found


def rounded(outline: list[complex], radius: float) -> Stroke:
    """The outline of everything within `radius` of a convex polygon."""
    normals = [-1j * (b - a) / abs(b - a) for a, b in sides(outline)]
    points, turns = [], []
    for corner, (before, after) in zip(outline, pairwise([*normals, normals[0]]), strict=True):
        points += [corner + radius * before, corner + radius * after]
        turns += [cmath.phase(after / before), 0.0]
    return Stroke(tuple(points), tuple(turns))


def circle(centre: complex, radius: float) -> Stroke:
    return Stroke(tuple(centre + radius * way for way in (1, 1j, -1, -1j)), (pi / 2,) * 4)


def centroid(points: list[complex]) -> complex:
    """Of a polygon's area."""
    return (
        sum(((a + b) * (a.conjugate() * b).imag for a, b in sides(points)), 0j) / 6 / area(points)
    )
