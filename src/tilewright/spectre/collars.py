"""Every way that a cell can be surrounded in a tiling, derived from the substitution.

A collar is a cell at the origin and then the cells that touch it, in ascending order. A ring is the
collars of those same cells. The collar of a cell fixes those of its children, and so does a ring
their rings, which makes each a finite automaton.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from tilewright.spectre.contact import glued
from tilewright.spectre.substitution import GAMMA, MYSTIC, children, supertile
from tilewright.spectre.surds import Surd, perron
from tilewright.spectre.tile import ORIGIN, Poses, Tile, as_tiles, composed, corners, relative

Collar = tuple[Tile, ...]
Ring = tuple[int, ...]
Source = tuple[int, int]
"""A member of a collar, and one of its slots."""
T = TypeVar("T", bound=Hashable)


def halves(cell: Tile) -> Poses:
    """The cell's tiles."""
    return composed(cell[1:], [ORIGIN, MYSTIC][: 1 + (cell[0] == GAMMA)])


class _Patch:
    def __init__(self, cells: Poses) -> None:
        self._cells = cells.astype(np.int64)
        first, second = corners(cells[:, 1:]), corners(composed(cells[:, 1:], MYSTIC))
        both = np.hstack([first, np.where(cells[:, :1, None] == GAMMA, second, first)])
        self._points = [{*as_tiles(points)} for points in both]
        self._at = defaultdict(list)
        for number, points in enumerate(self._points):
            for point in points:
                self._at[point].append(number)

    def collar(self, number: int) -> tuple[Collar, list[int]]:
        """The cell's collar, and which cells its members are."""
        touching = {other for point in self._points[number] for other in self._at[point]}
        members = [number, *touching - {number}]
        cells = self._cells[members]
        seen = as_tiles(np.column_stack([cells[:, 0], relative(cells[0, 1:], cells[:, 1:])]))
        order = [0, *sorted(range(1, len(seen)), key=seen.__getitem__)]
        return tuple(seen[n] for n in order), [members[n] for n in order]

    def is_surrounded(self, number: int) -> bool:
        """Is each of the cell's vertices also another's? On the rim, some are not."""
        return all(len(self._at[point]) > 1 for point in self._points[number])


def closure(seed: T, following: Callable[[T], Iterable[T]]) -> list[T]:
    found = {seed: None}
    queue = [seed]
    for each in queue:
        new = [other for other in dict.fromkeys(following(each)) if other not in found]
        found |= dict.fromkeys(new)
        queue += new
    return queue


@cache
def _offspring(collar: Collar) -> dict[int, tuple[Collar, list[Source]]]:
    """By slot of the centre: that child's collar, and where its members come from."""
    slots = children(np.array(collar))
    sources: list[Source] = [(m, slot) for m, slot in np.argwhere(slots[..., 0] >= 0).tolist()]
    patch = _Patch(slots[slots[..., 0] >= 0])
    found = ((slot, *patch.collar(n)) for n, (member, slot) in enumerate(sources) if member == 0)
    return {slot: (child, [sources[n] for n in members]) for slot, child, members in found}


class Tables(NamedTuple):
    collars: list[Collar]
    child: list[dict[int, int]]
    """By collar and slot."""
    sources: list[dict[int, list[Source]]]
    """By collar, slot, and member of that child's collar."""
    rings: list[Ring]
    parents: list[list[tuple[int, int]]]
    """By ring: each ring and slot that gives it."""
    links: list[list[list[int]]]
    """By ring, member, and member of that one's collar: the same cell in the ring, or -1."""
    frequency: list[Surd]
    """Of each ring, per tile."""


@cache
def tables() -> Tables:
    cells = supertile(3, 1)
    patch = _Patch(cells)
    inner = (n for n in range(len(cells)) if all(map(patch.is_surrounded, patch.collar(n)[1])))
    seed, members = patch.collar(next(inner))
    collars = sorted(closure(seed, lambda c: (child for child, _ in _offspring(c).values())))
    number = {collar: n for n, collar in enumerate(collars)}
    child = [{slot: number[c] for slot, (c, _) in _offspring(collar).items()} for collar in collars]
    sources = [{slot: s for slot, (_, s) in _offspring(collar).items()} for collar in collars]

    def smaller(ring: Ring) -> dict[int, Ring]:
        return {
            slot: tuple(child[ring[m]][k] for m, k in s) for slot, s in sources[ring[0]].items()
        }

    first = tuple(number[patch.collar(n)[0]] for n in members)
    rings = sorted(closure(first, lambda ring: smaller(ring).values()))
    place = {ring: n for n, ring in enumerate(rings)}
    parents: list[list[tuple[int, int]]] = [[] for _ in rings]
    for n, ring in enumerate(rings):
        for slot, other in smaller(ring).items():
            parents[place[other]].append((n, slot))
    tiles = [1 + (collars[ring[0]][0][0] == GAMMA) for ring in rings]
    frequency = perron([[parent for parent, _ in each] for each in parents], tiles)
    links = [[*_links(ring, collars)] for ring in rings]
    return Tables(collars, child, sources, rings, parents, links, frequency)


def _links(ring: Ring, collars: list[Collar]) -> Iterator[list[int]]:
    members = {cell[1:]: n for n, cell in enumerate(collars[ring[0]])}
    for pose, collar in zip(members, ring, strict=True):
        around = as_tiles(composed(pose, np.array(collars[collar])[:, 1:]))
        yield [members.get(other, -1) for other in around]


@cache
def surroundings(collar: int, half: int) -> dict[Tile, tuple[int, int]]:
    """The tiles glued to one of a collar's own, seen from it, each with its member and half."""
    cells = tables().collars[collar]
    own = halves(cells[0])[half]
    seen = ((m, as_tiles(relative(own, halves(cell)))) for m, cell in enumerate(cells))
    return {tile: (m, h) for m, tiles in seen for h, tile in enumerate(tiles) if tile in glued()}
