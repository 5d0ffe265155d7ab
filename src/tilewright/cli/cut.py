"""cut and kerf-test, and the flags that `fractal cut` shares."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tilewright import storage
from tilewright.cli import naming, options, stats, suggest, terminal
from tilewright.cli.layout import Sectioned
from tilewright.cli.options import Decorator, Limits, Subject
from tilewright.errors import InputError, enumerated, plural, quote

if TYPE_CHECKING:
    from tilewright.api import Made, Puzzle, Solution


def length(flag: str, about: str) -> Decorator:
    return click.option(flag, type=_Millimetres(), metavar="MM", help=about)


class _Millimetres(click.ParamType[float]):
    name = "length"

    def convert(self, value: Any, param: Any, ctx: Any) -> float:
        try:
            return float(str(value).lower().removesuffix("mm").replace(",", "."))
        except ValueError:
            self.fail(f"{quote(value)} is not a number of millimetres", param, ctx)


def _sheet(_context: Any, _parameter: Any, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    number = r"\s*(\d{1,9}(?:\.\d{1,9})?)\s*(?:mm)?\s*"
    if not (sides := re.fullmatch(f"{number}[x*\u00d7]{number}", text.lower())):
        raise InputError(
            f"{quote(text)} is not a size in millimetres such as 600x400", key="--sheet"
        )
    return float(sides[1]), float(sides[2])


def _depth(_context: Any, _parameter: Any, text: str | None) -> int | str | None:
    if text is None or (word := text.strip().lower()) == "deepest":
        return text and "deepest"
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
        raise InputError(f"{quote(text)} is not a whole number or 'deepest'", key="--depth")
    return int(word)


PEN = {
    "stroke": length("--stroke", "The lines' width.  [default: 0.1]"),
    **{
        f"{layer}_colour": click.option(
            f"--{layer}-colour",
            metavar="COLOUR",
            help=f"Colour of the {layer} layer: a CSS name or #rrggbb.  [default: {usual}]",
        )
        for layer, usual in (("cut", "red"), ("engrave", "black"), ("frame", "blue"))
    },
}
SETTINGS = {
    "cell": length("--cell", "A cell's side.  [default: 20]"),
    "size": length(
        "--size", "The frame's width, in place of --cell.  [default for a fractal: 200]"
    ),
    "gap": length(
        "--gap",
        "The real distance between pieces.  [default: the kerf plus 0.2 in place, 0.2 apart, "
        "0.3 printed]",
    ),
    "kerf": length("--kerf", "The width that the beam burns away.  [default: 0]"),
    "depth": click.option(
        "--depth",
        metavar="N",
        callback=_depth,
        shell_complete=suggest.among("deepest"),
        help="How intricate a fractal edge is: -1 to 4, or the deepest that is safe at this size.  "
        "[default: deepest for 'fractal cut', and otherwise -1]",
    ),
    "layout": click.option(
        "--layout",
        type=click.Choice(["in-place", "apart", "shared"], case_sensitive=False),
        help="Cut each piece in its place in the frame, or nested apart, or cut each shared line "
        "once.  [default: whichever suits the gap]",
    ),
    "sheet": click.option(
        "--sheet",
        metavar="WxH",
        callback=_sheet,
        help="The size of the material or the printer's bed, in mm.",
    ),
    "margin": length("--margin", "The space at the sheet's edges and between parts.  [default: 3]"),
    "frame": click.option(
        "--frame/--no-frame",
        default=None,
        help="Make a frame, tray or box, or leave it out.  [default: frame]",
    ),
    "border": length(
        "--border", "How far the frame reaches past the board.  [default: 0.6 of a cell]"
    ),
    "base": click.option("--base", is_flag=True, default=None, help="Add a base plate."),
    "labels": click.option(
        "--labels", is_flag=True, default=None, help="Engrave the pieces' names."
    ),
    "hang": length("--hang", "Add a hole of this width at the top of the frame, to hang it by."),
    **PEN,
    "thickness": length("--thickness", "The thickness of printed flat pieces.  [default: 5]"),
    "bevel": length("--bevel", "The chamfer on printed edges.  [default: 0.4]"),
    "separate": click.option(
        "--separate", is_flag=True, default=None, help="Write a mesh file for each piece."
    ),
    "assembled": click.option(
        "--assembled", is_flag=True, default=None, help="Write the meshes put together, as solved."
    ),
}


def taking(flags: dict[str, Decorator]) -> Decorator:
    return options.grouped("settings", options.given, **flags)


class Order(NamedTuple):
    """What to make, and where to write it."""

    output: str
    settings: dict[str, Any]
    solution: str | None
    as_json: bool

    def check(self, depths: range) -> None:
        """Refuse now what would be refused after a long search, on a grid with those depths."""
        from tilewright.api.making import settings_of
        from tilewright.make.blueprint import check_depth
        from tilewright.make.output import needs_solution

        needs_solution(self.output, settings := settings_of(self.settings))
        check_depth(settings.depth, depths)

    def fill(
        self,
        puzzle: "Puzzle",
        limits: Limits,
        facts: dict[str, Any],
        title: str,
        solution: "Solution | None" = None,
    ) -> None:
        """`solution` spares a search, if one is known."""
        from tilewright import draw

        picture = (
            self.solution if Path(self.solution or "").suffix.lower() in draw.ENDINGS else None
        )
        if picture:
            if Path(picture).resolve() == Path(self.output).resolve():
                raise InputError("the solution sheet and the cut file need different names")
            storage.check_writable(picture)
            if (solution := solution or puzzle.solve(**(limits | {"threads": 1}))) is None:
                raise InputError(f"there is no solution to draw: {puzzle._why_none()}")
        elif self.solution is not None:
            solution = next(puzzle.load_solutions(self.solution))
        made = puzzle.cut(self.output, solution=solution, **limits, **self.settings)
        limits["progress"].clear()
        if picture and solution:
            solution.save(picture, title=title, depth=made.depth)
        files = [*map(str, made.files), *filter(None, [picture])]
        if self.as_json:
            print(json.dumps(facts | vars(made) | {"files": files} | stats.keys()))
        else:
            print(_in_words(made, self.settings))
        terminal.note(f"Wrote {enumerated(files, 16)}.")


def _in_words(made: "Made", settings: dict[str, Any]) -> str:
    layout = {"in-place": "in place", "apart": "laid apart", "shared": "with shared lines"}
    where = f"on {plural(made.sheets, 'sheet')}"
    where = f"in {plural(len(made.files), 'file')}" if settings.get("separate") else where
    lines = [
        f"{plural(made.pieces, 'piece')} {layout[made.layout]}, {where}.",
        f"Cell {made.cell:.4g} mm, gap {made.gap:.3g} mm"
        + f", frame {made.size[0]:.1f} x {made.size[1]:.1f} mm" * settings.get("frame", True)
        + ".",
    ]
    if settings.get("depth") == "deepest":
        from tilewright.make.blueprint import THINNEST_NECK

        safe = (made.neck or 0) >= THINNEST_NECK
        which = "the deepest whose neck is safe at this size" if safe else "the least there is"
        lines.append(f"Depth {made.depth}, {which}.")
    if made.neck is not None:
        lines.append(f"The narrowest neck is {made.neck:.2f} mm.")
    return "\n".join(lines)


order = options.grouped(
    "order",
    Order,
    output=options.output(".svg, .dxf or .pdf to cut, or .stl or .3mf to print", required=True),
    settings=taking(SETTINGS),
    solution=click.option(
        "--solution",
        metavar="FILE",
        shell_complete=suggest.files,
        help="Draw the solution in this picture file, or cut the one in this saved file.",
    ),
    as_json=options.as_json,
)


@click.command(cls=Sectioned)
@naming.subject
@order
@options.search
def cut(subject: Subject, order: Order, limits: Limits) -> None:
    """Write files for a laser cutter or a 3D printer.

    A laser needs a flat puzzle. All lengths are in millimetres.
    """
    puzzle = options.with_board(subject, "cut")
    order.fill(puzzle, limits, {}, puzzle.name or Path(order.output).stem)


@click.command()
@options.output(".svg, .dxf or .pdf", required=True)
@taking(PEN)
def kerf_test(output: str, settings: dict[str, Any]) -> None:
    """Write a test card that measures a laser's beam.

    The kerf is the width that the beam burns away. Cut the card, and push its strips to one end of
    their window. A tenth of the space that is left is the value for 'tilewright cut --kerf'.
    """
    from tilewright import api

    api.kerf_test(output, **settings)
    terminal.note(f"Wrote {output}. Push the strips together: the kerf is a tenth of the space.")
