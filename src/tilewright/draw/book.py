"""A book of challenge cards on A4: a cover, the cards to cut out, and the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from tilewright.draw import flat, solid
from tilewright.draw.colouring import Colouring, colourings
from tilewright.draw.figure import Figure
from tilewright.draw.layout import (
    PAGE_HEIGHT,
    PAGE_WIDTH,
    column,
    padded,
    paragraph,
    row,
    scaled,
)
from tilewright.draw.palette import GHOST, INK, MUTED, PAPER, RULE, mix
from tilewright.draw.scene import Mark, Path, Placed, Scene, centred, disc, rectangle
from tilewright.draw.words import clean, ems, shorten
from tilewright.errors import InputError, plural

MM = 96 / 25.4
LEVELS = (
    ("Starter", "#3c8f5a"),
    ("Easy", "#1f86a8"),
    ("Medium", "#c77a14"),
    ("Hard", "#c2413b"),
    ("Expert", "#54408f"),
)

_CARD, _GUTTER, _EDGE = (88 * MM, 63 * MM), 3 * MM, 7.5 * MM  # a playing card
_RIM, _BAND, _FOOT, _TRAY = 7, 30, 16, 46

Size = tuple[float, float]


class Face(NamedTuple):
    level: int
    card: Figure
    answer: Figure
    rest: Sequence[Figure]
    """The pieces that are left to place, with captions."""


def book(title: str, faces: Sequence[Face], notes: Sequence[str], unit: float | None) -> Scene:
    """`unit` is the pixels to a unit of the cards' boards; without it they are playing cards."""
    shown = iter(colourings([each for face in faces for each in (face.answer, *face.rest)]))
    colours = [[next(shown) for _ in range(1 + len(face.rest))] for face in faces]
    answers = [_views(face.answer, own[0], False) for face, own in zip(faces, colours, strict=True)]
    pages = [
        _cover(title, faces, colours[0][0], notes),
        *_card_pages(title, faces, colours, unit),
        *_answer_pages(faces, answers),
    ]
    pages[1:] = (_numbered(page, number) for number, page in enumerate(pages[1:], 2))
    spread = column((row(pages[at : at + 3], 0) for at in range(0, len(pages), 3)), 0)
    return replace(spread, title=title, pages=tuple(pages))


def _numbered(page: Scene, number: int) -> Scene:
    folio = centred(str(number), (page.width / 2, page.height - 0.62 * _EDGE), 9, MUTED)
    return replace(page, marks=(*page.marks, folio))


def _views(figure: Figure, colouring: Colouring, whole: bool) -> list[Scene]:
    """A flat figure, or a solid's layers from the bottom, after the `whole` if that is wanted."""
    if figure.grid.diagram:
        return [(solid.whole if whole else solid.exploded)(figure, colouring)]
    plans = flat.plans(figure, colouring)
    if figure.grid.axes == 2:
        return [*plans.values()]
    layers = [column([plan, paragraph(f"Layer {n}", 0.5, 9)], 0.05) for n, plan in plans.items()]
    if whole:
        view = solid.whole(figure, colouring)
        layers.insert(0, _within(view, (1.25 * layers[0].width, 1.1 * layers[0].height)))
    return layers


def _within(scene: Scene, room: Size, most: float = 1e9) -> Scene:
    return scaled(scene, min(room[0] / scene.width, room[1] / scene.height, most))


def _arranged(scenes: Sequence[Scene], room: Size, gap: float) -> Scene:
    """In the rows that let them be largest in a room of that shape."""
    height = max(scene.height for scene in scenes)
    level = [padded(scene, scene.width, height) for scene in scenes]
    ways = (
        column((row(level[at : at + across], gap) for at in range(0, len(level), across)), gap)
        for across in {ceil(len(level) / rows) for rows in range(1, len(level) + 1)}
    )
    return max(ways, key=lambda way: (_within(way, room).width / way.width, way.width))


# Cards


