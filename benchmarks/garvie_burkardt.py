"""The test problems of Marcus Garvie and John Burkardt, named by paper and figure.

The papers are A: Contributions to Discrete Mathematics 15(2), 2020; C: Algorithms 15(5), 164,
2022; D: Journal of Computational Science 93, 2026. The problems are those of their example
programs. The counts were found by dynamic programming over the cells, apart from Tilewright.
"""

from collections.abc import Callable, Sequence
from itertools import product

import tilewright as tw

Cells = list[tuple[int, int]]

L3, L4, I4, O4, T4 = "##/#.", "###/#..", "####", "##/##", "###/.#."
P, X, SLAB = "##/##/#.", ".#./###/.#.", "###/###"
O8 = (
    "###/###/#../#.. ####./##.## #.../#.../#.#./#### ####/#.##/...# #..../#..../#..../##### "
    "#../##./##./### #####/.#.../.##.. #.#/###/#../##."
)
O10_ONCE = "####/#..#/#..# ##/#./##/.#/## ##./.##/.##/##. ###/.#./###/.#."
O10_TWICE = "#./##/##/##/.# ####/#### ######## ####/.##./.##. .##/..#/###/#.# ####/#.../##../#..."
# Each row's first column and length.
R4_TOP = [(17, 1), (16, 2), (15, 4), (14, 6), (13, 7), (12, 9), (11, 10), (10, 12), (9, 14)]
R4_TOP += [(8, 15), (7, 17), (6, 18), (5, 20), (4, 22), (3, 23), (2, 25), (1, 26), (0, 28), (0, 29)]
R5_TOP = (
    "..........#/.........###/........#####/.......###.###/......###...###/.....#####.#####/"
    "....###.#.#.#.###/...###...###...###/..#####.#####.#####/.###.#.###.###.#.###/"
    "###...###...###...###"
)
R10_TOP = ".....###/.....###/....#####/...###.###/..####.####/#####...#####/#####...#####"


def box(width: int, height: int, without: Callable[[int, int], bool] | None = None) -> Cells:
    cells = product(range(width), range(height))
    return [cell for cell in cells if not (without and without(*cell))]


def diamond(radius: int, hollow: bool = False) -> Cells:
    side = range(-radius, radius + 1)
    return [(x, y) for x, y in product(side, side) if hollow <= abs(x) + abs(y) <= radius]


def mirrored(top: str) -> Cells:
    """A drawing, continued by its reflection in its last row."""
    rows = top.split("/")
    rows += rows[-2::-1]
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


def r4() -> Cells:
    top = [(x, y) for y, (first, length) in enumerate(R4_TOP) for x in range(first, first + length)]
    return top + [(28 - x, 37 - y) for x, y in top]


def pieces(*stock: tuple[int, str]) -> list[tw.Piece]:
    return [tw.Piece(shape=shape, count=n) for n, shapes in stock for shape in shapes.split()]


def pentominoes(count: int, only: str | None = None) -> list[tw.Piece]:
    return [tw.Piece(set="pentominoes", only=only, count=count)]


def puzzle(cells: Cells, stock: Sequence[tw.Piece]) -> tw.Puzzle:
    return tw.Puzzle(tw.Board(cells=cells), stock)


def counted() -> dict[str, tuple[tw.Puzzle, int]]:
    """The small and medium problems, each with its number of tilings."""

    def crenellated(x: int, y: int) -> bool:
        return (x, y) == (6, 6) or (bool({x, y} & {0, 12}) and (x + y) % 2 == 0)

    problems = {
        "Reid": (box(3, 3, lambda x, y: x == y == 0), pieces((4, "##")), 4),
        "2x4": (box(4, 2), pieces((1, "# ### ..#/###")), 4),
        "4x5": (
            box(5, 4, lambda x, y: y == 2 and x in (2, 3)),
            pieces((2, P), (1, O4), (1, L4)),
            4,
        ),
        "A 9a": (box(5, 18), pieces((30, L3)), 1_168_512),
        "A 9b": (box(10, 6), pentominoes(1), 9_356),
        "pentominoes 8x8": (box(8, 8, lambda x, y: {x, y} <= {3, 4}), pentominoes(1), 520),
        "octominoes 8x8": (box(8, 8), pieces((1, O8)), 8),
        "C 2": (box(9, 9, lambda x, y: x == y == 0), pieces((20, L4)), 1_709_594),
        "C 4": (r4(), pieces((144, L4)), 1),
        "C 5": (mirrored(R5_TOP), pieces((56, L3)), 16),
        "C 6": (diamond(6, hollow=True), pieces((28, L3)), 731_092),
        "C 7": (box(18, 16), pieces((48, "#./##/##/#.")), 217_266),
        "C 8": (box(13, 13, crenellated), pieces((33, L3), (9, X)), 418_440),
        "C 10": (
            mirrored(R10_TOP),
            pieces((26, "##"), (3, P), (1, X), (1, ".#.#/####/.#.#")),
            105_344,
        ),
        "C 11": (box(16, 8), pieces((1, O10_ONCE), (2, O10_TWICE)), 96),
        "C 13": (box(8, 8), pieces((5, I4), (7, O4), (1, SLAB), (2, P)), 157_288),
    }
    return {name: (puzzle(cells, stock), n) for name, (cells, stock, n) in problems.items()}


def larger() -> dict[str, tw.Puzzle]:
    """The problems for which one tiling is wanted."""
    comb = ".#.#.#./#######/.#.###./....###/.....#."
    problems = {
        "A 10a": (box(24, 16, lambda x, y: x >= 8 and y < 8), pieces((4, O8))),
        "A 10b": (
            box(11, 11, lambda x, y: {x, y} <= {3, 4, 6, 7}),
            pentominoes(1, "VWX") + pentominoes(2, "FILNPTUYZ"),
        ),
        "A 11": (box(60, 60), pieces((600, ".#./##./###"))),
        "A 12": (box(40, 30), pentominoes(20)),
        "18x30": (box(30, 18), pentominoes(9)),
        "C 3": (box(24, 18), pieces((72, "#../###/##."))),
        "C 9": (diamond(9), pieces((34, T4), (5, "#.#/###/..#"), (3, X))),
        "C 12": (
            box(11, 11, lambda x, y: {x, y} <= {0, 10} or x == y == 5),
            pieces((25, I4), (1, "###"), (1, L3), (2, P)),
        ),
        "C 14": (box(64, 60), pentominoes(384, "VL")),
        "D 1": (box(120, 120), pieces((3600, L4))),
        "D 2": (box(98, 98), pieces((750, I4), (1051, O4), (150, SLAB), (300, P))),
        "D 3": (
            box(40, 40),
            pieces((216, "##"), (76, O4), (76, T4), (40, ".#./.##/##."), (20, comb)),
        ),
    }
    return {name: puzzle(cells, stock) for name, (cells, stock) in problems.items()}
