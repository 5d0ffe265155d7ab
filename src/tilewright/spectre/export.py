"""Tiles as pictures, cut files and meshes."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from tilewright import draw, limits, storage
from tilewright.errors import InputError, unknown
from tilewright.grids.arcs import polygon
from tilewright.make import meshes, sheets
from tilewright.make.blueprint import PRINT_GAP, at_most
from tilewright.make.output import write_all
from tilewright.make.parts import Cut, Part, on_sheets
from tilewright.make.settings import Settings
from tilewright.make.shapes import offset
from tilewright.make.solids import ERROR, Solid, slab
from tilewright.make.trails import trails
from tilewright.runtime.control import whole
from tilewright.spectre import files
from tilewright.spectre.picture import Colour, Edges, Look, motions, outline, picture
from tilewright.spectre.tile import ORIGIN, Poses
from tilewright.spectre.window import window

ENDINGS = (*draw.ENDINGS, ".dxf", *meshes.WRITERS, ".json")

_EDGE, _THICKNESS, _BEVEL = 10.0, 3.0, 0.3
_SHEET_AND_LINES = ("sheet", "margin", "stroke", "cut_colour", "engrave_colour", "frame_colour")
_SPACING = 0.5  # mm of material between loose tiles
_SEEDS = 12  # of tilings, in which the part that fits a sheet best is looked for


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    for key in settings.keys() - _SHEET_AND_LINES:
        raise InputError(unknown("setting", key, _SHEET_AND_LINES))
    return settings


class _Maker:
    def __init__(self, edges: Edges, settings: Settings, printing: bool) -> None:
        settings.refuse_unused(printing)
        self.settings, self.unit = settings, settings.cell or _EDGE
        gap = (PRINT_GAP if printing else settings.kerf) if settings.gap is None else settings.gap
        if max(gap, settings.kerf) > self.unit / 4:
            raise InputError(f"the gap and the kerf can be at most {at_most(self.unit / 4)} mm")
        self.inset = (
            max((gap - settings.kerf) / 2, 0.001) if printing else (gap - settings.kerf) / 2
        )
        self.shape = outline(edges).moved(self.unit)
        if self.inset:
            (self.shape,) = offset([polygon(self.shape.flattened(ERROR / 4))], self.inset)

    def solid(self) -> Solid:
        thickness = self.settings.thickness or _THICKNESS
        widest = min(0.45 * thickness, self.unit / 8)
        bevel = min(_BEVEL, widest) if self.settings.bevel is None else self.settings.bevel
        if bevel > widest:
            raise InputError(
                f"is too wide for these tiles; the most is {at_most(widest)}", key="bevel"
            )
        return slab("spectre", [self.shape], thickness, bevel)

    def in_place(self, poses: Poses) -> Part:
        if self.inset < 0:
            raise InputError("in place it is at least the kerf", key="gap")
        strokes = [self.shape.moved(*motion) for motion in motions(poses, self.unit)]
        if self.settings.layout == "shared":
            if self.inset:
                raise InputError("a shared line leaves just the kerf", key="gap")
            strokes = trails(segment for stroke in strokes for segment in stroke.segments())
        return Part("the figure", tuple(Cut(stroke, "cut") for stroke in strokes))

    def filling(self, count: int) -> Poses:
        """At least one tile of a tiling, and as many as fit on the sheet, from the top down."""
        side, margin = (count**0.5 * 3.2 + 6) * self.unit, self.settings.margin
        width, height = (x - 2 * margin for x in self.settings.sheet or (side + 2 * margin,) * 2)
        width = min(width, max(side, side**2 / max(height, 1)))
        height = min(height, side**2 / max(width, 1) + side)
        corners, best = np.array(self.shape.flattened(ERROR / 10)), np.array([ORIGIN])
        for seed in range(_SEEDS * (min(width, height) > self.unit)):
            poses = np.asarray(window(width / self.unit, height / self.unit, seed))
            turns, places = np.array([*motions(poses, self.unit)]).T
            points = corners * turns[:, None] + places[:, None]
            spare = np.minimum(width / 2 - abs(points.real), height / 2 - abs(points.imag))
            inside = np.flatnonzero(spare.min(axis=1) > ERROR)
            if len(inside) > len(best):
                best = poses[inside[np.argsort(points.imag.max(axis=1)[inside], kind="stable")]]
            if len(best) >= count:
                break
        return best

    def solids(self, poses: Poses) -> Iterator[Solid]:
        one = self.solid()
        x, y, z = one.vertices.T
        for turn, place in motions(poses, self.unit):
            moved = (x + 1j * y) * turn.conjugate() + place.conjugate()
            yield one._replace(vertices=np.column_stack([moved.real, moved.imag, z]))


def render(
    poses: Poses, ending: str, edges: Edges, settings: Settings, look: Look, cutting: bool = False
) -> bytes:
    """One file. SVG and PDF are pictures unless `cutting`."""
    if not look.plain and (cutting or ending not in draw.ENDINGS):
        raise InputError("colours and supertiles apply only to pictures, which take no lengths")
    if ending == ".json":
        return "".join(files.json_parts(poses, True, look.probabilities)).encode()
    if not len(poses):
        raise InputError("there are no tiles to draw")
    limits.check(
        len(poses), limits.TILES_DRAWN // (10 if ending in meshes.WRITERS else 1), "tiles to draw"
    )
    if ending in meshes.WRITERS:
        solids = list(_Maker(edges, settings, True).solids(poses))
        if settings.sheet:
            solids = meshes.together(solids, "the figure", settings.sheet, settings.margin)
        return meshes.WRITERS[ending](solids)
    if ending == ".dxf" or (cutting and ending in sheets.WRITERS):
        part = _Maker(edges, settings, False).in_place(poses)
        return sheets.WRITERS[ending](on_sheets([part], settings.sheet, settings.margin), settings)[
            0
        ]
    if settings != Settings():
        raise InputError(f"lengths and layouts do not apply to a {ending} picture")
    return draw.render(picture(poses, edges, look), ending)


def save(
    tiles: Iterable[Sequence[int]],
    path: storage.FilePath,
    *,
    edges: Edges = "straight",
    edge: float | None = None,
    gap: float | None = None,
    kerf: float = 0,
    shared: bool = False,
    thickness: float | None = None,
    bevel: float | None = None,
    colour: Colour = "rotation",
    supertiles: bool = False,
    probabilities: Sequence[float | None] | None = None,
    **sheet_and_lines: Any,
) -> None:
    """Write tiles where they lie, as a picture, .dxf, .stl, .3mf or .json, by the name's ending.

    `edges` are "straight" or "curved". `edge` is the length of one in millimetres, and `gap`,
    `kerf`, `thickness` and `bevel` are as in `Settings`. Any length makes .svg or .pdf a file for a
    laser, in which `shared` cuts each shared line once. `sheet_and_lines` are `sheet`, `margin`,
    `stroke` and the layers' colours, as in `Settings`.

    A picture's `colour` goes by "rotation", "metatile" or "probability", and `supertiles` outlines
    those that the tiles determine. `probabilities` has each tile's probability when it was laid,
    which a .json file keeps.
    """
    layout: Literal["shared"] | None = "shared" if shared else None
    lengths: dict[str, Any] = {"cell": edge, "gap": gap, "thickness": thickness, "bevel": bevel}
    settings = Settings(kerf=kerf, layout=layout, **lengths, **_checked(sheet_and_lines))
    ending = storage.ending(path, ENDINGS)
    exact = isinstance(tiles, np.ndarray) and tiles.dtype.kind == "i" and tiles.shape[1:] == (5,)
    poses = np.asarray(tiles if exact else files.checked(tiles, limits.TILES), np.int64).reshape(
        -1, 5
    )
    look = Look(colour, supertiles, files.checked_probabilities(probabilities, len(poses)))
    cutting = bool(sheet_and_lines) or settings != Settings()
    storage.write_bytes(path, render(poses, ending, edges, settings, look, cutting))


def save_loose(
    count: int,
    path: storage.FilePath,
    *,
    edges: Edges = "curved",
    edge: float | None = None,
    gap: float | None = None,
    kerf: float = 0,
    sheet: tuple[float, float] | None = None,
    thickness: float | None = None,
    bevel: float | None = None,
    shared: bool = False,
    **sheet_and_lines: Any,
) -> tuple[Path, ...]:
    """Write `count` separate tiles to cut or print, and return the files that were written.

    They are nested on as many sheets as they need, of the width and height in `sheet`. If `shared`,
    they are cut as a patch of a tiling, which wastes only the sheet's edges. The other arguments
    are those of `save`.
    """
    ending = storage.ending(path, (*sheets.WRITERS, *meshes.WRITERS))
    limits.check(whole(count, "count", 1), limits.FIGURE, "tiles")
    printing = ending in meshes.WRITERS
    gap = 0 if gap is None and not (printing or shared) else gap
    lengths: dict[str, Any] = {"cell": edge, "gap": gap, "thickness": thickness, "bevel": bevel}
    layout: Literal["shared"] | None = "shared" if shared else None
    settings = Settings(
        kerf=kerf, sheet=sheet, layout=layout, **lengths, **_checked(sheet_and_lines)
    )
    maker, margin = _Maker(edges, settings, printing), settings.margin
    if printing:
        beds = meshes.on_beds([*maker.solids(np.array([ORIGIN]))] * count, sheet, margin)
        return write_all([*map(meshes.WRITERS[ending], beds)], path)
    spacing = margin if "margin" in sheet_and_lines else min(margin, kerf + _SPACING)
    if shared or 2 * maker.inset >= spacing:  # in a tiling they are far enough apart
        patch = maker.filling(count)
        parts = [maker.in_place(patch[: count - at]) for at in range(0, count, len(patch))]
        laid = [each for part in parts for each in on_sheets([part], sheet, margin)]
    else:
        tile = Part("a tile", (Cut(maker.shape, "cut"),))
        laid = on_sheets([tile] * count, sheet, margin, spacing)
    return write_all(sheets.WRITERS[ending](laid, settings), path)