def _card_pages(
    title: str, faces: Sequence[Face], colours: Sequence[Sequence[Colouring]], unit: float | None
) -> Iterator[Scene]:
    boards = [
        _views(face.card, _as_answered(face, own[0]), not unit)
        for face, own in zip(faces, colours, strict=True)
    ]
    tray = _TRAY * any(face.rest for face in faces)
    around = 2 * _RIM + 20, 2 * _RIM + _BAND + _FOOT + tray + 14

    def room(size: Size) -> Size:
        return size[0] - around[0], size[1] - around[1]

    def scale(size: Size) -> float:
        board = _arranged(boards[0], room(size), 0.4)
        return _within(board, room(size)).width / board.width

    upright = PAGE_WIDTH, PAGE_HEIGHT
    if unit:
        sheets = [(w - 2 * _EDGE, h - 2 * _EDGE) for w, h in (upright, upright[::-1])]
        shape = room(sheet := max(sheets, key=scale))
        if scale(sheet) < unit:
            most = int(100 * scale(sheet) / unit)
            raise InputError(f"is too large for A4; {most}% of it would fit", key="cell")
        board = _arranged(boards[0], shape, 0.4)
        size = max(_CARD[1], unit * board.width + around[0]), unit * board.height + around[1]
    else:
        shape = room(size := max(_CARD, _CARD[::-1], key=scale))
    cards = []
    for number, (face, views, own) in enumerate(zip(faces, boards, colours, strict=True), 1):
        board = scaled(_arranged(views, shape, 0.4), unit or scale(size))
        contents = _contents_of(size, board, [*map(_icon, face.rest, own[1:])], tray)
        cards.append(Scene(*size, (*_blank(title, number, face.level, size), *contents)))
    page = upright if all(_places(upright, size)) else upright[::-1]
    across, down = _places(page, size)
    for first in range(0, len(cards), across * down):
        left = (page[0] - across * (size[0] + _GUTTER) + _GUTTER) / 2
        top = (page[1] - down * (size[1] + _GUTTER) + _GUTTER) / 2
        marks = (
            Placed(card, left + x * (size[0] + _GUTTER), top + y * (size[1] + _GUTTER))
            for n, card in enumerate(cards[first : first + across * down])
            for y, x in [divmod(n, across)]
        )
        yield Scene(*page, tuple(marks))


def _places(page: Size, card: Size) -> tuple[int, int]:
    """How many cards a page holds, across and down."""
    across, down = (
        int((side - 2 * _EDGE + _GUTTER + 0.01) / (own + _GUTTER))
        for side, own in zip(page, card, strict=True)
    )
    return across, down


def _as_answered(face: Face, answer: Colouring) -> Colouring:
    """The givens have the colours that they have in the answer."""
    colour = dict(zip((patch.cells for patch in face.answer.patches), answer.patches, strict=True))
    return answer._replace(patches=[colour[patch.cells] for patch in face.card.patches])


def _pips(level: int, x: float, y: float, colour: str) -> Iterator[Path]:
    for n in range(len(LEVELS)):
        yield Path((disc((x + 10 * n, y), 3.2),), colour if n < level else None, colour, 1)


def _blank(title: str, number: int, level: int, size: Size) -> Iterator[Mark]:
    (width, height), (name, colour) = size, LEVELS[level - 1]
    middle, right = _RIM + _BAND / 2 - 4, width - _RIM - 10
    inner = rectangle(_RIM, _RIM + _BAND - 2, width - 2 * _RIM, height - 2 * _RIM - _BAND + 2, 7)
    yield Path((rectangle(0, 0, width, height, 13),), colour, role="card", name=f"Card {number}")
    yield Path((inner,), PAPER)
    yield centred(str(number), (_RIM + 8 + 10 * ems(str(number)), middle), 20, PAPER, bold=True)
    yield centred(name, (right - 54 - 6 * ems(name), middle), 12, PAPER, bold=True)
    yield from _pips(level, right - 42, middle, PAPER)
    footer = shorten(clean(title), (width - 40) / 7.5, ems)
    yield centred(footer, (width / 2, height - _RIM - _FOOT / 2), 7.5, MUTED)


def _contents_of(size: Size, board: Scene, icons: Sequence[Scene], tray: float) -> Iterator[Mark]:
    """The board, and below it a tray with the pieces that are left."""
    width, top, bottom = size[0], _RIM + _BAND - 2, size[1] - _RIM - _FOOT - tray
    yield Placed(padded(board, width, bottom - top), 0, top)
    if tray and icons:
        room = width - 2 * _RIM - 28, tray - 6
        yield Path((rectangle(_RIM + 8, bottom, room[0] + 12, tray, 5),), GHOST)
        pieces = _within(_arranged(icons, room, 0.8), room, 9)
        yield Placed(padded(pieces, width, tray), 0, bottom)


