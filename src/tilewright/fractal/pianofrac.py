"""The stages of Faase's pipeline, from lines of text to lines of text. Its board has side 6."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import combinations, count
from typing import NamedTuple

from tilewright.errors import InputError, quote
from tilewright.fractal import boards
from tilewright.grids import GRIDS, Cell, Shape, sets
from tilewright.grids.base import difference, moved
from tilewright.grids.fractal import is_point

GRID = GRIDS["fractal"]
CELLS = boards.board("triangle", 6)
NUMBER = {cell: n for n, cell in enumerate(CELLS)}
TRIANGLES = GRID.size(CELLS)
_LAST_CLASSIC, _LAST_OF_FOUR = 10, 51


class Piece(NamedTuple):
    kind: str
    """Empty, in a file that was made without names."""
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} on " * bool(self.kind) + ",".join(map(str, self.cells))


Tiling = list[Piece]


def placements(sizes: Collection[int], dots: bool, named: bool) -> Iterator[str]:
    """gen_ec: a line for each way to place each kind."""
    shift = 1 in sizes  # the original meets the single triangle first
    kinds = {_form([(0, 0)]): _LAST_CLASSIC + 1, _form([(0, 2)]): 1}
    for name, cells in sets.named_set("classic", GRID) + sets.named_set("classic-4", GRID):
        kinds[_form(cells)] = int(name) + shift * (int(name) > _LAST_CLASSIC)
    fresh = count(_LAST_OF_FOUR + 1 + shift)
    kind_of = cache(
        lambda shape: kinds.get(form := _form(shape)) or kinds.setdefault(form, next(fresh))
    )
    lone = ((cell,) for cell in CELLS if dots and is_point(cell))
    for group in (lone, _trees(sizes)):
        for cells in group:
            numbers = sorted(NUMBER[cell] for cell in cells)
            digits = f"{sum(1 << n for n in numbers):0{len(CELLS)}b}"[::-1]
            yield f"{digits} {Piece(str(kind_of(GRID.normal(cells))) * named, tuple(numbers))}"


def _form(cells: Iterable[Cell]) -> Shape:
    return GRID.orientations(list(cells), True)[0]


def _trees(sizes: Collection[int]) -> Iterator[tuple[Cell, ...]]:
    """Every piece on the board once, grown from its first triangle, in constant memory."""
    largest = max(sizes)
    beside = {cell: [x for x in GRID.neighbours(cell) if x in NUMBER] for cell in CELLS}

    def grown(
        cells: tuple[Cell, ...], size: int, untried: list[Cell]
    ) -> Iterator[tuple[Cell, ...]]:
        if size in sizes:
            yield cells
        # Each point that is taken passes over those before it, which then stay out for good.
        for n, point in enumerate(untried if size < largest else ()):
            if sum(x in cells for x in beside[point]) > 1:
                continue
            free = [
                t
                for t in beside[point]
                if t > cells[0] and t not in cells and not any(x in cells for x in beside[t])
            ]
            pairs = (pair for pair in combinations(free, 2) if pair[0] not in beside[pair[1]])
            for new in [*((t,) for t in free), *(pairs if size + 2 <= largest else ())]:
                points = [x for t in new for x in beside[t] if is_point(x) and x != point]
                yield from grown((*cells, point, *new), size + len(new), untried[n + 1 :] + points)

    for first in (cell for cell in CELLS if not is_point(cell)):
        yield from grown((first,), 1, [x for x in beside[first] if is_point(x)])


@cache
def _piece(label: str) -> Piece:
    kind, _, listed = label.strip().rpartition(" on ")
    words = [word.strip() for word in listed.split(",")]
    if not all(word.isdecimal() and len(word) < 5 and int(word) < len(CELLS) for word in words):
        raise InputError(f"{quote(label)} is not a piece such as '4 on 0,4,5,9'")
    return Piece(kind.strip(), tuple(sorted(map(int, words))))


def tilings(lines: Iterable[str], named: bool = False) -> Iterator[Tiling]:
    """The solutions, each checked to cover the board."""
    everything = list(range(len(CELLS)))
    for number, line in enumerate(lines, 1):
        try:
            pieces = [_piece(label) for label in line.split("|") if label.strip()]
            if pieces and sorted([cell for piece in pieces for cell in piece.cells]) != everything:
                raise InputError(f"the pieces do not cover each of the {len(CELLS)} cells once")
            if named and not all(piece.kind.isdecimal() for piece in pieces):
                raise InputError("the pieces have no kinds; generate them with -with_name")
        except InputError as error:
            error.line = number
            raise
        if pieces:
            yield pieces


def line_of(tiling: Tiling) -> str:
    return "".join([f"{piece}|" for piece in tiling])


@cache
def _symmetries() -> list[list[int]]:
    images = ([*map(motion.apply, CELLS)] for motion in GRID.motions)
    laid = ([moved(cell, difference(CELLS[0], min(image))) for cell in image] for image in images)
    return [[NUMBER[cell] for cell in image] for image in laid if set(image) == NUMBER.keys()]


@cache
def _images(piece: Piece) -> list[tuple[int, Piece]]:
    """Under each symmetry: its cells as the digits 1 of a number, and the piece."""
    cells = (sorted(symmetry[n] for n in piece.cells) for symmetry in _symmetries())
    return [(sum(64 ** (len(CELLS) - n) for n in c), Piece(piece.kind, tuple(c))) for c in cells]


def normalize(found: Iterable[Tiling], minimal: bool) -> Iterator[str]:
    """Each solution as its least image; if `minimal`, only those that were that already."""
    for tiling in found:
        images = [sorted(image, reverse=True) for image in zip(*map(_images, tiling), strict=True)]
        keys = [sum([n * digits for n, (digits, _) in enumerate(image)]) for image in images]
        if not minimal or keys[0] == min(keys):
            yield line_of([piece for _, piece in images[keys.index(min(keys))]])


def name_of(tiling: Tiling) -> str:
    return ",".join(sorted([piece.kind for piece in tiling], key=int))


class Measures(NamedTuple):
    pieces: int
    max_occ: int
    sup_occ: int

    @staticmethod
    @cache
    def of(name: str) -> "Measures":
        counts = Counter(name.split(","))
        return Measures(counts.total(), max(counts.values()), counts.total() - len(counts))


def text_picture(tiling: Tiling) -> Iterator[str]:
    """Eighteen lines, mirrored as the original's are."""
    owner = {CELLS[n]: number for number, piece in enumerate(tiling) for n in piece.cells}
    rows = [[" "] * 32 for _ in range(18)]
    for p, q in sorted({(p - a, q - b) for p, q in CELLS for a in (0, 1) for b in (0, 1)}):
        for step, mark, across in (((1, 1), "_", 0), ((1, 0), "\\", -1), ((0, 1), "/", 1)):
            if owner.get((p, q)) != owner.get(moved((p, q), step)):
                rows[p + q + 2][2 * (q - p) + 11 + across] = mark
    return ("".join(row).rstrip() for row in rows)
