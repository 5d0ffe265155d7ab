"""What is cut: parts that are placed whole, and the sheets that they are placed on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from tilewright.draw.outlines import outlined
from tilewright.draw.scene import Text
from tilewright.grids.arcs import Stroke, polygon
from tilewright.make.nesting import nest
from tilewright.make.shelves import shelve

Layer = Literal["engrave", "cut", "frame"]
LAYERS: tuple[Layer, ...] = ("engrave", "cut", "frame")
"""In the order of work, so that nothing has come loose before it is finished."""

_ERROR = 0.002  # mm


class Cut(NamedTuple):
    stroke: Stroke
    layer: Layer
    name: str = ""


class Label(NamedTuple):
    """Engraved text, and the outlines to fill for it."""

    text: str
    strokes: tuple[Stroke, ...]

    @staticmethod
    def of(text: str, at: complex, size: float) -> "Label":
        """Centred on a point of its baseline."""
        glyphs = outlined(Text(text, at.real, at.imag, size, ""))
        loops = (contour.points for glyph in glyphs for contour in glyph.contours)
        return Label(text, tuple(polygon([complex(*point) for point in loop]) for loop in loops))


@dataclass(frozen=True)
class Part:
    """Within each layer, inner cuts come before those around them."""

    name: str
    cuts: tuple[Cut, ...]
    labels: tuple[Label, ...] = ()

    @staticmethod
    def of(name: str, parts: Iterable["Part"]) -> "Part":
        members = list(parts)
        cuts = tuple(cut for part in members for cut in part.cuts)
        return Part(name, cuts, tuple(label for part in members for label in part.labels))

    def moved(self, factor: complex, offset: complex = 0) -> "Part":
        cuts = tuple(cut._replace(stroke=cut.stroke.moved(factor, offset)) for cut in self.cuts)
        labels = (
            Label(text, tuple(stroke.moved(factor, offset) for stroke in strokes))
            for text, strokes in self.labels
        )
        return Part(self.name, cuts, tuple(labels))

    @cached_property
    def box(self) -> tuple[complex, complex]:
        """Its top left corner, and its width and height."""
        # A frame's rim goes round everything else, and a deep fractal is slow to measure.
        around = [cut for cut in self.cuts if cut.layer == "frame" and cut.name == "frame"]
        around += [
            cut for cut in self.cuts if not around or (cut.layer, cut.name) == ("frame", "base")
        ]
        return box_of(point for cut in around for point in cut.stroke.flattened(_ERROR))


class Sheet(NamedTuple):
    size: complex
    part: Part


def box_of(points: Iterable[complex]) -> tuple[complex, complex]:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def on_sheets(
    parts: Sequence[Part], sheet: tuple[float, float] | None, margin: float, loose: bool = False
) -> list[Sheet]:
    """The parts on as many sheets as they need, or on one that is just large enough.

    If they are `loose`, each is just its own outlines, and they are nested.
    """
    names, sheets = [part.name for part in parts], []
    if loose:
        spots = nest([[cut.stroke for cut in part.cuts] for part in parts], names, sheet, margin)
    else:
        spots = shelve([part.box[1] for part in parts], names, sheet, margin)
    for placed in spots:
        turned = ((parts[n] if turn == 1 else parts[n].moved(turn), at) for n, at, turn in placed)
        laid = [(part, at - part.box[0], at + part.box[1]) for part, at in turned]
        size = box_of([0, *(end + margin * (1 + 1j) for _, _, end in laid)])[1]
        whole = Part.of("", (part.moved(1, offset) for part, offset, _ in laid))
        sheets.append(Sheet(complex(*sheet) if sheet else size, whole))
    return sheets
