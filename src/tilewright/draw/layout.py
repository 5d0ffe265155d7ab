"""Putting scenes together: frames, captions, rows, tables and pages."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

from tilewright.draw.geometry import Box
from tilewright.draw.palette import MUTED
from tilewright.draw.scene import Mark, Placed, Scene, Text
from tilewright.draw.words import ems, shorten, wrap

PAGE_WIDTH, PAGE_HEIGHT = 210 / 25.4 * 96, 297 / 25.4 * 96
"""A4."""
_PAGE_MARGIN = 48
_LEADING = 1.35
_MOST_LINES = 8


def framed(marks: Iterable[Mark], box: Box, margin: float) -> Scene:
    """The part of the plane in and just around a box."""
    width, height = box.width + 2 * margin, box.height + 2 * margin
    inner = Scene(width, height, tuple(marks))
    return Scene(width, height, (Placed(inner, margin - box.left, margin - box.top),))


def scaled(scene: Scene, scale: float) -> Scene:
    """The scene, enlarged."""
    return Scene(scene.width * scale, scene.height * scale, (Placed(scene, 0, 0, scale),))


def padded(scene: Scene, width: float, height: float) -> Scene:
    """The scene in the middle of a larger one."""
    return Scene(
        width, height, (Placed(scene, (width - scene.width) / 2, (height - scene.height) / 2),)
    )


def paragraph(text: str, size: float, room: float, fill: str = MUTED, bold: bool = False) -> Scene:
    """Centred lines of text, at most `room` wide."""
    em = size if bold else 0.9 * size
    lines = wrap(text, room / em, ems)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [shorten(" ".join(lines[_MOST_LINES - 1 :]), room / em, ems)]
    width = em * max(map(ems, lines), default=0)
    marks = (
        Text(line, width / 2, size * (1 + _LEADING * i), size, fill, bold)
        for i, line in enumerate(lines)
    )
    return Scene(width, size * _LEADING * len(lines), tuple(marks))


def column(scenes: Iterable[Scene], gap: float) -> Scene:
    """The scenes one below another, centred. Empty ones take no room."""
    kept = [scene for scene in scenes if scene.marks]
    if len(kept) == 1:
        return kept[0]
    width = max((scene.width for scene in kept), default=0)
    marks, y = [], 0.0
    for scene in kept:
        marks.append(Placed(scene, (width - scene.width) / 2, y))
        y += scene.height + gap
    return Scene(width, max(0, y - gap), tuple(marks))


def row(scenes: Sequence[Scene], gap: float) -> Scene:
    """The scenes side by side, with their tops level."""
    marks, x = [], 0.0
    for scene in scenes:
        marks.append(Placed(scene, x, 0))
        x += scene.width + gap
    return Scene(max(0, x - gap), max((s.height for s in scenes), default=0), tuple(marks))


Tile = tuple[Scene, Scene]
"""A picture, and the caption below it."""


def table(tiles: Sequence[Tile], across: int, gap: float) -> list[Scene]:
    """Equally wide rows of tiles, in which columns line up and captions are level."""
    width, _ = tile_size(tiles)
    full = min(across, len(tiles)) * (width + gap) - gap
    rows = []
    for start in range(0, len(tiles), across):
        some = tiles[start : start + across]
        height = max(picture.height for picture, _ in some)
        below = max(caption.height for _, caption in some)
        space = 5 if below else 0
        marks = []
        for i, (picture, caption) in enumerate(some):
            centre = i * (width + gap) + width / 2
            marks.append(Placed(picture, centre - picture.width / 2, (height - picture.height) / 2))
            if caption.marks:
                marks.append(Placed(caption, centre - caption.width / 2, height + space))
        rows.append(Scene(full, height + space + below, tuple(marks)))
    return rows


def tile_size(tiles: Sequence[Tile]) -> tuple[float, float]:
    """The width and height that hold any of the tiles."""
    return (
        max((max(picture.width, caption.width) for picture, caption in tiles), default=0),
        max((picture.height + caption.height for picture, caption in tiles), default=0),
    )


def tiles_across(tiles: Sequence[Tile], gap: float, aspect: float) -> int:
    """How many columns make a table about that many times wider than high, with few blanks."""
    width, height = tile_size(tiles)
    ideal = sqrt(len(tiles) * aspect * (height + gap) / (width + gap))
    choices = range(max(1, int(0.8 * ideal)), ceil(1.25 * ideal) + 1)
    return min(choices, key=lambda n: -len(tiles) % n + 1.5 * abs(n - ideal), default=1)


def paginate(head: Scene, tiles: Sequence[Tile], gap: float) -> tuple[Scene, ...]:
    """The head and then the tiles on numbered pages; no pages if they would all fit on one."""
    room_across, room_down = PAGE_WIDTH - 2 * _PAGE_MARGIN, PAGE_HEIGHT - 2 * _PAGE_MARGIN - 12
    across = max(1, ceil(room_across / (tile_size(tiles)[0] + gap)))
    pages: list[list[Placed]] = [[]]
    y = 0.0
    for part in [head, *table(tiles, across, gap)]:
        if not part.marks:
            continue
        scale = min(1, room_across / max(part.width, 1), room_down / max(part.height, 1))
        if y and y + part.height * scale > room_down:
            pages.append([])
            y = 0.0
        pages[-1].append(
            Placed(part, (PAGE_WIDTH - part.width * scale) / 2, _PAGE_MARGIN + y, scale)
        )
        y += (part.height + gap) * scale
    if len(pages) == 1:
        return ()
    return tuple(
        Scene(PAGE_WIDTH, PAGE_HEIGHT, (*marks, _folio(number, len(pages))))
        for number, marks in enumerate(pages, 1)
    )


def _folio(number: int, last: int) -> Text:
    return Text(f"{number} / {last}", PAGE_WIDTH / 2, PAGE_HEIGHT - 36, 10, MUTED)
