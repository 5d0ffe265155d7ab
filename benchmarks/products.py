"""Decks, a calendar's year and large jigsaws, on all cores and in this process."""

import datetime
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import tilewright as tw
from benchmarks.bench import Bench, Result, checked
from tilewright.fractal import Jigsaw

CARDS, SEEDS = 100, range(1, 6)


def _timed(run: Callable[[], int]) -> Result:
    began = time.perf_counter()
    return Result(run(), time.perf_counter() - began)


def decks(bench: Bench) -> None:
    def best(run: Callable[[], int], expected: int, what: str) -> float:
        result = bench.best(partial(_timed, run))
        assert result
        return checked(result, expected, what).seconds

    def rows() -> Iterator[list[object]]:
        kanoodle, calendar = tw.load("kanoodle"), tw.load("calendar")
        cards = best(lambda: len(kanoodle.deck(CARDS, seed=bench.seed)), CARDS, "the deck")
        whole = best(lambda: kanoodle.count().total, 371_020, "Kanoodle's count")
        yield [f"{CARDS} Kanoodle cards, and one whole count", cards, whole, cards / whole]
        year = [datetime.date(2024, 1, 1) + datetime.timedelta(days) for days in range(366)]
        together = best(lambda: calendar.count_dates().total, 24_405, "all dates")
        singly = best(lambda: sum(calendar.on(x).count().total for x in year), 24_405, "each date")
        yield ["all 366 dates, and a count of each", together, singly, together / singly]

    bench.table("Decks and dates", ["Jobs", "First", "Second", "Ratio"], rows())


def large_jigsaws(bench: Bench) -> None:
    def seconds(side: int, seed: int, limit: float) -> Result:
        began, family = time.perf_counter(), Jigsaw(side, "3-4", dots=True)
        found = family.find_puzzles(seed=seed, max_solutions=1, time_limit=limit)
        if not found:
            return Result(None, time.perf_counter() - began)
        taken = time.perf_counter() - began
        solutions = family.puzzle(found[0].name).count().distinct_rotations
        return checked(Result(solutions, taken), 1, f"a count of the jigsaw of side {side}")

    def rows() -> Iterator[list[object]]:
        for side in (9, 10, 11):
            yield [side, ", ".join(str(seconds(side, seed, 6 * bench.cap)) for seed in SEEDS)]
        for side in count(12):
            yield [side, result := seconds(side, 1, 60 * bench.cap)]
            if result.answer is None:
                return

    bench.table("Large jigsaws", ["Side", "Seconds, by seed"], rows())
