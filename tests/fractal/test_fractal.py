"""Fractal jigsaws: counts made apart from Tilewright, and the formats of Faase's pipeline."""

import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tilewright as tw
from tilewright.fractal import Jigsaw
from tilewright.make import output
from tilewright.puzzle.placements import Fitter
from tilewright.runtime.control import Control

EXAMPLE = "1,1,1,2,2,2,2,2,3,4,4,4,4,7,7,10"
SOLUTION = (
    "4 on 0,4,5,9|22 on 1,2,6,7,13,14,21|22 on 3,8,15,22,30,37,44|7 on 10,11,12,19,26|"
    "7 on 16,17,23,31,39|4 on 18,24,25,33|4 on 20,28,29,35|7 on 27,32,34,40,41|"
    "22 on 36,42,43,47,48,50,51|4 on 38,45,46,49|\n"
)
NONE = (0, 0, 0)


def triple(designs):
    return designs.classes, len(designs), len(designs.where(max_solutions=1))


@pytest.mark.parametrize(
    ("side", "sizes", "dots", "kinds", "placements", "total", "free", "one_sided"),
    [
        (6, "2", True, (3, 3), 118, 0, NONE, NONE),
        (6, "3", False, (7, 10), 404, 0, NONE, NONE),
        (6, "3", True, (8, 11), 423, 0, NONE, NONE),
        (6, "4", True, (41, 70), 1726, 0, NONE, NONE),
        (6, "2,4", True, (43, 72), 1825, 0, NONE, NONE),
        (6, "2-3", False, (9, 12), 503, 0, NONE, NONE),
        (6, "2-3", True, (10, 13), 522, 14890, (2498, 128, 22), (4982, 249, 51)),
        (6, "3-4", False, (47, 79), 2111, 16, (4, 2, 0), (8, 4, 0)),
        (6, "2-4", False, (49, 81), 2210, 23576, (3945, 259, 37), (7876, 697, 173)),
        (6, "2-4", True, (50, 82), 2229, 357494, (59639, 1686, 168), (119218, 5354, 936)),
        (4, "2-3", True, (10, 13), 114, 6, (1, 1, 1), (2, 1, 0)),
        (5, "2-3", True, (10, 13), 285, 99, (19, 6, 2), (33, 7, 2)),
    ],
)
def test_reference_counts(side, sizes, dots, kinds, placements, total, free, one_sided):
    for flips, pieces, expected in zip((True, False), kinds, (free, one_sided), strict=True):
        jigsaw = Jigsaw(side, sizes, dots=dots, flips=flips)
        pool, designs = jigsaw.pool, jigsaw.puzzles()
        assert len(pool.pieces) + dots == pieces
        assert pool.placement_count + len(pool.board.optional) == placements
        assert (designs.total, triple(designs)) == (total, expected)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--max", 17], (1026, 83, 20)),
        (["--min", 16, "--max", 16], (127, 32, 14)),
        (["--max-occ", 4], (25, 9, 6)),
        (["--sup-occ", 9], (14, 7, 5)),
        (["--max-occ", 3], NONE),
    ],
)
def test_filters(flags, expected, run):
    result = run("fractal", "puzzles", "--sizes", "2-3", "--dots", "--flips", "--json", *flags)
    found = json.loads(result.out)
    counts = [puzzle["solutions"] for puzzle in found["puzzles"]]
    assert (found["classes"], len(counts), counts.count(1)) == expected
    assert ("--min 19, --max 16, --max-occ 4, --sup-occ 9" in result.err) == (expected == NONE)


def test_a_cut_piece_cannot_be_turned_over():
    assert {d.name: d.solutions for d in Jigsaw(flips=True).puzzles()}[EXAMPLE] == 5
    as_cut = {design.name: design.solutions for design in Jigsaw().puzzles()}
    hands = (EXAMPLE.replace("7,7", pair) for pair in ("7,7m", "7,7", "7m,7m"))
    assert [as_cut[name] for name in hands] == [6, 2, 2]
    assert Jigsaw(flips=True).as_cut(EXAMPLE).name in as_cut
    assert Jigsaw().puzzle(EXAMPLE.replace("7,7", "7,7m")).count().distinct == 6


def test_loose_pieces_of_a_set_with_flips_get_their_hands_from_a_solution(monkeypatch, tmp_path):
    figures = []
    monkeypatch.setattr(output, "make", lambda figure, *_: figures.append(figure))
    puzzle = Jigsaw(flips=True).puzzle("2,2,2,2,2,3,4,4,4,4,7,8,9")
    puzzle.cut(tmp_path / "p.stl")
    pieces = [tw.Piece(cells=patch.cells) for patch in figures[0].patches]
    assert puzzle.replace(pieces=pieces, flips=False).solve()


def test_names_do_not_depend_on_the_range():
    wide = Jigsaw(sizes="1-5").pool.shapes
    for sizes in ("1", "3", "2,4", "5"):
        assert Jigsaw(sizes=sizes).pool.shapes.items() < wide.items()
    assert (
        Jigsaw(sizes="1-4").pool.shapes.keys() & {"2", "51"}
        <= Jigsaw(sizes="2-4", bridged=True).pool.shapes.keys()
    )


