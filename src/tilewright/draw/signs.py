"""Signs on single cells, the same on a flat cell and on the face of a solid one."""

from collections.abc import Iterable

from tilewright.draw.geometry import Polygon, between, hatching, middle, shrunk
from tilewright.draw.lettering import word_in
from tilewright.draw.palette import INK, MARKED, MUTED, PAPER, ink_on
from tilewright.draw.scene import Contour, Mark, Path, Text, rectangle
from tilewright.draw.words import ems


def given(polygons: Iterable[Polygon], colour: str) -> Path:
    """Hatching over a piece that was in place from the start."""
    lines = tuple(line for polygon in polygons for line in hatching(polygon, 0.25))
    return Path(lines, None, ink_on(colour), 0.035, opacity=0.3, role="given")


def optional(polygon: Polygon) -> Path:
    """A dashed border inside a cell that may stay empty."""
    return Path((Contour(shrunk(polygon, 0.74)),), None, MUTED, 0.025, dash=0.09, role="optional")


def marked(polygon: Polygon) -> list[Mark]:
    """A ring inside a cell, edged so that it shows on a piece of any colour."""
    ring = (Contour(shrunk(polygon, 0.72)),)
    return [Path(ring, None, PAPER, 0.12), Path(ring, None, MARKED, 0.07, role="marked")]


def plate(name: Text, colour: str) -> Path:
    """What a name stands on, where the ground is too busy to read it."""
    width, height = (ems(name.text) + 0.6) * name.size, 1.4 * name.size
    box = rectangle(name.x - width / 2, name.y - 1.065 * name.size, width, height, 0.4 * name.size)
    return Path((box,), colour, INK, 0.02, role="plate")


def badge(polygon: Polygon, letter: str, colour: str) -> list[Mark]:
    """A cell's colour letter, in a corner that leaves the middle free for a name."""
    corner = min(polygon, key=lambda point: round(point[0] + 2 * point[1], 6))
    chip = shrunk(polygon, 0.3, between(corner, middle(polygon), 0.2))
    return [
        Path((Contour(chip),), colour, INK, 0.015, role="colour"),
        word_in(chip, letter, 0.22, ink_on(colour), bold=True),
    ]
