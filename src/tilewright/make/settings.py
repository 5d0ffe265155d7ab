"""How a puzzle is to be made."""

import math
import re
from dataclasses import dataclass, fields
from numbers import Real
from typing import Literal, get_args

from tilewright.errors import InputError, quote, unknown

Layout = Literal["in-place", "apart", "shared"]
LONGEST = 100_000
"""Millimetres, of any length that is asked for."""

_MAY_BE_ZERO = ("gap", "kerf", "bevel", "margin")
_LENGTHS = (*_MAY_BE_ZERO, "cell", "size", "border", "stroke", "thickness", "hang")
_CUT_ONLY = (
    "kerf",
    "layout",
    "labels",
    "base",
    "stroke",
    "cut_colour",
    "engrave_colour",
    "frame_colour",
)
_PRINT_ONLY = ("thickness", "bevel", "separate", "assembled")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a puzzle is to be made: the keywords that `Puzzle.cut` takes.

    Lengths are in millimetres, and None chooses what suits the puzzle.
    """

    cell: float | None = None
    """The distance from one cell to the same point of the next in its row."""
    size: float | None = None
    """The frame's width, in place of `cell`."""
    gap: float | None = None
    """The distance between neighbouring pieces, once they are made."""
    kerf: float = 0.0
    """The width that the laser's beam burns away."""
    depth: int | Literal["deepest"] | None = None
    """How finely a fractal edge is curled, from -1 to 4; or the "deepest" that is safe."""
    layout: Layout | None = None
    """How the pieces lie for a laser. By default the gap decides.

    "in-place" has them solved in their frame, "shared" also cuts each line between two of them only
    once, and "apart" has them nested.
    """
    sheet: tuple[float, float] | None = None
    """The width and height of the material, or of the printer's bed."""
    margin: float = 3.0
    """The distance that is kept clear at a sheet's edges and between parts."""
    frame: bool = True
    """Whether to make a frame, tray or box."""
    border: float | None = None
    """How far the frame reaches past the board's corners."""
    base: bool = False
    """Whether to cut a base plate, engraved with the board's labels."""
    labels: bool = False
    """Whether to engrave each piece's name."""
    stroke: float = 0.1
    """The width of the lines in a file for a laser."""
    cut_colour: str = "#ff0000"
    """The colour of the pieces' outlines, as "#rrggbb" or a name in CSS."""
    engrave_colour: str = "#000000"
    """The colour of what is engraved."""
    frame_colour: str = "#0000ff"
    """The colour of the frame's outline."""
    thickness: float | None = None
    """The thickness of printed flat pieces."""
    bevel: float | None = None
    """The chamfer on the edges of printed pieces."""
    hang: float | None = None
    """The width of a hole at the top of a flat puzzle's frame, to hang it by."""
    separate: bool = False
    """Whether to write a mesh file for each piece, and one for the tray."""
    assembled: bool = False
    """Whether printed pieces lie as in a solution, in their tray."""

    def __post_init__(self) -> None:
        for key in _LENGTHS:
            if (length := getattr(self, key)) is not None:
                _check_length(length, key)
        if self.sheet is not None:
            if not isinstance(self.sheet, tuple | list) or len(self.sheet) != 2:
                raise InputError("must be a width and a height", key="sheet")
            for length in self.sheet:
                _check_length(length, "sheet")
        if self.cell and self.size:
            raise InputError("give the cell or the size, not both")
        if self.margin < self.kerf:
            raise InputError(f"must be at least the kerf, {self.kerf:g} mm", key="margin")
        for key in ("border", "hang"):
            if getattr(self, key) and not (self.frame or self.base):
                raise InputError("applies only to a frame or a base", key=key)
        if self.hang and self.hang <= self.kerf:
            raise InputError(f"must be more than the kerf, {self.kerf:g} mm", key="hang")
        if self.layout not in (None, *get_args(Layout)):
            raise InputError(unknown("layout", self.layout, get_args(Layout)))
        for key in ("cut_colour", "engrave_colour", "frame_colour"):
            object.__setattr__(self, key, colour_of(getattr(self, key), key))

    def refuse_unused(self, printing: bool) -> None:
        """Say so if something is set that this kind of file would ignore."""
        unused = _CUT_ONLY if printing else _PRINT_ONLY
        for field in fields(self):
            if field.name in unused and getattr(self, field.name) != field.default:
                files = ".svg, .dxf and .pdf" if printing else ".stl and .3mf"
                raise InputError(f"applies only to {files} files", key=field.name)


def _check_length(length: float, key: str) -> None:
    least = 0 if key in _MAY_BE_ZERO else 0.001
    if not (isinstance(length, Real) and math.isfinite(length) and least <= length <= LONGEST):
        raise InputError(f"must be from {least} to {LONGEST:,} mm, not {quote(length)}", key=key)


def colour_of(text: str, key: str) -> str:
    """'#rrggbb', from that, '#rgb' or a name in CSS."""
    if digits := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", name := str(text).strip().lower()):
        return "#" + "".join(x * (6 // len(digits[1])) for x in digits[1])
    from PIL.ImageColor import colormap, getrgb
    from reportlab.lib.colors import getAllNamedColors

    if name in colormap:
        return "#" + bytes(getrgb(name)).hex()
    if name not in (further := getAllNamedColors()):  # such as "cornflower"
        raise InputError(unknown("colour", text, colormap), key=key)
    return "#" + str(further[name].hexval())[2:]