def test_other_boards(run):
    assert [len(Jigsaw(2, board=shape).pool.cells) for shape in ("hexagon", "rhombus")] == [
        24 + 13,
        6 + 1,
    ]
    Path("drawn.txt").write_text("  ^v^v^\r\n ^v^v^v^\r\n v^v^v^v\r\n  v^v^v\r\n")
    assert Jigsaw(board="drawn.txt").puzzles().total == Jigsaw(board="hexagon").puzzles().total > 0
    assert (
        run(
            "fractal", "puzzles", "--side", 5, "--pick", Jigsaw(5).puzzles()[0].name, "-o", "p.toml"
        ).code
        == 0
    )
    assert tw.load("p.toml").count().distinct_rotations == Jigsaw(5).puzzles()[0].solutions
    assert Jigsaw(board="p.toml").puzzles().total == 99


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["1,2,99"], "unknown kind '99'"),
        (["2,2"], "4 triangles, and the board has 33"),
        ([",".join("4" * 11)], "has no solution"),
        ([EXAMPLE[2:]], "leave 3 dots"),
        ([EXAMPLE, "--depth", 3, "--gap", 1], "the most is 0.358"),
        ([EXAMPLE, "--depth", 5], "from -1 to 4"),
        ([EXAMPLE, "--size", 200, "--sheet", "100x100"], "206x185 would do"),
        ([EXAMPLE, "--bevel", 1], "only to .stl and .3mf"),
        (["--sizes", "2-x"], "not a list of sizes"),
        (["--side", 2], "at least 3"),
        (["--max-occ", 3], "--max-occ 4"),
    ],
)
def test_bad_input(words, message, run):
    result = run("fractal", "cut", *words, "-o", "j.svg")
    assert result.code == 2
    assert message in result.err
    assert not Path("j.svg").exists()


def test_the_pipeline(run):
    def stage(*words, stdin=""):
        result = run("pianofrac", *words, stdin=stdin)
        assert result.code == 0, result.err
        return result.out

    rows = stage("gen_ec", "-con", "-range=2-3", "-with_name")
    assert rows == stage("gen_ec_hc", "-with_name")
    assert "1000110001" + "0" * 42 + " 4 on 0,4,5,9\n" in rows
    kinds = Counter(int(row.split()[1]) for row in rows.splitlines())
    assert [kinds[n] for n in range(1, 11)] == [19, 69, 30, 20, 42, 72, 90, 90, 54, 36]
    raw = stage("ExactCover", "-redtries", "10", stdin=rows)
    minimal = stage("normalize", "-minimal", stdin=raw)
    assert (raw.count("\n"), minimal.count("\n")) == (14890, 2498)
    assert len(set(stage("used_pieces", "-max=17", stdin=minimal).split())) == 83
    assert stage("filter", EXAMPLE, stdin=minimal).count("\n") == 5
    assert "-max_occ >= 4" in run("pianofrac", "used_pieces", "-max_occ=3", stdin=minimal).err
    assert stage("ExactCover", stdin=stage("gen_ec", "-range=2-3")) == ""
    assert stage("ExactCover", "-num", stdin="0,1 a\n2 b\n1,2 c\n") == "a|b|\n"
    larger = stage("gen_ec", "-range=2-4", "-with_name")
    assert larger.count("\n") == 2210
    assert stage("gen_ec", "-range=5").count("\n") == Jigsaw(sizes="5").pool.placement_count
    assert " 22 on 0,4,5,11,12,19,20\n" in larger and " 13 on " not in larger


def test_saved_solutions_of_the_original(run):
    for text in (SOLUTION, "\ufeff" + SOLUTION.replace("\n", "\r\n\r\n")):
        assert run("pianofrac", "normalize", "-minimal", stdin=text).out == SOLUTION
        assert run("pianofrac", "used_pieces", stdin=text).out == "4,4,4,4,7,7,7,22,22,22\n"
    lines = run("pianofrac", "print", stdin=SOLUTION).out.splitlines()
    assert (len(lines), lines[:2]) == (18, [" " * 11 + "_", " " * 9 + "_/ \\_"])
    plain = ElementTree.fromstring(run("pianofrac", "svg", "-colour=<", stdin=SOLUTION).out)
    assert (plain.get("width"), plain.get("height"), plain[0].get("stroke")) == ("614", "575", "<")
    fitted = run("pianofrac", "svg", "-bottom", "-width=700", "-height=600", stdin=SOLUTION).out
    assert "A12.01" in fitted or "A12.00" in fitted
    for words, text in (
        (["svg", "-depth=9"], SOLUTION),
        (["print"], SOLUTION[13:]),
        (["svg", "-spcae=2"], ""),
    ):
        assert run("pianofrac", *words, stdin=text).code == 2


def test_the_time_limit_holds_while_shapes_and_placements_are_made(monkeypatch):
    stages = []

    def progress(report):
        stages.append(report.stage)
        if len(stages) == 30:
            monkeypatch.setattr(Control, "expired", True)

    with pytest.raises(tw.Undecided, match="time limit of 600 s"):
        Jigsaw(sizes="2-6").puzzles(time_limit=600, progress=progress)
    assert stages == ["making shapes"] * 30
    with pytest.raises(tw.Undecided):
        Jigsaw(sizes="2-6").as_cut("6-1")
    fitted, fits = [], Fitter._fitting
    monkeypatch.setattr(Fitter, "_fitting", lambda *given: fitted.append(1) or fits(*given))
    assert not tw.load("soma").count().complete
    assert len(fitted) == 1
