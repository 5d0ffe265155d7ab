"""deck."""

import json
import re
from typing import TYPE_CHECKING, Any

import click

from tilewright import storage
from tilewright.cli import cut, naming, options, stats, suggest, terminal
from tilewright.cli.exits import Exit
from tilewright.cli.layout import Flag, Sectioned
from tilewright.cli.options import Decorator, Limits, Subject
from tilewright.errors import InputError, plural, quote

if TYPE_CHECKING:
    from tilewright.api import Card

Span = tuple[int, int] | None


def _span(flag: str, about: str) -> Decorator:
    def read(_context: Any, _parameter: Any, text: str | None) -> Span:
        if text is None:
            return None
        if not (ends := re.fullmatch(r"\s*(\d{1,9})\s*(?:[-\u2013]\s*(\d{1,9})\s*)?", text)):
            raise InputError(f"{quote(text)} is not a number, or a range such as 2-4", key=flag)
        return int(ends[1]), int(ends[2] or ends[1])

    return click.option(flag, metavar="A-B", callback=read, help=about)


def _writable(context: click.Context, _parameter: Any, path: str | None) -> str | None:
    if path is not None and not context.resilient_parsing:  # Tab should touch no file
        storage.check_writable_or_folder(path)
    return path


@click.command(cls=Sectioned)
@naming.subject
@click.option(
    "-n",
    "number",
    cls=Flag,
    type=click.IntRange(1),
    default=24,
    metavar="N",
    help="The number of cards.  [default: 24]",
)
@options.seed(default=0)
@_span("--givens", "Put so many pieces in place.  [default: none that can be spared]")
@_span("--level", "Deal equally many cards of these levels, from 1 to 5.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=_writable,
    shell_complete=suggest.files,
    help="Write a book as .pdf or another picture, or a puzzle file for each card in a FOLDER/.",
)
@cut.length("--cell", "Print the book's boards with cells of this size, to lay the pieces on.")
@options.as_json
@options.search
def deck(
    subject: Subject,
    number: int,
    seed: int,
    givens: Span,
    level: Span,
    output: str | None,
    cell: float | None,
    as_json: bool,
    limits: Limits,
) -> Exit:
    """Make graded challenge cards, each with one solution.

    A card shows some pieces in place. For a book that goes from easy to hard, try:

    \b
    tilewright deck kanoodle -n 40 --level 1-5 -o deck.pdf
    """
    from tilewright.api.deck import check_output

    puzzle = options.with_board(subject, "deck")
    if output is not None:
        check_output(output, cell)
    elif cell is not None:
        raise InputError("--cell needs a book to write: give -o")
    cards = puzzle.deck(number, seed=seed, givens=givens, level=level, **limits)
    limits["progress"].clear()
    if as_json:
        data = {"cards": [*map(_data, cards)], "complete": cards.complete, "note": cards.note}
        print(json.dumps(data | stats.keys()))
    elif cards and output is None:
        print(cards.text(**terminal.style()))
    if cards.note:
        terminal.note(f"Made {len(cards):,} of {plural(number, 'card')}: {cards.note}.")
    if cards and output is not None:
        cards.save(output, cell=cell)
        terminal.note(f"Wrote {plural(len(cards), 'card')} to {output}.")
    return Exit.DONE if cards.complete else Exit.UNDECIDED


def _data(card: "Card") -> dict[str, Any]:
    return {
        "givens": [piece._asdict() for piece in card.givens],
        "pieces": [piece._asdict() for piece in card.pieces],
        "difficulty": card.difficulty,
        "level": card.level,
    }
