"""boxes."""

import json
from typing import TYPE_CHECKING

import click

from tilewright import storage
from tilewright.cli import naming, options, stats, terminal
from tilewright.cli.exits import Exit
from tilewright.cli.layout import Flag, Sectioned
from tilewright.cli.options import Limits, Subject

if TYPE_CHECKING:
    from tilewright.api import Boxes


@click.command(cls=Sectioned)
@naming.subject_without_board
@click.option(
    "--max-cells",
    cls=Flag,
    type=click.IntRange(1),
    metavar="N",
    help="Try boxes of up to N cells.  [default: the area of all the pieces]",
)
@options.output(f"each box that is filled as {options.PICTURE}")
@options.as_json
@options.search
def boxes(
    subject: Subject, max_cells: int | None, output: str | None, as_json: bool, limits: Limits
) -> Exit:
    """Find which rectangles or boxes some pieces fill.

    The puzzle's own board is left aside, and --pieces needs none:

    \b
    tilewright boxes --pieces Y5 --max-cells 100
    """
    from tilewright import draw

    storage.check_output(output, draw.ENDINGS)
    found = options.cleared(limits, options.with_board(subject, "boxes").boxes(max_cells, **limits))
    if as_json:
        listed = [{"box": each.box, "verdict": each.verdict} for each in found]
        print(json.dumps({"boxes": listed, "complete": found.complete} | stats.keys()))
    else:
        print(_table(found) + found.summary())
    if output is not None and any(each.solution for each in found):
        found.save(output)
        terminal.note(f"Wrote {output}.")
    elif output is not None:
        terminal.note(f"There is nothing to draw in {output}.")
    return Exit.DONE if found.complete else Exit.UNDECIDED


def _table(found: "Boxes") -> str:
    rows = [("BOX", "VERDICT")] * bool(found) + [(each.name, each.verdict) for each in found]
    width = max((len(name) for name, _ in rows), default=0)
    return "".join(f"{name:{width}}  {verdict}\n" for name, verdict in rows)
