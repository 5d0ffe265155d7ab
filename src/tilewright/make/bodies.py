"""Pieces of prisms, tetrahedra or balls as closed bodies, shrunk for clearance."""

from itertools import combinations
from math import dist
from typing import Any

import numpy as np

from tilewright import extras
from tilewright.grids import Grid, Shape
from tilewright.grids.surface import surface

_STRUT = 0.22  # of a ball's width; other balls come within 0.36 of a strut's axis
_SEGMENTS = 48


def lying_low(grid: Grid, cells: Shape) -> Shape:
    return min(
        grid.orientations(cells, False), key=lambda x: np.ptp([grid.centre(c)[2] for c in x])
    )


def body(grid: Grid, cells: Shape, side: float, inset: float) -> Any:
    """`side` is a ball's width, a prism's edge, or that of a diced cube."""
    manifold = extras.load("manifold3d", "make")

    def union(parts: list[Any]) -> Any:
        return manifold.Manifold.batch_boolean(parts, manifold.OpType.Add)

    def hull(points: Any) -> Any:
        return manifold.Manifold.hull_points(np.reshape(points, (-1, 3)))

    if grid.balls:
        centres = [tuple(side * x for x in grid.centre(cell)) for cell in cells]
        ball, knob = (
            manifold.Manifold.sphere(r, _SEGMENTS) for r in (side / 2 - inset, _STRUT * side)
        )
        touching = (pair for pair in combinations(centres, 2) if dist(*pair) < 1.01 * side)
        struts = [(knob.translate(a) + knob.translate(b)).hull() for a, b in touching]
        return union([*map(ball.translate, centres), *struts])
    scale = side / grid.spot((2 if grid.diagram else 1, 0, 0))[0]
    corners = ({corner for facet in grid.facets(cell) for corner in facet} for cell in cells)
    whole = union([hull(scale * np.array([*map(grid.spot, sorted(own))])) for own in corners])
    facets = surface(grid, dict.fromkeys(cells, 0))
    # Swept over a facet, this reaches just `inset` into the piece.
    normals = np.unique([facet.normal for facet in facets], axis=0)
    tool = inset * np.vstack([normals, -normals])
    return whole - union([hull(scale * np.array(f.corners)[:, None] + tool) for f in facets])
