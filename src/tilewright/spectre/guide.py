"""What a legal figure's worlds say together: its offers, its frequency and its metatiles."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.cover.ragged import Flags
from tilewright.spectre.collars import surroundings, tables
from tilewright.spectre.substitution import GAMMA
from tilewright.spectre.surds import Surd, total
from tilewright.spectre.tile import Poses, Tile, as_tiles, composed
from tilewright.spectre.worlds import World, weight


class Step(NamedTuple):
    """A tile, and how it is glued to an earlier one."""

    tile: Tile
    anchor: Tile
    gluing: Tile


@cache
def legal_gluings() -> tuple[Poses, Flags]:
    """The gluings that occur, and by state whether each is there. A state is 2 * collar + half."""
    around = [
        surroundings(state // 2, state % 2) if not state % 2 or collar[0][0] == GAMMA else {}
        for state in range(2 * len(tables().collars))
        for collar in [tables().collars[state // 2]]
    ]
    gluings = sorted({gluing for each in around for gluing in each})
    return np.array(gluings), np.array([[gluing in each for gluing in gluings] for each in around])


class Guide(NamedTuple):
    tiles: tuple[Tile, ...]
    worlds: list[World]
    states: NDArray[np.uint8]
    """By world and tile."""

    @staticmethod
    def of(tile: Tile) -> "Guide":
        worlds = list(World.all_of(tile))
        places = (world.place(tile) for world in worlds)
        return Guide((tile,), worlds, np.array([[2 * c + half] for _, c, half in places], np.uint8))

    def extended(self, steps: Iterable[Step]) -> "Guide":
        """With as many of the steps as leave some world."""
        tiles, rows = list(self.tiles), [bytearray(row) for row in self.states]
        worlds = self.worlds
        for step in steps:
            kept, longer = [], []
            for world, row in zip(worlds, rows, strict=True):
                parts = world.taking(*step)
                kept += parts
                longer += [row] if len(parts) == 1 else [row.copy() for _ in parts]
            if not kept:
                break
            for row, (_, (_, collar, half)) in zip(longer, kept, strict=True):
                row.append(2 * collar + half)
            tiles.append(step.tile)
            worlds, rows = [world for world, _ in kept], longer
        return Guide(
            tuple(tiles), worlds, np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
        )

    def frequency(self, among: Sequence[int] | None = None) -> Surd:
        """Occurrences per tile, of all the worlds or of some."""
        worlds = self.worlds if among is None else [self.worlds[n] for n in among]
        kinds = Counter((world.ring, world.level) for world in worlds)
        return total(
            Surd(n * x.p, n * x.q) for kind, n in kinds.items() for x in [weight(*kind)[0]]
        )

    def endorsed(self) -> tuple[list[Tile], Flags]:
        """The tiles that some world has beside the figure, and for each the worlds that do."""
        gluings, has = legal_gluings()
        occurs = np.zeros((len(self.tiles), len(has)), np.bool_)
        occurs[np.arange(len(self.tiles)), self.states] = True
        anchors, ways = np.nonzero(occurs.astype(np.float32) @ has.astype(np.float32))
        beside = as_tiles(composed(np.array(self.tiles)[anchors], gluings[ways]))
        first = dict(zip(beside, range(len(beside)), strict=True))
        tiles = sorted(first.keys() - set(self.tiles))
        kept = [first[tile] for tile in tiles]
        return tiles, has[self.states[:, anchors[kept]], ways[kept]].T

    def shares(self, endorsing: Flags) -> list[float]:
        weights = np.array([weight(world.ring, world.level)[1] for world in self.worlds])
        found: list[float] = np.where(
            endorsing.all(axis=1), 1, endorsing @ weights / weights.sum()
        ).tolist()
        return found

    def metatiles(self) -> dict[Tile, int]:
        """Of the tiles on which all the worlds agree."""
        types = np.array([collar[0][0] for collar in tables().collars])[self.states // 2]
        agreed = np.flatnonzero((types == types[0]).all(axis=0)).tolist()
        return {self.tiles[n]: int(types[0, n]) for n in agreed}
