"""The ways that a figure can lie in a tiling, without building any.

A world is a ring of supertiles of some level, with the figure's first tile at one address in its
centre. An address is a member of the ring and then a slot for each level. Invariant: every
occurrence of the figure, in any tiling, is in exactly one of its worlds, and every world occurs.
"""

from collections.abc import Iterator
from functools import cache

from tilewright.spectre.collars import surroundings, tables
from tilewright.spectre.substitution import GAMMA
from tilewright.spectre.surds import SHRINK, Surd
from tilewright.spectre.tile import Tile

Address = tuple[int, ...]
Place = tuple[Address, int, int]
"""A tile's cell, the cell's collar, and which half of it the tile is."""


@cache
def weight(ring: int, level: int) -> tuple[Surd, float]:
    """How often a world occurs, per tile."""
    exact = weight(ring, level - 1)[0] * SHRINK if level else tables().frequency[ring]
    return exact, float(exact)


class World:
    """What it knows of a tile is true whatever the figure, so figures can share a world."""

    __slots__ = ("_places", "_slot", "_smaller", "_splits", "level", "ring")

    def __init__(self, ring: int, smaller: "World | None" = None, slot: int = 0) -> None:
        self.ring, self._smaller, self._slot = ring, smaller, slot
        self.level: int = smaller.level + 1 if smaller else 0
        self._places: dict[Tile, Place] = {}
        self._splits: list[World] = []

    @staticmethod
    def all_of(tile: Tile) -> Iterator["World"]:
        found = tables()
        for ring, (collar, *_) in enumerate(found.rings):
            for half in range(1 + (found.collars[collar][0][0] == GAMMA)):
                world = World(ring)
                world._places[tile] = (0,), collar, half
                yield world

    def place(self, tile: Tile) -> Place:
        """Of a tile that this world, or one that it was split from, has taken."""
        if (known := self._places.get(tile)) is None:
            assert self._smaller
            address, collar, half = self._smaller.place(tile)
            source = tables().sources[tables().rings[self.ring][0]][self._slot][address[0]]
            known = source + address[1:], collar, half
        return known

    def split(self) -> list["World"]:
        """The worlds of the next level that this one is the centre's child in."""
        if not self._splits:
            self._splits = [World(ring, self, slot) for ring, slot in tables().parents[self.ring]]
        return self._splits

    def taking(self, tile: Tile, anchor: Tile, gluing: Tile) -> list[tuple["World", Place]]:
        """The parts of this world that have `tile`, which is glued in that way to `anchor`."""
        address, collar, half = self.place(anchor)
        if (found := surroundings(collar, half).get(gluing)) is None:
            return []
        if (beside := _step(self.ring, address, found[0])) is None:
            return [each for world in self.split() for each in world.taking(tile, anchor, gluing)]
        place = self._places[tile] = *beside, found[1]
        return [(self, place)]

    def ancestries(self, tile: Tile, level: int) -> Iterator[tuple[bool, Address, int]]:
        """Each that the tile may have: is that ancestor a Gamma, the slots down, and the half."""
        if self.level < level:
            yield from (each for world in self.split() for each in world.ancestries(tile, level))
            return
        address, _, half = self.place(tile)
        ancestor = _collars(self.ring, address)[-1 - level]
        yield tables().collars[ancestor][0][0] == GAMMA, address[-level:], half


def _collars(ring: int, address: Address) -> list[int]:
    child = tables().child
    found = [collar := tables().rings[ring][address[0]]]
    return found + [collar := child[collar][slot] for slot in address[1:]]


def _step(ring: int, address: Address, member: int) -> tuple[Address, int] | None:
    """A member of a cell's collar, and its own collar; None if it is outside the ring."""
    found = tables()
    collars, slots = _collars(ring, address), []
    depth = len(address) - 1
    while member and depth:  # up, until the two have one ancestor
        member, slot = found.sources[collars[depth - 1]][address[depth]][member]
        slots.append(slot)
        depth -= 1
    head, collar = address[: depth + 1], collars[depth]
    if member:
        if (top := found.links[ring][address[0]][member]) < 0:
            return None
        head, collar = (top,), found.rings[ring][top]
    slots.reverse()
    for slot in slots:
        collar = found.child[collar][slot]
    return (*head, *slots), collar
