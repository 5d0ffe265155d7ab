"""fractal, and its subcommands."""

import functools
from typing import TYPE_CHECKING, Any

import click

from tilewright.cli import cut as cutting
from tilewright.cli import design, options, suggest, terminal
from tilewright.cli.exits import Exit
from tilewright.cli.layout import Flag, Section, Sectioned
from tilewright.cli.options import Command, Limits
from tilewright.errors import InputError, Undecided, plural, quote

if TYPE_CHECKING:
    from tilewright.api import Design, Puzzle
    from tilewright.fractal import Jigsaw


@click.group()
def fractal() -> None:
    """Design and cut fractal jigsaws.

    Try: tilewright fractal cut -o jigsaw.svg
    """


_flag = functools.partial(click.option, cls=Flag, section=Section("The board and the pieces"))


def family(command: Command) -> Command:
    """Give the command `jigsaw` and `flips`."""

    @_flag(
        "--board",
        default="triangle",
        metavar="SHAPE",
        shell_complete=suggest.among("triangle hexagon rhombus", or_files=True),
        help="triangle, hexagon, rhombus, or a file with a drawing.  [default: triangle]",
    )
    @_flag(
        "--side",
        type=int,
        metavar="N",
        help="The board's side, in triangles.  [default: 6 for a triangle, 2 for a hexagon, "
        "4 for a rhombus]",
    )
    @_flag(
        "--sizes",
        metavar="LIST",
        help="How many triangles a piece may have, such as 2-3,5.  [default: 2-3, with --dots]",
    )
    @_flag(
        "--dots/--no-dots",
        default=None,
        help="Let the points where triangles join stay unused, as small holes.",
    )
    @_flag("--flips", is_flag=True, help="Count as if pieces could be turned over.")
    @_flag("--bridged", is_flag=True, help="Let a piece's triangles share sides.")
    @functools.wraps(command)
    def built(**others: Any) -> Any:
        from tilewright.fractal import Jigsaw

        keys = ("board", "side", "sizes", "dots", "flips", "bridged")
        return command(jigsaw=Jigsaw(**{key: others.pop(key) for key in keys}), **others)

    return built


@fractal.command(cls=Sectioned)
@family
@design.listing
@options.search
def puzzles(jigsaw: "Jigsaw", listing: design.Listing, limits: Limits) -> Exit:
    """List the sets of pieces that fill the board, hardest first."""
    pool = design.Pool(jigsaw.puzzles, jigsaw.find_puzzles, jigsaw.is_listable, jigsaw.puzzle)
    return listing.run(pool, limits)


@fractal.command(cls=Sectioned)
@click.argument("name", required=False)
@family
@design.filters
@design.search
@design.seed
@cutting.order
@options.search
def cut(
    name: str | None,
    jigsaw: "Jigsaw",
    bounds: dict[str, int],
    search: bool,
    seed: int | None,
    order: cutting.Order,
    limits: Limits,
) -> None:
    """Write a jigsaw's files for a laser cutter or a 3D printer.

    NAME is a set of pieces from 'tilewright fractal puzzles'. Without it, this picks the hardest of
    the sets that have the fewest solutions. If they are too many to list, it searches for a set
    with one solution.
    """
    from tilewright.grids.curve import DEPTHS

    order = order._replace(settings={"depth": "deepest"} | order.settings)
    order.check(DEPTHS)
    if name is not None and (bounds or search or seed is not None):
        raise InputError("give a name, or filters or a search to choose one by, but not both")
    chosen = None if name is not None else _chosen(jigsaw, bounds, search, seed, limits)
    solution, complete = None, True
    if chosen and not jigsaw.flips:
        puzzle, solutions = jigsaw.puzzle(chosen.name), chosen.solutions
        solution = puzzle.verify(chosen._example())
    else:
        puzzle = _as_cut(jigsaw, chosen.name if chosen else name or "", limits)
        counts = options.cleared(limits, puzzle.count(**limits))
        solutions, complete = counts.distinct_rotations or 1, counts.complete
    if not order.as_json:
        print(
            puzzle.name, "has" if complete else "has at least", f"{plural(solutions, 'solution')}."
        )
    facts = {"name": puzzle.name, "solutions": solutions, "complete": complete}
    order.fill(puzzle, limits, facts, f"Fractal jigsaw {puzzle.name}", solution)


def _chosen(
    jigsaw: "Jigsaw", bounds: dict[str, int], search: bool, seed: int | None, limits: Limits
) -> "Design":
    if not (search or seed is not None) and jigsaw.is_listable(**limits):
        found = options.cleared(limits, jigsaw.puzzles(**limits))
        if not (passed := found.where(**bounds)):
            raise InputError(design.why_none(found))
        return min(passed, key=lambda each: each.solutions)
    if not bounds.keys() & {"min_solutions", "max_solutions"}:
        bounds = bounds | {"max_solutions": 1}
    if not (search or seed is not None):
        terminal.note("There are too many sets to list, so this searches; --seed gives others.")
    filters: dict[str, Any] = bounds
    found = options.cleared(limits, jigsaw.find_puzzles(seed=seed or 0, **filters, **limits))
    if not found.complete:
        raise Undecided(limits["time_limit"] or 0)
    if not found:
        raise InputError(f"no set was found: {found.note}")
    return found[0]


def _as_cut(jigsaw: "Jigsaw", name: str, limits: Limits) -> "Puzzle":
    if (puzzle := jigsaw.as_cut(name, **limits)) is None:
        raise InputError(
            f"{quote(name, 200)} has no solution here; 'fractal puzzles' lists those that do. "
            "For one of Faase's names, add --flips"
        )
    return puzzle


@fractal.command(cls=Sectioned)
@options.output(options.PICTURE, required=True)
def curve(output: str) -> None:
    """Draw the fractal edge at each of its first depths."""
    from tilewright.fractal import save_curve

    save_curve(output)
    terminal.note(f"Wrote {output}.")
