"""Equilateral triangles, each cut by its altitudes into six cells: the grid of Eternity.

The coordinates are Burkardt and Garvie's. Node (i, j) lies at x = i/4, y = j√3/12, with y up the
page. The triangles' corners, (4a + 2b, 6b), are the vertices, and cell [i, j, k] is the one at
vertex (i, j) that spans 30k to 30(k + 1) degrees. A drafter is half a triangle: three cells.
"""

from collections.abc import Sequence
from itertools import product
from math import sqrt

from tilewright.grids.base import Cell, Grid, Loop, Position, Shape, Vertex, dihedral

SPOKES = (
    *((2, 0), (2, 2), (1, 3), (0, 4), (-1, 3), (-2, 2)),
    *((-2, 0), (-2, -2), (-1, -3), (0, -4), (1, -3), (2, -2)),
)
"""From a vertex to the next node, every 30 degrees: the middle of a side, then a centre."""

_SIDE = 1.6  # of a triangle on the page
# Each cell's character, right of and above its vertex. A triangle's side takes four columns.
_PLACES = (
    *((1, 0), (0, 0), (0, 1), (-1, 1), (-1, 0), (-2, 0)),
    *((-2, -1), (-1, -1), (-1, -2), (0, -2), (0, -1), (1, -1)),
)


def is_vertex(i: int, j: int) -> bool:
    return j % 6 == 0 and (i - j // 3) % 4 == 0


def corners(cell: Cell) -> tuple[Vertex, Vertex, Vertex]:
    """The cell's nodes, at its angles of 30, 60 and 90 degrees."""
    i, j, k = cell
    (a, b), (c, d) = SPOKES[k | 1], SPOKES[(k + 1 & ~1) % 12]
    return (i, j), (i + a, j + b), (i + c, j + d)


def _turn(cell: Cell) -> Cell:
    i, j, k = cell
    return (i - j) // 2, (3 * i + j) // 2, (k + 2) % 12


class Drafter(Grid):
    name = "drafter"
    axes = 2
    basis = ((4, 0, 0), (2, 6, 0))
    homes = tuple((0, 0, k) for k in range(12))
    motions = dihedral(_turn, 6, lambda c: (c[0], -c[1], 11 - c[2]))

    def is_cell(self, cell: Cell) -> bool:
        return super().is_cell(cell) and is_vertex(*cell[:2])

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Those opposite its angles of 30, 60 and 90 degrees."""
        i, j, k = cell
        (a, b), way = SPOKES[(k + 1 & ~1) % 12], 1 if k % 2 else -1
        across = (i + 2 * a, j + 2 * b, (k + 6 + way) % 12)
        return [across, (i, j, (k + way) % 12), (i, j, (k - way) % 12)]

    def units(self, cell: Cell) -> list[Shape]:
        ring = [cell]
        for step in range(5):
            ring.append(self.neighbours(ring[-1])[step % 2 * 2])
        return [tuple(sorted(ring[n + i] for i in range(3))) for n in (-2, -1, 0)]

    def box(self, extent: Sequence[int]) -> list[Cell]:
        """A rectangle, so many triangles wide and high, up and right from the origin."""
        places = product(range(4 * extent[0]), range(-3 * extent[1], 0))
        return sorted(self.cell_at((column, row, 0)) for column, row in places)

    def polygon(self, cell: Cell) -> Loop:
        vertex, centre, middle = corners(cell)
        return (vertex, middle, centre) if cell[2] % 2 else (vertex, centre, middle)

    def point(self, vertex: Vertex) -> tuple[float, float]:
        return _SIDE * vertex[0] / 4, -_SIDE * vertex[1] * sqrt(3) / 12

    def position(self, cell: Cell) -> Position:
        i, j, k = cell
        return i + _PLACES[k][0], -1 - j // 2 - _PLACES[k][1], 0

    def cell_at(self, position: Position) -> Cell:
        column, row, _ = position
        cells = ((column - x, 2 * (-1 - row - y), k) for k, (x, y) in enumerate(_PLACES))
        return next(cell for cell in cells if is_vertex(*cell[:2]))
