"""Counting a calendar puzzle's solutions on every date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import msgspec
import numpy as np

from tilewright.cover.inventory import tally
from tilewright.cover.ragged import Flags, Ints
from tilewright.errors import InputError, Undecided
from tilewright.grids import Cell
from tilewright.puzzle.board import chosen
from tilewright.puzzle.dates import every_date
from tilewright.puzzle.model import Entry, Kind, Model, Pose, pose
from tilewright.puzzle.resolve import resolve
from tilewright.puzzle.rules import Colours
from tilewright.puzzle.rules.base import Rule, Sieve
from tilewright.puzzle.rules.givens import Givens
from tilewright.runtime.control import Control
from tilewright.tasks.count import count
from tilewright.tasks.prepare import prepare

_Dates = dict[str, list[frozenset[Cell]]]
"""For each date, the cells of its month, of its day and of any weekday."""


def count_dates(model: Model, control: Control) -> tuple[dict[str, int], bool]:
    """Each date's total, and whether they are complete or just lower bounds."""
    board = model.board
    cells = cache(lambda label: chosen([label], board.number, board.labels, model.grid))
    dates = {key: [*map(cells, own)] for key, own in every_date(board.labels.values()).items()}
    showing = set().union(*(each for own in dates.values() for each in own))
    if taken := showing & board.blocked:
        raise InputError(f"{board.show(min(taken))} is taken out, so not every date can show")
    single = all(len(each) == 1 for own in dates.values() for each in own)
    # Other rules may treat a cell that is taken out as the board's edge, or as no piece.
    alike = not model.rule_beyond(Colours, Givens) and len(model.grid.homes) == 1
    if single and alike and len({*map(len, dates.values())}) == 1:
        return _together(model, dates, control)
    return _one_by_one(model, dates, control)


@dataclass(frozen=True)
class _Windows(Rule):
    """Each of some pieces of one cell lies on a cell of its own list."""

    key = "date"
    places: dict[str, list[int]]

    def describe(self) -> str:
        return "a date stays showing"

    def image(
        self, model: Model, cells: Sequence[int], kinds: Sequence[int]
    ) -> Sequence[int] | None:
        return () if all(n == image for n, image in enumerate(cells)) else None

    def sieve(self, model: Model) -> Sieve:
        def admits(kind: Kind, poses: Sequence[Pose], rows: Ints) -> Flags:
            return np.isin(rows[:, 0], self.places.get(kind.name, rows[:, 0]), kind="table")

        return admits


def _together(model: Model, dates: _Dates, control: Control) -> tuple[dict[str, int], bool]:
    """One search, in which a further piece covers the month, another the day, and so on."""
    numbers = {key: [model.board.number[min(x)] for x in own] for key, own in dates.items()}
    # No piece of a file has a blank name, and a weight of its own keeps each a kind of its own.
    places = {" " * n: [*{*x}] for n, x in enumerate(zip(*numbers.values(), strict=True), 1)}
    one, heaviest = pose(model.grid, model.grid.homes, [""]), max(e.weight for e in model.entries)
    windows = (Entry(x, one, 1, 1, True, True, 0, weight=heaviest + len(x)) for x in places)
    whole = replace(
        model, entries=(*model.entries, *windows), rules=(*model.rules, _Windows(places))
    )
    try:
        prepared = prepare(whole, control)
    except Undecided:
        return dict.fromkeys(dates, 0), False
    if not prepared:
        return dict.fromkeys(dates, 0), True
    encoding, placements = prepared.encoding, prepared.encoding.placements
    firsts = placements.cells.values[placements.cells.starts[:-1]]
    labels = encoding.by_option(np.where(placements.of(places), firsts, -1), -1)
    totals, complete = tally(prepared.instance, labels, control)
    return {key: totals.get(tuple(sorted(own)), 0) for key, own in numbers.items()}, complete


def _one_by_one(model: Model, dates: _Dates, control: Control) -> tuple[dict[str, int], bool]:
    totals, spec = dict.fromkeys(dates, 0), model.spec
    given = {cell for piece in model.givens for cell in piece.cells}
    for number, (key, own) in enumerate(dates.items()):
        control.report("counting", number / len(dates), sum(totals.values()))
        if given.isdisjoint(cells := frozenset().union(*own)):
            board = msgspec.structs.replace(spec.board, blocked=[*spec.board.blocked, *cells])
            dated = resolve(msgspec.structs.replace(spec, board=board))
            counts = count(dated, control.but(progress=None), "none")
            totals[key] = counts.total
            if not counts.complete:
                return totals, False
    return totals, True
