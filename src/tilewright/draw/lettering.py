"""Where a name goes inside a piece, and how large."""

from functools import lru_cache
from math import dist

from tilewright.draw.geometry import (
    Polygon,
    between,
    clearance,
    corners,
    middle,
    outline,
    sides,
)
from tilewright.draw.scene import Point, Text, centred
from tilewright.draw.words import clean, ems, shorten
from tilewright.grids import Grid, Shape

_LARGEST = 0.44
_LONGEST = 14
"""In ems."""
_MOST_SPOTS = 48

Segments = list[tuple[Point, Point]]


def name_on(grid: Grid, cells: Shape, name: str, fill: str) -> list[Text]:
    """The name inside some connected cells of one layer, if there is anything to write."""
    words = shorten(clean(name), _LONGEST, ems)
    cells = tuple(cell for cell in cells if grid.polygon(cell))
    if not words.strip() or not cells:
        return []
    normal = grid.normal(cells)
    (x, y), size = _best_spot(grid, normal, max(0.8, round(ems(words), 1)))
    (x0, y0), (x1, y1) = corners(grid, normal[0])[0], corners(grid, min(cells))[0]
    return [centred(words, (x + x1 - x0, y + y1 - y0), size, fill, bold=True)]


def word_in(polygon: Polygon, word: str, largest: float, fill: str, bold: bool) -> Text:
    """A word in the middle of a convex polygon, as large as fits."""
    words, centre = shorten(clean(word), _LONGEST, ems), middle(polygon)
    room = clearance(centre, sides(polygon))
    return centred(words, centre, min(largest, 1.6 * room / max(ems(words), 1.1)), fill, bold)


@lru_cache(maxsize=4096)
def _best_spot(grid: Grid, cells: Shape, length: float) -> tuple[Point, float]:
    """The place where text that many ems long can be largest, and its size there."""
    polygons = [corners(grid, cell) for cell in cells]
    rim = [side for contour in outline(grid, cells) for side in sides(contour.points)]
    edges = {side for polygon in polygons for side in sides(polygon)}
    centres = [middle(polygon) for polygon in polygons]
    inner = [(a, b) for a, b in edges if (b, a) in edges]
    on_rim = {a for a, b in edges if (b, a) not in edges}
    joints = sorted({middle(side) for side in inner} | {a for a, _ in inner} - on_rim)
    heart = middle(centres)
    # A cell's centre wins a tie with a joint, where a seam would run through the text.
    spots = [
        spot
        for group in (centres, joints)
        for spot in sorted(group, key=lambda p: round(dist(p, heart), 6))[:_MOST_SPOTS]
    ]
    best = spots[0], 0.0
    for spot in spots:
        size = min(_LARGEST, clearance(spot, rim))
        size = min(size, 1.56 * _reach(spot, size / 2, rim) / length)
        if size > 1.1 * best[1]:
            best = spot, size
        if size == _LARGEST:
            break
    return best


def _reach(spot: Point, half_height: float, rim: Segments) -> float:
    """How far a line of text can run to both sides of the spot before it meets the rim."""
    x, y = spot
    gaps = []
    for a, b in rim:
        top, bottom = max(min(a[1], b[1]), y - half_height), min(max(a[1], b[1]), y + half_height)
        if top < bottom:
            gaps += [abs(between(a, b, (at - a[1]) / (b[1] - a[1]))[0] - x) for at in (top, bottom)]
    return min(gaps, default=0.0)
