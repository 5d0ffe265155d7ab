"""Squares cut by both diagonals: [x, y, k] is the top, right, bottom or left quarter.

A tan, the unit of a polyabolo, is two quarters that make half a square.
"""

from itertools import product

from tilewright.grids.base import Cell, Grid, Loop, Position, Shape, Vertex, dihedral

_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))
_ACROSS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_PLACES = ((1, 0), (2, 0), (1, 1), (0, 0))  # a square is drawn as >v< over ^


class Tan(Grid):
    name = "tan"
    axes = 2
    phases = tuple(product(range(3), range(2)))
    homes = tuple((0, 0, k) for k in range(4))
    motions = dihedral(
        lambda c: (-c[1], c[0], (c[2] + 1) % 4), 4, lambda c: (-c[0], c[1], -c[2] % 4)
    )

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y, k = cell
        dx, dy = _ACROSS[k]
        return [(x, y, (k - 1) % 4), (x, y, (k + 1) % 4), (x + dx, y + dy, k ^ 2)]

    def units(self, cell: Cell) -> list[Shape]:
        return [(min(cell, other), max(cell, other)) for other in self.neighbours(cell)[:2]]

    def polygon(self, cell: Cell) -> Loop:
        x, y, k = cell
        return tuple((2 * x + a, 2 * y + b) for a, b in (_CORNERS[k], _CORNERS[k - 3], (1, 1)))

    def point(self, vertex: Vertex) -> tuple[float, float]:
        return 0.75 * vertex[0], 0.75 * vertex[1]

    def position(self, cell: Cell) -> Position:
        x, y, k = cell
        return 3 * x + _PLACES[k][0], 2 * y + _PLACES[k][1], 0

    def cell_at(self, position: Position) -> Cell | None:
        (x, column), (y, row) = divmod(position[0], 3), divmod(position[1], 2)
        return (x, y, _PLACES.index((column, row))) if (column, row) in _PLACES else None

    def glyph(self, cell: Cell) -> str:
        return "v<^>"[cell[2]]
