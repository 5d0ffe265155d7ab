"""A deck of challenge cards, as a book or as puzzle files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self, overload

from tilewright import api, draw, storage
from tilewright.api.solution import Solution
from tilewright.errors import InputError, plural, warn
from tilewright.puzzle.model import Placed
from tilewright.views import PAGE_WIDTH


@dataclass(frozen=True)
class Card:
    """Some pieces in place, which leave exactly one way to finish the puzzle."""

    givens: tuple[Placed, ...] = field(repr=False)
    """The pieces in place, apart from any givens of the puzzle's own."""
    pieces: tuple[Placed, ...] = field(repr=False)
    """Every piece of its solution."""
    difficulty: float
    """The guesses, and the pieces laid in vain, that a methodical person can expect."""
    level: int
    """From 1 to 5, by its difficulty."""
    _puzzle: api.Puzzle = field(repr=False, compare=False)

    @cached_property
    def puzzle(self) -> api.Puzzle:
        """The puzzle with these givens."""
        return self._puzzle.replace(givens=[*self._puzzle.givens, *self.givens])

    @property
    def solution(self) -> Solution:
        """Its one solution."""
        return Solution(self.pieces, self.puzzle._model)

    def _figure(self, caption: str = "") -> draw.Figure:
        from tilewright.views.cards import card_figure

        return card_figure(self._puzzle._model, self.givens, caption)

    def __str__(self) -> str:
        return draw.text([self._figure()], False, PAGE_WIDTH)

    def _repr_svg_(self) -> str:
        return draw.to_svg(draw.picture(self._figure(f"Level {self.level}"), "layers"))


class Deck(Sequence[Card]):
    """A sequence of `Card`s, the easiest first, from `Puzzle.deck`. A slice is a `Deck` too."""

    def __init__(
        self, cards: Sequence[Card], note: str | None = None, complete: bool = True
    ) -> None:
        self._cards = cards
        self.note = note
        """Why there are fewer cards than were asked for; None if there are not."""
        self.complete = complete
        """False if the time limit stopped it."""

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Card | Self:
        return type(self)(self._cards[index]) if isinstance(index, slice) else self._cards[index]

    def __repr__(self) -> str:
        return f"<Deck: {plural(len(self), 'card')}>"

    def text(self, *, colour: bool = False, width: int = PAGE_WIDTH) -> str:
        """The cards in characters, wrapped at `width`, and in a terminal's colours if `colour`."""
        return draw.text(self._figures(), colour, width)

    def save(self, path: storage.FilePath, *, cell: float | None = None) -> None:
        """Write a book as .pdf, or a puzzle file for each card if `path` is a folder.

        A folder that is not there yet ends in a slash. Any other picture has the book's pages side
        by side. Cards are the size of playing cards, unless `cell` gives the millimetres of a real
        piece's cell, so that the pieces can be laid on them.
        """
        check_output(path, cell)
        if not self:
            raise InputError("there are no cards to write")
        if storage.is_folder(path):
            self._write_files(Path(path))
        else:
            draw.save(self._book(cell), path)

    def _write_files(self, folder: Path) -> None:
        storage.make_folder(folder)
        names = [f"card-{n:0{len(str(len(self)))}}.toml" for n in range(1, len(self) + 1)]
        for number, (name, card) in enumerate(zip(names, self, strict=True), 1):
            title = f"{card.puzzle.name}, card {number}" if card.puzzle.name else f"Card {number}"
            about = f"Level {card.level} of 5. It has exactly one solution."
            card.puzzle.replace(name=title, description=about).save(folder / name)
        if stale := {each.name for each in folder.glob("card-*.toml")}.difference(names):
            warn(f"{folder / min(stale)} is from an earlier run, and is not one of these cards")

    def _book(self, cell: float | None) -> draw.Scene:
        from tilewright.draw.book import MM, book
        from tilewright.make.shapes import pitch
        from tilewright.views.cards import face

        puzzle = self[0]._puzzle
        model = puzzle._model
        faces = [face(model, card.givens, card.pieces, card.level) for card in self]
        notes = puzzle.replace(givens=()).describe_rules()
        layered = model.grid.axes == 3 and not model.grid.diagram
        notes += ["The layers are numbered from the bottom."] * layered
        notes += [f"Print at full size, for cells of {cell:g} mm."] if cell else []
        return book(
            puzzle.name or "Challenges", faces, notes, cell and cell * MM / pitch(model.grid)
        )

    def _figures(self) -> list[draw.Figure]:
        return [card._figure(f"{n}: level {card.level}") for n, card in enumerate(self, 1)]

    def _repr_svg_(self) -> str | None:
        return draw.to_svg(draw.sheet(self[:24]._figures())) if self else None


def check_output(path: storage.FilePath, cell: float | None) -> None:
    """Refuse now what would be refused after the cards were dealt."""
    from tilewright.make.settings import Settings

    Settings(cell=cell)
    storage.check_writable_or_folder(path)
    if storage.is_folder(path):
        if cell is not None:
            raise InputError("applies only to a book", key="cell")
    elif Path(path).suffix.lower() not in draw.ENDINGS:
        endings = ", ".join(draw.ENDINGS)
        raise InputError(f"the name must end in one of {endings}, or in /", file=str(path))
