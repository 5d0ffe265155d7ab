"""Piece sets that fill a board."""

import json
from collections import Counter

import pytest
from generate import puzzle_case

import tilewright as tw


@pytest.mark.usefixtures("eager")
@pytest.mark.parametrize("threads", [1, 3])
def test_designs_are_the_solutions_sorted_by_their_pieces(threads):
    """The random puzzles' counts are ranges, so they are pools as they stand."""
    several = 0
    for seed in range(160):
        puzzle, _, solutions = puzzle_case(seed)
        designs = puzzle.design(threads=threads)
        listed = Counter(
            tuple(sorted(p.name for p in s.pieces)) for s in puzzle.solutions(up_to="none")
        )
        assert {tuple(sorted(d.pieces)): d.total for d in designs} == listed, seed
        assert designs.total == len(solutions), seed
        several += len(designs) > 1
    assert several > 20


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("grid", "box", "sizes", "flips"),
    [
        ("square", [4, 4], [3, 4], False),
        ("cube", [2, 2, 3], 4, False),
        ("hex", [3, 3], [2, 3], True),
    ],
)
def test_a_picked_design_has_the_count_that_was_listed(grid, box, sizes, flips):
    pool = tw.Puzzle({"box": box}, [{"size": sizes, "count": "any"}], grid=grid, flips=flips)
    designs = pool.design()
    assert len(designs) > 5
    for design in designs:
        counts = tw.loads(pool.pick(design.name).to_toml()).count()
        assert (counts.total, counts.distinct) == (design.total, design.solutions), design.name


def test_pentomino_subsets(run):
    found = [
        json.loads(run("design", "pentominoes-6x10", "--box", f"5x{n}", "--json").out)
        for n in (3, 4, 5)
    ]
    for n, each in zip((3, 4, 5), found, strict=True):
        loose = tw.Puzzle({"box": [5, n]}, [{"set": "pentominoes", "count": [0, 1]}]).count()
        assert (each["solutions"], each["classes"]) == (loose.total, loose.distinct)
    assert sorted(p["name"].replace(",", "") for p in found[0]["puzzles"]) == [
        "FPU", "LNV", "LPV", "LTY", "NPU", "PUV", "PUY",
    ]  # fmt: skip
    (whole,) = tw.load("pentominoes-6x10").design()
    assert (whole.total, whole.solutions) == (9356, 2339)


def test_the_ranking_repeats_and_follows_the_effort():
    pool = tw.Puzzle({"box": [6, 5]}, [{"set": "pentominoes"}])
    designs = pool.design(threads=1)
    assert list(designs) == list(pool.design(threads=4))
    assert [d.difficulty for d in designs] == sorted((d.difficulty for d in designs), reverse=True)
    unique = designs.where(max_solutions=1)
    assert unique[0].difficulty > 2 * unique[-1].difficulty
    thinned = tw.load("pentominoes-6x10").design(memory="1M")
    assert thinned[0].solutions == 2339


def test_the_command(run):
    words = "design", "pentominoes-6x10", "--box", "5x4"
    assert run(*words, "--unique", "--top", 3, "-o", "sheet.svg").code == 0
    assert run(*words, "--pick", "U, P,L,F", "-o", "mine.toml").code == 0
    assert set(tw.load("mine.toml").shapes) == set("FLPU")
    assert "--max 4" in run(*words, "--max", 3).err
    for name, message in (
        ("X,I,W,Z", "has no solution"),
        ("Q", "unknown piece"),
        ("P,P", "1 copy"),
    ):
        result = run(*words, "--pick", name)
        assert result.code == 2
        assert message in result.err
    assert run("design", "one-sided-pentominoes-9x10", "--time-limit", 0.2).code == 3


def test_a_design_past_its_memory_is_undecided(run):
    result = run("design", "--box", "6x10", "--pieces", "pentominoes:any", "--memory", "1M")
    assert (result.code, result.err[:10]) == (3, "Undecided:")
    with pytest.raises(tw.LimitError, match="filled the memory") as raised:
        tw.compose("6x10", "pentominoes:any").design(memory="1M")
    assert isinstance(raised.value, MemoryError)


@pytest.mark.parametrize(
    ("pool", "filters"),
    [
        (tw.compose("5x5", "pentominoes"), {"max_solutions": 1}),
        (tw.compose("5x5", "pentominoes", flips=False), {"min_solutions": 2}),
        (tw.compose("2x2x3", "tetracubes:any"), {"max_copies": 1}),
        (
            tw.Puzzle({"box": [3, 4]}, [{"size": [2, 3], "count": "any"}], grid="hex"),
            {"min_pieces": 5},
        ),
    ],
)
def test_a_search_finds_sets_that_the_list_has(pool, filters):
    listed = {x.name: (x.solutions, x.total) for x in pool.design().where(**filters)}
    one, three = (pool.find_designs(3, seed=2, threads=n, **filters) for n in (1, 3))
    assert [*one] == [*three] and len({x.name for x in one}) == min(3, len(listed)) > 0
    assert all(listed[x.name] == (x.solutions, x.total) for x in one)


def test_a_search_that_cannot_be_met_says_why(run):
    words = "design", "--box", "5x3", "--pieces", "pentominoes", "--search"
    code, out, err = run(*words, "-n", 9, "--json")
    assert (code, len(json.loads(out)["puzzles"])) == (0, 7)
    assert "Found 7 of 9: the pool has 7 sets, and the filters leave 7." in err
    assert "the filters leave 0" in run(*words, "--min", 4).err
    assert "contradict" in run(*words, "--min-solutions", 5, "--max-solutions", 2).err
    assert "no set of the pieces" in run("design", "--box", "3x3", "--pieces", "1x2", "-n", 1).err
    assert run(*words, "--time-limit", 0).code == 3


def test_a_jigsaw_too_large_to_list_is_searched_for(run):
    family = "--side", 8, "--sizes", "3-4", "--dots"
    code, out, err = run("fractal", "cut", *family, "--depth", -1, "--json", "-o", "large.svg")
    assert code == 0 and "too many sets to list" in err
    assert (
        run("fractal", "puzzles", *family, "--pick", json.loads(out)["name"], "-o", "p.toml").code
        == 0
    )
    assert json.loads(run("count", "p.toml", "--json").out)["distinct_rotations"] == 1
