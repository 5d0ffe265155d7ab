"""`colours` and `colour_map`: which of a piece's colours may lie on which of the board's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import eq
from typing import Self

import numpy as np

from tilewright.cover.ragged import Flags, Ints
from tilewright.puzzle.cells import colour_letter
from tilewright.puzzle.model import Kind, Model, Pose
from tilewright.puzzle.rules.base import Rule, Sieve
from tilewright.puzzle.spec import at


@dataclass(frozen=True)
class Colours(Rule):
    key = "colours"
    pairs: frozenset[tuple[str, str]] | None = None
    """A piece's colour and the board's that fit; if None, equal ones do."""

    @classmethod
    def read(cls, model: Model) -> Self | None:
        if model.spec.colour_map is None:
            return cls() if model.board.colours else None
        with at("colour_map"):
            rows = [
                (colour_letter(x), re.sub(r"[\s,]", "", y))
                for x, y in model.spec.colour_map.items()
            ]
            return cls(frozenset((over, colour_letter(x)) for over, unders in rows for x in unders))

    def describe(self) -> str:
        return "the pieces' colours must suit the board's"

    def image(
        self, model: Model, cells: Sequence[int], kinds: Sequence[int]
    ) -> Sequence[int] | None:
        colours, own = model.board.colours.get, model.board.cells
        alike = map(eq, map(colours, own), map(colours, map(own.__getitem__, cells)))
        return () if all(alike) else None

    def suits(self, over: str, under: str) -> bool:
        fits = over == under if self.pairs is None else (over, under) in self.pairs
        return fits or not (over and under)

    def sieve(self, model: Model) -> Sieve:
        overs = [*{colour for entry in model.entries for colour in entry.drawn.colours}]
        unders = [model.board.colours.get(cell, "") for cell in model.board.cells]
        table = np.array([[self.suits(over, under) for under in unders] for over in overs])

        def admits(kind: Kind, poses: Sequence[Pose], rows: Ints) -> Flags:
            suited = (table[[*map(overs.index, pose.colours)], rows].all(axis=1) for pose in poses)
            return np.asarray(reduce(np.logical_or, suited))

        return admits
