"""A rectangle of terminal characters, each with its colours."""

from itertools import groupby
from typing import NamedTuple

from tilewright.draw.words import columns


class Glyph(NamedTuple):
    """One column of one line. The text is empty in the second column of a wide character."""

    text: str = " "
    fore: int | None = None
    back: int | None = None


class Canvas:
    """Rows of glyphs. It may be cut into strips at any multiple of `step` columns."""

    def __init__(self, width: int, height: int, step: int = 1, blank: str = " ") -> None:
        self.width = width
        self.step = step
        self.rows = [[Glyph(blank)] * width for _ in range(height)]

    def write(
        self, column: int, row: int, text: str, fore: int | None = None, back: int | None = None
    ) -> None:
        """Write clean text, as far as it fits."""
        line = self.rows[row]
        last = None
        for letter in text:
            size = columns(letter)
            if column + size > self.width:
                break
            if size:
                line[column : column + size] = [Glyph(t, fore, back) for t in (letter, "")[:size]]
                last = column
                column += size
            elif last is not None:
                line[last] = Glyph(line[last].text + letter, fore, back)

    def lines(self, start: int, stop: int) -> list[str]:
        """Those columns of each row, with the escape codes for their colours."""
        return [_line(row[start:stop]) for row in self.rows]


def _line(glyphs: list[Glyph]) -> str:
    runs = []
    for (fore, back), run in groupby(glyphs, key=lambda glyph: glyph[1:]):
        text = "".join(glyph.text for glyph in run)
        codes = [f"{n};5;{code}" for n, code in ((38, fore), (48, back)) if code is not None]
        runs.append(f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if codes else text)
    return "".join(runs)
