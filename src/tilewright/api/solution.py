"""A solution, and saving one or many."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from tilewright import draw, limits, storage
from tilewright.errors import InputError
from tilewright.files import solution_json
from tilewright.puzzle.figures import board_figure
from tilewright.puzzle.model import Model, Placed

ENDINGS = (*draw.ENDINGS, *solution_json.ENDINGS, ".txt")
PAGE_WIDTH = 1000


@dataclass(frozen=True)
class Solution:
    """Pieces on a puzzle's board, which have passed the verifier. A Puzzle makes these."""

    pieces: tuple[Placed, ...]
    _model: Model = field(repr=False, compare=False)

    def text(self, *, colour: bool = False, width: int = PAGE_WIDTH) -> str:
        """A drawing in characters, with a terminal's colours if asked."""
        return draw.text([self._figure()], colour, width)

    def to_json(self) -> str:
        """One line: {"pieces": [{"name", "cells"}]}."""
        return json.dumps(solution_json.tiling_data(self.pieces))

    def to_svg(self, *, view: str = "all") -> str:
        """A picture. A solid's `view` is "layers", "whole", "exploded" or "all"."""
        return draw.to_svg(draw.picture(self._figure(self._model.name), view))

    def save(self, path: storage.FilePath, *, view: str = "all") -> None:
        """Write .svg, .png, .pdf, .json or .txt, by the name's ending."""
        save_solutions([self], path, view=view)

    def _figure(self, caption: str = "") -> draw.Figure:
        return board_figure(self._model, self.pieces, caption)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.to_svg()


def save_solutions(
    solutions: Iterable[Solution], path: storage.FilePath, *, view: str = "all"
) -> None:
    """Write solutions by the name's ending: a sheet of pictures, JSON Lines, or text."""
    ending = storage.ending(path, ENDINGS)
    with storage.atomic_write(path) as file:
        if ending in draw.ENDINGS:
            file.write(draw.render(_scene(solutions, view), ending))
        elif ending == ".txt":
            file.writelines(f"{solution}\n\n".encode() for solution in solutions)
        else:
            file.writelines(
                solution_json.saved_line(solution_json.tiling_data(solution.pieces))
                for solution in solutions
            )


def _scene(solutions: Iterable[Solution], view: str) -> draw.Scene:
    shown = list(islice(solutions, limits.PICTURES + 1))
    limits.check(len(shown), limits.PICTURES, "solutions or more in one picture")
    if not shown:
        raise InputError("there are no solutions to draw")
    name = shown[0]._model.name
    if len(shown) == 1:
        return draw.picture(shown[0]._figure(name), view)
    return draw.sheet([s._figure(str(n)) for n, s in enumerate(shown, 1)], name, view)
