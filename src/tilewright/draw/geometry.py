"""Plane geometry on the page, where points are no longer exact."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, hypot
from typing import NamedTuple, TypeVar

from tilewright.draw.scene import Contour, Point
from tilewright.grids import Cell, Grid
from tilewright.grids.arcs import Stroke

Polygon = tuple[Point, ...]
_T = TypeVar("_T")


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def bounds(points: Iterable[Point]) -> Box:
    """The least box around the points."""
    xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def corners(grid: Grid, cell: Cell) -> Polygon:
    """The cell's polygon on the page."""
    return tuple(map(grid.point, grid.polygon(cell)))


def outline(grid: Grid, cells: Iterable[Cell], depth: int | None = None) -> tuple[Contour, ...]:
    """The boundary of some cells of one layer, on the page. `depth` is that of curved edges."""
    if grid.depths:
        strokes = grid.curves(tuple(cells), 0, grid.depths[0] if depth is None else depth)
        return tuple(contour(stroke, 0.008 * fineness(grid, depth)) for stroke in strokes)
    return tuple(Contour(tuple(map(grid.point, loop))) for loop in grid.outline(cells))


def fineness(grid: Grid, depth: int | None) -> float:
    """How large the details of an edge are, beside those at the least depth."""
    return 1 if depth is None else 0.6 ** (depth - grid.depths[0])


def contour(stroke: Stroke, error: float) -> Contour:
    return Contour(tuple((z.real, z.imag) for z in stroke.flattened(error)), stroke.closed)


def sides(loop: Sequence[_T]) -> list[tuple[_T, _T]]:
    """Each corner with the next."""
    return [(loop[i - 1], corner) for i, corner in enumerate(loop)]


def middle(points: Sequence[Point]) -> Point:
    """The mean of the points."""
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def between(a: Point, b: Point, share: float) -> Point:
    """The point that share of the way from a to b."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def shrunk(polygon: Polygon, factor: float, towards: Point | None = None) -> Polygon:
    """The polygon scaled about a point, by default its middle."""
    centre = towards or middle(polygon)
    return tuple(between(centre, corner, factor) for corner in polygon)


def clearance(point: Point, segments: Iterable[tuple[Point, Point]]) -> float:
    """How far the point is from the nearest segment."""
    x, y = point
    gaps = []
    for (ax, ay), (bx, by) in segments:
        dx, dy = bx - ax, by - ay
        along = max(0.0, min(1.0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
        gaps.append(hypot(ax + along * dx - x, ay + along * dy - y))
    return min(gaps)


def contains(polygon: Polygon, point: Point) -> bool:
    """Is the point in the convex polygon, or on its edge?"""
    x, y = point
    turns = [(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for a, b in sides(polygon)]
    return min(turns) >= -1e-9 or max(turns) <= 1e-9


def hatching(polygon: Polygon, spacing: float) -> list[Contour]:
    """Diagonal lines across a convex polygon, which carry on into its neighbours."""
    levels = [(x + y) / spacing + 0.5 for x, y in polygon]
    edges = sides(list(zip(polygon, levels, strict=True)))
    lines = []
    for level in range(ceil(min(levels)), floor(max(levels)) + 1):
        ends = [
            between(a, b, (level - p) / (q - p))
            for (a, p), (b, q) in edges
            if (p < level) != (q < level)
        ]
        if ends:
            lines.append(Contour(tuple(ends), closed=False))
    return lines
