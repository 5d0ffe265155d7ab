"""Boundary words: outlines on the drafter grid, a letter for each step between two nodes.

A to L go at 0, 30, ..., 330 degrees. Along an altitude, a capital is the long step between a
vertex and a centre, and a small letter the short one between a centre and the middle of a side.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tilewright import limits
from tilewright.errors import InputError, quote
from tilewright.grids.base import Cell, Shape, Vertex
from tilewright.grids.drafter import SPOKES, Drafter, is_vertex

GRID = Drafter()
DIRECTIONS = "ABCDEFGHIJKL"
STEPS: dict[str, Vertex] = dict(zip(DIRECTIONS, SPOKES, strict=True))
STEPS |= {x.lower(): (STEPS[x][0] // 2, STEPS[x][1] // 2) for x in DIRECTIONS[1::2]}
_LETTERS = {step: letter for letter, step in STEPS.items()}


class Outline(NamedTuple):
    """A closed walk along the grid's lines that never meets itself."""

    letters: str
    """As they were written, less any spaces."""
    repaired: str
    """With the long and short steps of each straight side in the grid's order."""
    start: Vertex
    """Where it begins on the grid, which is moved from the origin asked for if it must be."""
    area: int
    """In cells; negative if it goes clockwise."""


def _reduced(node: Vertex) -> Vertex:
    """The same kind of node, beside the origin."""
    return (node[0] - node[1] // 6 * 2) % 4, node[1] % 6


def _edges() -> dict[tuple[Vertex, str], tuple[str, Cell]]:
    """From each kind of node in each direction: the letter, and the cell to its left."""
    found: dict[tuple[Vertex, str], tuple[str, Cell]] = {}
    for home in GRID.homes:
        loop = GRID.polygon(home)[::-1]
        for (i, j), (a, b) in pairwise((*loop, loop[0])):
            letter = _LETTERS[a - i, b - j]
            found[_reduced((i, j)), letter.upper()] = letter, (-i, -j, home[2])
    return found


_EDGES = _edges()
_NODES = sorted({node for node, _ in _EDGES})


def walk(letters: str, start: Vertex) -> list[Vertex]:
    """Where each letter begins, and then where the last one ends."""
    steps = map(STEPS.__getitem__, letters)
    return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start))


def turned(letters: str, sign: int, turn: int) -> str:
    """With each direction d changed to sign * d + turn, counted in steps of 30 degrees."""
    new = "".join(DIRECTIONS[(sign * d + turn) % 12] for d in range(12))
    return letters.translate(str.maketrans(DIRECTIONS + DIRECTIONS.lower(), new + new.lower()))


def backwards(letters: str) -> str:
    return turned(letters, 1, 6)[::-1]


def trace(text: str, origin: Vertex = (0, 0)) -> Outline:
    """Check a word, and find where the grid lies under it."""
    letters = "".join(text.split())
    limits.check(len(letters), limits.LETTERS, "letters in the word")
    if not letters:
        raise InputError("the word has no letters")
    for number, letter in enumerate(letters):
        if letter not in STEPS:
            raise InputError(f"{_at(letters, number)} is unknown; use A to L, and b d f h j l")
    end = walk(letters, origin)[-1]
    if end != origin:
        gap = origin[0] - end[0], origin[1] - end[1]
        raise InputError(
            f"the word does not close: after {_at(letters, len(letters) - 1)} it is at {end}, "
            f"a gap of {gap} from its start"
        )
    start, repaired = _on_grid(letters, origin)
    nodes = walk(repaired, start)
    seen: set[Vertex] = set()
    for number, node in enumerate(nodes[:-1] if len(nodes) > 3 else nodes):
        if node in seen:
            where = node[0] - start[0] + origin[0], node[1] - start[1] + origin[1]
            raise InputError(
                f"the word crosses or touches itself: {_at(letters, number - 1)} returns to {where}"
            )
        seen.add(node)
    area = sum(i * b - j * a for (i, j), (a, b) in pairwise(nodes)) // 4
    limits.check(abs(area), limits.CELLS, "cells")
    return Outline(letters, repaired, start, area)


