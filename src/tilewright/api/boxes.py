"""The boxes that a set of pieces fills."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tilewright import draw, storage
from tilewright.api.solution import Solution
from tilewright.cover.explaining import Verdict
from tilewright.errors import InputError, plural
from tilewright.tasks.boxes import Finding, Sides


@dataclass(frozen=True)
class Box:
    """A rectangle or box, and whether some pieces fill it."""

    box: tuple[int, ...]
    """Its sides. They ascend, unless the same sides in another order make another puzzle."""
    verdict: Verdict
    """One of "impossible", "solvable" and "undecided"."""
    solution: Solution | None = field(repr=False)
    """A solution, if it is solvable."""

    @property
    def name(self) -> str:
        """Its sides as `--box` takes them, such as "5x10"."""
        return "x".join(map(str, self.box))


class Boxes(tuple[Box, ...]):
    """A tuple with a `Box` for each that has a possible area, the smallest first."""

    __slots__ = ()

    @classmethod
    def _of(cls, findings: Iterable[tuple[Sides, Finding]]) -> "Boxes":
        return cls(
            Box(sides, verdict, solved and Solution(solved[1], solved[0]))
            for sides, (verdict, solved) in findings
        )

    @property
    def complete(self) -> bool:
        """Whether every box was decided within the time limit."""
        return all(each.verdict != "undecided" for each in self)

    def summary(self) -> str:
        """How many are filled, and the smallest of those."""
        if not self:
            return "No box of up to that size has an area that the pieces can have."
        filled = [(each.name, each.solution) for each in self if each.solution]
        words = [f"The pieces fill {len(filled) or 'none'} of {plural(len(self), 'box', 'boxes')}."]
        for name, solution in filled[:1]:
            smallest = "smallest" if self.complete else "smallest so far"
            words.append(f"The {smallest} is {name}, with {plural(len(solution.pieces), 'piece')}.")
        if left := sum(each.verdict == "undecided" for each in self):
            words.append(f"The time limit left {left:,} undecided.")
        return " ".join(words)

    def save(self, path: storage.FilePath) -> None:
        """Write a picture of each box that is filled, as .svg, .png, .pdf, .tex or .tikz."""
        draw.save(self._scene(), path)

    def _scene(self) -> draw.Scene:
        if not (figures := [x.solution._figure(x.name) for x in self if x.solution]):
            raise InputError("there is no filled box to draw")
        return draw.sheet(figures)

    def _repr_svg_(self) -> str | None:
        return draw.to_svg(self._scene()) if any(each.solution for each in self) else None
