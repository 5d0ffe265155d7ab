"""The jobs that make other puzzles of one: cards, boxes and dates."""

import datetime

from msgspec.structs import replace

from tilewright import draw
from tilewright.errors import InputError
from tilewright.puzzle.dates import date_labels
from tilewright.runtime.control import Control
from tilewright.tasks import deck
from tilewright.views.figures import board_figure
from tilewright.web.asked import Search, finished
from tilewright.web.downloads import send_file
from tilewright.web.searches import limits_for
from tilewright.web.workers import Send

_BOOK = 40  # cards
_MOST_DRAWN = 60  # boxes


class Deal(Search):
    level: int = 1


class Boxes(Search):
    max_cells: int | None = None


class Dates(Search):
    date: datetime.date | None = None
    """The one whose cells are taken out of the puzzle."""


def card(asked: Deal, send: Send) -> None:
    """One of that level, or else of the nearest that is found. `start` is the seed."""
    if asked.level not in deck.LEVELS:
        raise InputError("must be from 1 to 5", key="level")
    request = deck.Request(1, asked.start, None, range(asked.level, asked.level + 1), nearest=True)
    control = Control(**limits_for(send, asked.seconds))
    dealt = deck.deal(finished(asked.puzzle)._model, request, control)
    if not dealt.challenges:
        raise InputError(f"no card was dealt: {dealt.shortfall}")
    send({"givens": dealt.challenges[0].givens, "level": dealt.challenges[0].level})


def book(asked: Search, send: Send) -> None:
    limits = limits_for(send, asked.seconds)
    cards = finished(asked.puzzle).deck(_BOOK, seed=max(asked.start, 0), level=(1, 5), **limits)
    if not cards:
        raise InputError(f"no card was dealt: {cards.note}")
    if cards.note:
        send({"note": f"the book has {len(cards)} of {_BOOK} cards: {cards.note}"})
    send_file(cards.save, ".pdf", send)


def boxes(asked: Boxes, send: Send) -> None:
    found = finished(asked.puzzle).boxes(asked.max_cells, **limits_for(send, asked.seconds))
    send({"words": found.summary()})
    for box, solution in [(each.box, each.solution) for each in found if each.solution][
        :_MOST_DRAWN
    ]:
        picture = draw.picture(board_figure(solution._model, solution.pieces), "whole")
        send({"box": box, "picture": draw.to_svg(picture)})


def dates(asked: Dates, send: Send) -> None:
    puzzle = finished(asked.puzzle)
    if asked.date:
        showing = date_labels(asked.date, puzzle._model.board.labels.values())
        blocked = [each for each in puzzle.board.blocked if each not in showing]
        puzzle = puzzle.replace(board=replace(puzzle.board, blocked=blocked))
    found = puzzle.count_dates(**limits_for(send, asked.seconds))
    send({"words": found.summary(), "picture": found.to_svg()})
