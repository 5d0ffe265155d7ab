"""Laying parts out by their boxes, in rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, inf, sqrt
from typing import NamedTuple

from tilewright.errors import InputError


class Spot(NamedTuple):
    """Where a part goes: the top left corner of its box, once it is multiplied by `turn`."""

    number: int
    corner: complex
    turn: complex


Spots = list[list[Spot]]
"""By sheet, and then in the parts' order."""


def fits(size: complex, room: complex) -> bool:
    return size.real <= room.real + 1e-9 and size.imag <= room.imag + 1e-9


def room_for(sizes: Sequence[complex], sheet: tuple[float, float] | None, margin: float) -> complex:
    """What the margins leave of the sheet, or of an endless one of a suitable width."""
    if sheet:
        return complex(sheet[0] - 2 * margin, sheet[1] - 2 * margin)
    area = sum((size.real + margin) * (size.imag + margin) for size in sizes)
    return complex(max(1.3 * sqrt(area), *(size.real for size in sizes)), inf)


@dataclass
class _Shelf:
    sheet: int
    top: float
    height: float
    used: float


def shelve(
    sizes: Sequence[complex], names: Sequence[str], sheet: tuple[float, float] | None, margin: float
) -> Spots:
    """Rectangles in rows, the tallest first, each in the first row that has room."""
    room, laid = room_for(sizes, sheet, margin), []
    for number, size in enumerate(sizes):
        turn = not fits(size, room)
        if turn and not fits(complex(size.imag, size.real), room):
            sides = [sorted((each.real, each.imag)) for each in sizes]
            short, long = (ceil(max(side) + 2 * margin) for side in zip(*sides, strict=True))
            raise InputError(f"the sheet is too small for {names[number]}; {long}x{short} would do")
        laid.append((complex(size.imag, size.real) if turn else size, number, turn))
    shelves: list[_Shelf] = []
    bottoms: list[float] = []
    spots: list[list[Spot]] = []
    for size, number, turn in sorted(laid, key=lambda each: -round(each[0].imag, 6)):
        shelf = next(
            (s for s in shelves if fits(size, complex(room.real - s.used, s.height))), None
        )
        if shelf is None:
            page = next(
                (n for n, y in enumerate(bottoms) if y + size.imag <= room.imag), len(spots)
            )
            if page == len(spots):
                bottoms.append(0)
                spots.append([])
            shelves.append(shelf := _Shelf(page, bottoms[page], size.imag + 1e-5, 0))
            bottoms[page] += size.imag + margin
        spots[shelf.sheet].append(
            Spot(number, complex(margin + shelf.used, margin + shelf.top), 1j if turn else 1)
        )
        shelf.used += size.real + margin
    return [sorted(own, key=lambda spot: spot.number) for own in spots]