def _icon(piece: Figure, colouring: Colouring) -> Scene:
    if piece.grid.axes == 3:
        picture = solid.whole(piece, colouring)
    else:
        (picture,) = flat.plans(piece, colouring).values()
    count = piece.caption.removeprefix(piece.patches[0].name).strip()
    return row([picture, paragraph(count, 1.1, 20, INK)], 0.2) if count else picture


# The cover and the answers


def _cover(title: str, faces: Sequence[Face], colouring: Colouring, notes: Sequence[str]) -> Scene:
    figure, own = faces[0].card, _as_answered(faces[0], colouring)
    width, dark = PAGE_WIDTH - 140, "#1d2b4a"
    picture = _views(figure, own, False)[0] if figure.grid.axes == 2 else solid.whole(figure, own)
    heading = column(
        [
            paragraph(title, 54 if len(title) < 24 else 32, width, PAPER, bold=True),
            paragraph(plural(len(faces), "challenge"), 24, width, mix(dark, PAPER, 0.75)),
        ],
        10,
    )
    how = (
        "Set the pieces out as a card shows, and then fit in the rest. "
        "Each card has exactly one answer, which is at the back."
    )
    words = column([paragraph(text, 15, width, INK) for text in (how, *notes)], 8)
    marks: tuple[Mark, ...] = (
        Path((rectangle(0, 0, PAGE_WIDTH, 300),), dark),
        *(
            Path((rectangle(n * PAGE_WIDTH / 5, 300, PAGE_WIDTH / 5, 12),), colour)
            for n, (_, colour) in enumerate(LEVELS)
        ),
        Placed(padded(_within(heading, (width, 240), 1), PAGE_WIDTH, 300), 0, 0),
        Placed(padded(_within(picture, (width, 380)), PAGE_WIDTH, 460), 0, 330),
        Placed(padded(_within(words, (width, 130), 1), PAGE_WIDTH, 140), 0, 790),
        Placed(padded(_index(faces), PAGE_WIDTH, 110), 0, 945),
    )
    return Scene(PAGE_WIDTH, PAGE_HEIGHT, marks)


def _index(faces: Sequence[Face]) -> Scene:
    chips = []
    for level, (name, colour) in enumerate(LEVELS, 1):
        if numbers := [n for n, face in enumerate(faces, 1) if face.level == level]:
            cards = f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
            marks: tuple[Mark, ...] = (
                Path((rectangle(0, 0, 120, 84, 10),), colour),
                centred(name, (60, 20), 15, PAPER, bold=True),
                *_pips(level, 40, 42, PAPER),
                centred(cards, (60, 64), 13, PAPER),
            )
            chips.append(Scene(120, 84, marks))
    return row(chips, 12)


def _answer_pages(faces: Sequence[Face], answers: Sequence[Sequence[Scene]]) -> Iterator[Scene]:
    solids = faces[0].answer.grid.axes == 3
    width, top, (gap, least) = PAGE_WIDTH - 100, 100, (36, 19) if solids else (16, 15)
    boards = [_arranged(views, (3, 1), 0.4) for views in answers]
    wide, high = max(x.width for x in boards), max(x.height for x in boards)
    across = max(1, min(5, int((width + gap) / (least * wide + gap))))
    room = (width + gap) / across - gap
    scale = min(room / wide, (PAGE_HEIGHT - top - 100) / high, 30)
    step = scale * high + 38
    down = max(1, int((PAGE_HEIGHT - top - 40) / step))
    for first in range(0, len(faces), across * down):
        marks: list[Mark] = [
            centred("Answers", (PAGE_WIDTH / 2, 56), 24, INK, bold=True),
            Path((rectangle(50, 80, width, 0.5),), None, RULE, 0.5),
        ]
        for n in range(first, min(len(faces), first + across * down)):
            y, x = divmod(n - first, across)
            left, colour = 50 + x * (room + gap), LEVELS[faces[n].level - 1][1]
            marks += (
                Path((rectangle(left + room / 2 - 21, top + y * step, 42, 17, 8),), colour),
                centred(str(n + 1), (left + room / 2, top + y * step + 8.5), 11, PAPER, bold=True),
                Placed(
                    padded(scaled(boards[n], scale), room, scale * high), left, top + y * step + 22
                ),
            )
        yield Scene(PAGE_WIDTH, PAGE_HEIGHT, tuple(marks))
