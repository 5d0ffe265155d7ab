"""Challenge cards."""

import json
from collections import Counter
from itertools import combinations

import pytest
from generate import puzzle_case
from pypdf import PdfReader

import tilewright as tw
from tilewright.cover import Problem
from tilewright.cover.clues import difficulty


def shapes(pieces):
    return frozenset(piece.cells for piece in pieces)


@pytest.mark.kernels
@pytest.mark.filterwarnings("ignore:straight slides")
@pytest.mark.parametrize("most", [None, 1])
def test_every_card_is_minimal_and_every_class_that_can_have_one_has_one(most):
    dealt = 0
    for seed in range(60):
        puzzle = puzzle_case(seed)[0]
        every = [set(each.pieces) for each in puzzle.solutions(up_to="none")]
        if len(every) > 150 or len({*map(shapes, every)}) < len(every):
            continue  # too many, or some differ only in their names
        every, own = [*map(shapes, every)], shapes(puzzle._model.givens)

        def unique(givens, every=every):
            return sum({*givens} <= each for each in every) == 1

        cards = puzzle.deck(200, seed=seed, givens=most and (0, most), threads=1)
        for card in cards:
            givens = shapes(card.givens)
            assert unique(givens) and givens < shapes(card.pieces), seed
            assert not any(unique(givens - {each}) for each in givens), seed
        able = sum(
            any(
                unique(some)
                for size in range(min(len(loose), 1 + (most or 99)))
                for some in combinations(loose, size)
            )
            for each in puzzle.solutions()
            for loose in [shapes(each.pieces) - own]
        )
        assert len(cards) == able, seed
        dealt += able
    assert dealt > 40


@pytest.mark.slow
def test_60_placements_of_one_pentomino_have_one_completion():
    cards = tw.load("pentominoes-6x10").deck(100, givens=1)
    assert len(cards) == 60 // 4
    assert "2,339 solutions" in cards.note


def test_a_seed_gives_the_same_graded_deck_on_any_threads():
    puzzle = tw.load("kanoodle")
    one, three = (puzzle.deck(10, seed=5, level=(1, 5), threads=n) for n in (1, 3))
    assert [*one] == [*three] != [*puzzle.deck(10, seed=6, level=(1, 5))]
    assert [card.level for card in one] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert [card.difficulty for card in one] == sorted(card.difficulty for card in one)
    assert {card.puzzle.count().total for card in one} == {1}
    assert {len(card.givens) for card in puzzle.deck(20, givens=(6, 8))} == {6}
    levels = Counter(card.level for card in puzzle.deck(12, seed=2, level=(1, 5)))
    assert sorted(levels.values()) == [2, 2, 2, 3, 3]


def test_an_answer_that_cannot_be_put_together_is_a_last_resort():
    shell = {"name": "shell", "shape": "###/###/###|###/#.#/###|###/###/###"}
    puzzle = tw.Puzzle({"box": [3, 3, 3]}, [shell, {"shape": "#"}], grid="cube")
    with pytest.warns(tw.TilewrightWarning, match="cannot put together the answer to 1 card"):
        assert len(puzzle.deck(1)) == 1


def test_difficulty_is_the_guesses_and_half_of_what_is_laid_in_vain():
    # Every item has two options or more, so the first, a, is guessed. After the wrong "a b", "c d"
    # is forced, and then g has none: two options in vain. After "a c" all is forced.
    options = ["a b", "a c", "c d", "b e", "e f", "d g", "f h", "h g d"]
    problem = Problem(options=[each.split() for each in options])
    assert problem.count() == 1
    solution, root = set(problem.solve()), problem._named.matrix.whole().state
    assert solution == {1, 3, 5, 6}
    assert difficulty(root, [], solution, lambda: None) == 1 + 2 / 2
    assert difficulty(root, [1, 5], solution, lambda: None) == 0


def test_a_shortfall_has_its_reason():
    assert "2 solutions up to symmetry" in tw.load("pentominoes-3x20").deck(5).note
    assert tw.compose("3x3", "1x2").deck().note.startswith("the puzzle has no solution: no choice")
    assert "a solution already" in tw.load("crosses-11x11").deck().note
    assert "none can have a card with 9 givens" in tw.compose("2x3", "1x2").deck(givens=9).note
    assert "no more gave a card of such a level" in tw.compose("2x4", "1x2").deck(level=5).note
    stopped = tw.load("kanoodle").deck(10_000, time_limit=0.3)
    assert 0 < len(stopped) < 10_000 and not stopped.complete


@pytest.mark.parametrize("name", ["kanoodle", "soma", "hexiamonds-6x6", "kanoodle-pyramid"])
def test_the_book_has_every_card_and_answer(name, tmp_path):
    tw.load(name).replace(name="<A & B>").deck(10).save(file := tmp_path / "deck.pdf")
    cover, *cards, answers = (page.extract_text() for page in PdfReader(file).pages)
    assert "<A & B>" in cover and "10 challenges" in cover
    assert "".join(cards).count("<A & B>") == 10
    assert answers.startswith("Answers") and {*map(str, range(1, 11))} <= {*answers.split()}


def test_cards_of_true_size():
    cards = tw.load("kanoodle").deck(1, level=1)

    def widths(scene, scale=1):
        for mark in scene.marks:
            if hasattr(mark, "scene"):
                yield from widths(mark.scene, scale * mark.scale)
            elif getattr(mark, "role", "") == "rim":
                xs = [x for x, _ in mark.contours[0].points]
                yield (max(xs) - min(xs)) * scale * 25.4 / 96

    assert [*widths(cards._book(22).pages[1])] == [pytest.approx(11 * 22)]
    with pytest.raises(tw.InputError, match="too large for A4"):
        cards._book(30)


def test_the_command(run, tmp_path):
    code, out, err = run("deck", "soma", "-n", 12, "--seed", 3, "--json", "-o", "cards/")
    cards = json.loads(out)["cards"]
    assert (code, len(cards), err) == (0, 12, "Wrote 12 cards to cards/.\n")
    assert Counter(map(tuple, cards)) == {("givens", "pieces", "difficulty", "level"): 12}
    first = tw.load(tmp_path / "cards" / "card-01.toml")
    assert (first.name, first.count().total) == ("Soma cube, card 1", 1)
    assert len(first.givens) == len(cards[0]["givens"])
    assert "from an earlier run" in run("deck", "soma", "-n", 2, "-o", "cards").err
    assert "1: level" in run("deck", "soma", "-n", 1).out
    assert run("deck", "soma", "--time-limit", 0).code == 3
    for flags, cause in [
        (["--givens", "5-2"], "the least, 5, is more than the most, 2"),
        (["--givens", "few"], "not a number"),
        (["--level", "6"], "from 1 to 5"),
        (["-o", "cards.doc"], "or in /"),
        (["-o", "cards/", "--cell", 10], "only to a book"),
        (["-o", "cards/card-01.toml/"], "not a folder"),
        (["--cell", 10], "needs a book"),
        (["-n", 10**6], "the limit"),
    ]:
        code, _, err = run("deck", "soma", *flags)
        assert code == 2 and cause in err
