"""design, and the filters and listing that `fractal puzzles` shares."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tilewright import storage
from tilewright.cli import naming, options, stats, terminal
from tilewright.cli.exits import Exit
from tilewright.cli.layout import Flag, Section, Sectioned
from tilewright.cli.options import Limits, Subject
from tilewright.errors import InputError, plural, quote

if TYPE_CHECKING:
    from tilewright.api import Designs, Puzzle
    from tilewright.tasks.solve import UpTo

_FILTERS = {
    "min_pieces": ("--min", "At least N pieces."),
    "max_pieces": ("--max", "At most N pieces."),
    "max_copies": ("--max-occ", "At most N copies of any piece."),
    "max_duplicates": ("--sup-occ", "At most N pieces that repeat another."),
    "min_solutions": ("--min-solutions", "At least N solutions."),
    "max_solutions": ("--max-solutions", "At most N solutions."),
}
_KEEP = Section("Keep only the sets with")
_ON_A_SHEET = 60


filters = options.grouped(
    "bounds",  # for Designs.where
    lambda unique, **bounds: options.given(**bounds) | ({"max_solutions": 1} if unique else {}),
    **{
        key: click.option(
            flag, key, cls=Flag, section=_KEEP, type=click.IntRange(0), metavar="N", help=about
        )
        for key, (flag, about) in _FILTERS.items()
    },
    unique=click.option(
        "--unique", cls=Flag, section=_KEEP, is_flag=True, help="Exactly one solution."
    ),
)


def why_none(found: "Designs") -> str:
    """For when no design passes the filters."""
    if not found.reachable:
        return "No set of the pieces fills the board."
    limits = ", ".join(f"{_FILTERS[key][0]} {n}" for key, n in found.reachable._asdict().items())
    return f"None of {plural(len(found), 'puzzle')} passes. Each alone can reach: {limits}."


class Pool(NamedTuple):
    """What can be asked of a pool. All but the last take a search's limits."""

    listed: Callable[..., "Designs"]
    searched: Callable[..., "Designs"]
    is_listable: Callable[..., bool]
    pick: Callable[[str], "Puzzle"]


class Listing(NamedTuple):
    """What to do with the designs."""

    bounds: dict[str, int]
    search: bool
    seed: int | None
    number: int | None
    top: int | None
    pick: str | None
    output: str | None
    as_json: bool

    @property
    def searching(self) -> bool:
        return self.search or self.seed is not None or self.number is not None

    def run(self, pool: Pool, limits: Limits) -> Exit:
        from tilewright import draw

        if self.pick is not None:
            self._write(pool.pick(self.pick), limits)
            return Exit.DONE
        storage.check_output(self.output, draw.ENDINGS)
        if self.searching:
            found = pool.searched(self.number or 1, seed=self.seed or 0, **self.bounds, **limits)
        else:
            if limits["progress"] and not pool.is_listable(**limits):
                terminal.note("Listing every set may take very long; --search looks for a few.")
            found = pool.listed(**limits)
        self._show(options.cleared(limits, found))
        return Exit.DONE if found.complete else Exit.UNDECIDED

    def _show(self, found: "Designs") -> None:
        passed = found.where(**self.bounds)
        if self.as_json:
            print(json.dumps(_data(passed, self.top, found) | stats.keys()))
        elif passed and self.output is None:
            print(f"{'SOLUTIONS':>9}  {'DIFFICULTY':>10}  PIECES")
            for design in passed[: self.top]:
                print(
                    terminal.printable(
                        f"{design.solutions:9,}  {design.difficulty:10,.0f}  {design.name}"
                    )
                )
        if found.note:
            terminal.note(f"Found {len(found):,} of {self.number or 1:,}: {found.note}.")
        if not passed:
            return None if found.note else terminal.note(why_none(found))
        if self.output is not None:
            (shown := passed[: self.top or _ON_A_SHEET]).save(self.output)
            terminal.note(f"Wrote the hardest {len(shown):,} to {self.output}.")
        if not self.as_json:
            classes = plural(passed.classes, "distinct solution")
            terminal.note(
                f"{plural(len(passed), 'puzzle')}, with {classes} and {passed.total:,} in total."
            )
        return None

    def _write(self, puzzle: "Puzzle", limits: Limits) -> None:
        if self.bounds or self.top or self.as_json:
            raise InputError("--pick writes one puzzle, so it takes no filters, --top or --json")
        if options.cleared(limits, puzzle.solve(**limits)) is None:
            raise InputError(
                f"{quote(self.pick)} has no solution; leave out --pick to list those that do"
            )
        if self.output is None:
            print(puzzle.to_toml(), end="")
        else:
            puzzle.save(self.output)
            terminal.note(f"Wrote {self.output}.")


def _data(passed: "Designs", top: int | None, found: "Designs") -> dict[str, Any]:
    keys = ("name", "solutions", "total", "difficulty")
    puzzles = [{key: getattr(design, key) for key in keys} for design in passed[:top]]
    data: dict[str, Any] = {
        "solutions": passed.total,
        "classes": passed.classes,
        "puzzles": puzzles,
    }
    if found.note:
        return data | {"complete": found.complete, "note": found.note}
    return data | (
        {"reachable": found.reachable._asdict()} if not passed and found.reachable else {}
    )


search = click.option(
    "--search", is_flag=True, help="Look for sets that pass the filters, in place of listing all."
)
seed = options.seed(default=None)
listing = options.grouped(
    "listing",
    Listing,
    bounds=filters,
    search=search,
    seed=seed,
    number=click.option(
        "-n",
        "number",
        cls=Flag,
        type=click.IntRange(1),
        metavar="N",
        help="Search for N sets.  [default: 1]",
    ),
    top=click.option(
        "--top", cls=Flag, type=click.IntRange(1), metavar="N", help="Show only the hardest N."
    ),
    pick=click.option(
        "--pick", metavar="NAME", help="Make a puzzle file of one set, named as in the list."
    ),
    output=options.output(
        f"one solution of each set as {options.PICTURE}; or with --pick, a .toml file"
    ),
    as_json=options.as_json,
)


@click.command(cls=Sectioned)
@naming.subject
@options.up_to
@listing
@options.search
def design(subject: Subject, up_to: "UpTo", listing: Listing, limits: Limits) -> Exit:
    """Find the sets of pieces that fill a board, hardest first.

    The puzzle's pieces are the pool to choose from, as in:

    \b
    tilewright design --box 5x3 --pieces pentominoes
    """
    puzzle = options.with_board(subject, "design")
    listed, searched = (partial(ask, up_to=up_to) for ask in (puzzle.design, puzzle.find_designs))
    return listing.run(Pool(listed, searched, puzzle.is_listable, puzzle.pick), limits)