def _at(letters: str, number: int) -> str:
    return f"{quote(letters[number])} at position {number + 1}"


def _on_grid(letters: str, origin: Vertex) -> tuple[Vertex, str]:
    """The nearest start from which every side is a grid line, and the letters that it makes."""
    starts = [
        (origin[0] + i, origin[1] + j)
        for i in range(-2, 3)
        for j in range(-6, 7)
        if _reduced((origin[0] + i, origin[1] + j)) in _NODES
    ]

    def distance(a: Vertex, b: Vertex) -> int:
        return 3 * (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2

    starts.sort(key=lambda start: (distance(start, origin), distance(start, (0, 0))))
    walks: dict[Vertex, tuple[Vertex, str, int]] = {}
    for start in starts:
        if _reduced(start) not in walks:
            walks[_reduced(start)] = start, *_followed(letters, start)
            if walks[_reduced(start)][1] == letters:
                return start, letters
    start, repaired, followed = max(walks.values(), key=lambda found: found[2])
    if followed < len(letters):
        raise InputError(f"the word leaves the grid: {_at(letters, followed)} is on no grid line")
    return start, repaired


def _followed(letters: str, node: Vertex) -> tuple[str, int]:
    """The grid's letters for the word's sides, and how many of the word's they stand for."""
    repaired, followed = [], 0
    for direction, group in groupby(letters, str.upper):
        side = "".join(group)
        length = sum(2 - letter.islower() for letter in side)
        while length > 0 and (edge := _EDGES.get((_reduced(node), direction))):
            repaired.append(edge[0])
            length -= 2 - edge[0].islower()
            node = node[0] + STEPS[edge[0]][0], node[1] + STEPS[edge[0]][1]
        if length:
            return "", followed + (len(side) - 1) * (length < 0)
        followed += len(side)
    return "".join(repaired), followed


def cells_inside(outline: Outline) -> Shape:
    letters = outline.repaired if outline.area > 0 else backwards(outline.repaired)
    inside = set(_to_the_left(letters, outline.start))
    wall = set(
        zip(
            _to_the_left(letters, outline.start),
            reversed(list(_to_the_left(backwards(letters), outline.start))),
            strict=True,
        )
    )
    queue = list(inside)
    for cell in queue:
        for other in GRID.neighbours(cell):
            if other not in inside and (cell, other) not in wall:
                inside.add(other)
                queue.append(other)
    return tuple(sorted(inside))


def _to_the_left(letters: str, start: Vertex) -> Iterator[Cell]:
    for letter, (i, j) in zip(letters, walk(letters, start), strict=False):
        a, b, k = _EDGES[_reduced((i, j)), letter.upper()][1]
        yield i + a, j + b, k


def around(cells: Collection[Cell]) -> tuple[str, Vertex]:
    """The word of some cells' outline in normal form, and its start."""
    loops = (GRID.polygon(cell)[::-1] for cell in cells)
    sides = {side for loop in loops for side in pairwise((*loop, loop[0]))}
    rim = [(a, b) for a, b in sides if (b, a) not in sides]
    after = dict(rim)
    nodes = [min(after)] if after else []
    while nodes and len(nodes) <= len(after) and (len(nodes) == 1 or nodes[-1] != nodes[0]):
        nodes.append(after[nodes[-1]])
    if len(nodes) != len(rim) + 1:
        raise InputError("a word needs cells that are in one piece, with no hole")
    letters = "".join(_LETTERS[a - i, b - j] for (i, j), (a, b) in pairwise(nodes))
    limits.check(len(letters), limits.LETTERS, "letters in the word")
    shifts = [n for n in range(len(letters)) if is_vertex(*nodes[n])] or range(len(letters))
    first = least_shift(letters, shifts)
    return letters[first:] + letters[:first], nodes[first]


def least_shift(letters: str, shifts: Iterable[int]) -> int:
    """Which of the cyclic shifts comes first in ASCII order."""
    return min(shifts, key=lambda n: letters[n:] + letters[:n])
