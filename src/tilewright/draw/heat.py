"""Tables of numbers, coloured by their size."""

from collections.abc import Iterator, Mapping, Sequence

from tilewright.draw.compose import titled
from tilewright.draw.layout import column, paragraph
from tilewright.draw.palette import BOARD, INK, MARKED, MUTED, PAPER, ink_on, mix
from tilewright.draw.scene import Mark, Path, Scene, centred, rectangle

Table = Mapping[str, Sequence[int]]
"""Rows by their names. The columns are numbered from 1."""

_RAMP = ("#fbf6dd", "#a9dbb6", "#3fa7b8", "#25589c", "#16204f")
_HIGH, _LEFT, _STEPS = 28, 44, 48


def heat_map(tables: Mapping[str, Table], title: str, caption: str, complete: bool) -> Scene:
    """The tables under their names, on one scale. A zero is marked, unless all are lower bounds."""
    numbers = [number for table in tables.values() for row in table.values() for number in row]
    low, high = min(numbers), max(numbers)
    wide = max(_HIGH + 2, 10 + 7 * len(str(high)))
    parts = [
        column(
            [paragraph(name, 15, 200, INK, bold=True), _table(table, low, high, wide, complete)], 4
        )
        for name, table in tables.items()
    ]
    return titled(column([*parts, _key(low, high), paragraph(caption, 14, 900)], 18), title)


def _colour(share: float) -> str:
    step = min(int(place := share * (len(_RAMP) - 1)), len(_RAMP) - 2)
    return mix(_RAMP[step], _RAMP[step + 1], place - step)


def _table(table: Table, low: int, high: int, wide: int, complete: bool) -> Scene:
    columns, none = max(map(len, table.values())), MARKED if complete else BOARD

    def marks() -> Iterator[Mark]:
        for x in range(columns):
            yield centred(str(x + 1), (_LEFT + (x + 0.5) * wide, _HIGH / 2), 11, MUTED)
        for y, (name, row) in enumerate(table.items(), 1):
            yield centred(name, (_LEFT / 2, (y + 0.5) * _HIGH), 12, INK)
            for x, number in enumerate(row):
                colour = _colour((number - low) / max(1, high - low)) if number else none
                box = rectangle(_LEFT + x * wide, y * _HIGH, wide, _HIGH)
                yield Path((box,), colour, PAPER, 2, role="cell", name=f"{x + 1} {name}")
                middle = _LEFT + (x + 0.5) * wide, (y + 0.5) * _HIGH
                yield centred(
                    str(number) if number or complete else "?", middle, 11, ink_on(colour)
                )

    return Scene(_LEFT + columns * wide, (len(table) + 1) * _HIGH, tuple(marks()))


def _key(low: int, high: int) -> Scene:
    marks: list[Mark] = [
        Path((rectangle(80 + 5 * n, 0, 5, 12),), colour, colour, 0.5)
        for n in range(_STEPS)
        for colour in [_colour(n / (_STEPS - 1))]
    ]
    for number, x in ((low, 40), (high, 120 + 5 * _STEPS)):
        marks.append(centred(f"{number:,}", (x, 6), 12, MUTED))
    return Scene(160 + 5 * _STEPS, 12, tuple(marks))
