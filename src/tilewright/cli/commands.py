"""The table of commands, by what a person wants to do."""

import click

from tilewright import __version__
from tilewright.cli import layout

GROUPS = {
    "Start here": "serve browse.list browse.show browse.new",
    "Solve a puzzle": "solve best ask.explain disassemble pack pack.learn",
    "Count its solutions": "count ask.estimate solve.sample count.status",
    "Use saved solutions": "check.verify check.draw",
    "Design and make a puzzle": "browse.shapes boxes design deck cut cut.kerf-test",
    "Explore special families": "fractal pianofrac spectre word",
    "Work with other programs": "browse.export system completion",
}
"""Each command's name, after that of its module if that differs."""


@click.group(
    cls=layout.Menu,
    groups=GROUPS,
    epilog="For a command's arguments and flags, run: tilewright COMMAND --help",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="tilewright")
def tilewright() -> None:
    """Solve, count, draw and make tiling and packing puzzles.

    \b
    Try: tilewright solve soma
         tilewright count --box 6x10 --pieces pentominoes
         tilewright serve
    """
