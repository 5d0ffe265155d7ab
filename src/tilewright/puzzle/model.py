"""A puzzle with every drawing, set and label resolved into cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tilewright.grids import Cell, Grid, Shape
from tilewright.grids.base import moved


class Pose(NamedTuple):
    """One orientation of a piece: a normal shape, and each cell's colour or ''."""

    cells: Shape
    colours: tuple[str, ...]


def pose(grid: Grid, cells: Sequence[Cell], colours: Sequence[str]) -> Pose:
    """The cells, each with the colour beside it, in normal form."""
    offset = grid.offset_home(cells)
    ordered, tints = zip(*sorted(zip(cells, colours, strict=True)), strict=True)
    return Pose(tuple([moved(cell, offset) for cell in ordered]), tints)


class Placed(NamedTuple):
    """A piece where it lies, in the board's coordinates."""

    name: str
    cells: Shape


@dataclass(frozen=True)
class Entry:
    """A named piece, of which from `least` to `most` copies are used; None is any number."""

    name: str
    drawn: Pose
    least: int
    most: int | None
    flips: bool
    rotations: bool
    source: int
    """The number, from 0, of the [[piece]] that it comes from."""


@dataclass(frozen=True)
class Kind:
    """Entries whose copies are interchangeable."""

    entries: tuple[Entry, ...]
    poses: tuple[Pose, ...]

    @property
    def name(self) -> str:
        return self.entries[0].name

    @property
    def size(self) -> int:
        """Its number of cells."""
        return len(self.poses[0].cells)

    @property
    def least(self) -> int:
        return sum(entry.least for entry in self.entries)

    @property
    def most(self) -> int | None:
        bounds = [entry.most for entry in self.entries if entry.most is not None]
        return sum(bounds) if len(bounds) == len(self.entries) else None

    def most_within(self, cells: int) -> int:
        """The most copies that there are and that so many cells could hold."""
        room = cells // self.size
        return room if self.most is None else min(room, self.most)


@dataclass(frozen=True)
class Surface:
    """The board."""

    cells: Shape
    """Those that a piece may cover."""
    optional: frozenset[Cell]
    blocked: frozenset[Cell]
    labels: Mapping[Cell, str]
    colours: Mapping[Cell, str]

    @property
    def required(self) -> int:
        return len(self.cells) - len(self.optional)

    @cached_property
    def number(self) -> dict[Cell, int]:
        return {cell: i for i, cell in enumerate(self.cells)}


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    grid: Grid
    board: Surface
    entries: tuple[Entry, ...]
    distinguish: bool
    givens: tuple[Placed, ...]
    forbidden: tuple[tuple[Shape, Shape], ...]

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of piece, without those that have no copies."""
        found: dict[tuple[tuple[Pose, ...], str], list[Entry]] = {}
        for entry in self.entries:
            if entry.most != 0:
                cells, colours = entry.drawn
                images = self.grid.images(cells, entry.flips) if entry.rotations else [list(cells)]
                poses = tuple(sorted({pose(self.grid, image, colours) for image in images}))
                found.setdefault((poses, entry.name * self.distinguish), []).append(entry)
        return tuple(Kind(tuple(entries), poses) for (poses, _), entries in found.items())

    @cached_property
    def kind_number(self) -> dict[str, int]:
        """By entry name."""
        return {entry.name: k for k, kind in enumerate(self.kinds) for entry in kind.entries}
