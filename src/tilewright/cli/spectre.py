"""spectre, and its subcommands."""

import json
import re
import sys
from typing import TYPE_CHECKING, Any

import click

from tilewright import storage
from tilewright.cli import cut, options, suggest, terminal
from tilewright.cli.options import Command
from tilewright.errors import InputError, plural, quote

if TYPE_CHECKING:
    from tilewright.spectre.figure import Mode

_FILES = f"{options.PICTURE}; or .dxf, .stl, .3mf or .json"
_MAKING = {
    "edges": click.option(
        "--edges",
        type=click.Choice(["straight", "curved"], case_sensitive=False),
        help="The shape of the edges.  [default: straight, but curved for loose tiles]",
    ),
    "edge": cut.length("--edge", "An edge's length.  [default: 10]"),
    "gap": cut.length("--gap", "The real distance between tiles."),
    "kerf": cut.SETTINGS["kerf"],
    "thickness": cut.length("--thickness", "The thickness of printed tiles.  [default: 3]"),
    "bevel": cut.length("--bevel", "The chamfer on printed edges.  [default: 0.3]"),
    "sheet": cut.SETTINGS["sheet"],
    "margin": cut.SETTINGS["margin"],
    **cut.PEN,
    "shared": click.option(
        "--shared",
        is_flag=True,
        default=None,
        help="Cut the tiles in place, each shared line once.",
    ),
}
_IN_PLACE = {
    "colour": click.option(
        "--colour",
        type=click.Choice(["rotation", "metatile", "probability"], case_sensitive=False),
        help="What a picture's colours show.  [default: rotation]",
    ),
    "supertiles": click.option(
        "--supertiles",
        is_flag=True,
        default=None,
        help="Outline the supertiles that the tiles determine.",
    ),
}


def _in_place(command: Command) -> Command:
    return cut.taking(_MAKING | _IN_PLACE)(command)


@click.group()
def spectre() -> None:
    """Draw, extend and cut tilings by the Spectre monotile.

    The Spectre is one shape that tiles the plane, but never periodically. To lay tiles by hand,
    run: tilewright serve
    """


@spectre.command()
@click.argument("figure", shell_complete=suggest.files)
@click.option(
    "--mode",
    type=click.Choice(["guided", "local"], case_sensitive=False),
    default="guided",
    show_default=True,
    help="List the tiles that keep it part of a tiling of the plane (guided), or all that fit "
    "(local).",
)
@options.as_json
def offers(figure: str, mode: "Mode", as_json: bool) -> None:
    """List the tiles that can be added to a figure.

    FIGURE is a JSON file of tiles, from the playground or from 'tilewright spectre patch'.
    """
    from tilewright.spectre import Figure, load_tiles

    with storage.blame(storage.display_name(figure)):
        found = Figure(load_tiles(figure))
    listed = found.offers(mode)
    if as_json:
        data = {"locally_legal": found.locally_legal, "legal": found.legal}
        frequency = [*map(str, found.frequency)]
        print(json.dumps(data | {"offers": [x._asdict() for x in listed], "frequency": frequency}))
        return
    dead = "a dead end: its tiles fit, but no tiling has it"
    clashing = "not locally legal: two tiles overlap, or meet in the wrong way"
    verdict = "part of a tiling" if found.legal else dead if found.locally_legal else clashing
    print(f"The figure is {verdict}. It has {plural(len(listed), mode + ' offer')}.")
    for tile, probability, forced in listed:
        print(f"{json.dumps(tile):28} {probability:7.2%}{'  forced' * forced}")


def _pair(text: str, between: str, key: str) -> tuple[float, float]:
    number = r"\s*(-?\d{1,12}(?:\.\d{1,9})?)\s*"
    if not (found := re.fullmatch(number + between + number, text.lower())):
        raise InputError(f"{quote(text)} is not two numbers, such as 40{between}30", key=key)
    return float(found[1]), float(found[2])


@spectre.command()
@click.option(
    "--level", type=int, metavar="N", help="Make a supertile, by substituting N times (up to 8)."
)
@click.option(
    "--metatile",
    metavar="NAME",
    shell_complete=suggest.among(suggest.METATILES),
    help="The supertile's type, such as Gamma.  [default: Delta]",
)
@click.option("--window", metavar="WxH", help="Cover a rectangle, measured in tile edges.")
@click.option("--at", metavar="X,Y", help="The window's centre.  [default: 0,0]")
@options.seed(default=None)
@options.output(_FILES)
@_in_place
@options.as_json
def patch(
    level: int | None,
    metatile: str | None,
    window: str | None,
    at: str | None,
    seed: int | None,
    output: str | None,
    settings: dict[str, Any],
    as_json: bool,
) -> None:
    """Make a patch of a tiling.

    Give --level for a supertile, or --window for a rectangle of the endless tiling that --seed
    chooses.
    """
    from tilewright import spectre
    from tilewright.spectre.files import json_parts

    if settings and output is None:
        raise InputError(
            f"--{next(iter(settings)).replace('_', '-')} needs a file to write: give -o"
        )
    if level is not None and (window, at, seed) == (None, None, None):
        tiles = spectre.patch(level, metatile or "Delta")
    elif window is not None and (level, metatile) == (None, None):
        tiles = spectre.window(
            *_pair(window, "x", "--window"), seed or 0, _pair(at or "0,0", ",", "--at")
        )
    else:
        raise InputError("give --level (with --metatile), or --window (with --seed and --at)")
    if output is not None:
        spectre.save(tiles, output, **settings)
        terminal.note(f"Wrote {plural(len(tiles), 'tile')} to {output}.")
    if as_json:
        sys.stdout.writelines(json_parts(tiles, saved=False))
    elif output is None:
        print(f"{plural(len(tiles), 'tile')}. Add -o FILE to draw them, or --json to list them.")


@spectre.command()
@click.argument("figure", shell_complete=suggest.files)
@options.output(_FILES, required=True)
@_in_place
def export(figure: str, output: str, settings: dict[str, Any]) -> None:
    """Draw a saved figure, or write it to cut or print.

    FIGURE is a JSON file of tiles, from the playground or from 'tilewright spectre patch'.
    """
    from tilewright import spectre

    saved = spectre.load_figure(figure)
    spectre.save(saved.tiles, output, probabilities=saved.probabilities, **settings)
    terminal.note(f"Wrote {output}.")


@spectre.command()
@click.argument("count", type=int)
@options.output(".svg, .dxf or .pdf to cut, or .stl or .3mf to print", required=True)
@cut.taking(_MAKING)
def tiles(count: int, output: str, settings: dict[str, Any]) -> None:
    """Write COUNT loose tiles to cut or print."""
    from tilewright import spectre

    terminal.note(f"Wrote {', '.join(map(str, spectre.save_loose(count, output, **settings)))}.")
