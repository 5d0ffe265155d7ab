"""Running parts on threads, a slice at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from tilewright.cover import native
from tilewright.cover.control import SLICE, Control
from tilewright.cover.matrix import Case
from tilewright.cover.parts import Part

FIRST_SLICE = 200_000  # short, so that a short search is shared out too
BATCH = 1024  # solutions held by one slice


class Outcome(NamedTuple):
    """What one slice did."""

    part: Part
    run: native.Run
    rest: Part | None

    @property
    def share(self) -> float:
        """Roughly how much of its case it covered."""
        return self.part.share - (self.rest.share if self.rest else 0)

    def solutions(self) -> Iterator[list[int]]:
        numbers = memoryview(self.run.solutions).cast("i").tolist()
        at = 0
        while at < len(numbers):
            end = at + 1 + numbers[at]
            yield sorted(numbers[at + 1 : end])
            at = end


def run_slice(
    state: native.State,
    part: Part,
    budget: int,
    wanted: int = 0,
    marked: native.Inventory | None = None,
) -> Outcome:
    """Run a part for `budget` of work, or until it has listed `wanted` solutions."""
    run = state.search(part.path, part.fixed, budget, wanted, marked)
    path = tuple(run.resume)
    return Outcome(part, run, part._replace(path=path) if path else None)


def run_cases(
    cases: Sequence[Case], control: Control, wanted: int, marked: native.Inventory | None = None
) -> Iterator[Outcome]:
    """Search the cases to their ends, lazily, listing up to `wanted` solutions a slice."""
    waiting = [Part(number) for number in reversed(range(len(cases)))]
    budget = FIRST_SLICE
    running: set[Future[Outcome]] = set()
    with ThreadPoolExecutor(control.threads, "tilewright") as pool:
        while waiting or running:
            control.check()
            if control.threads == 1 or budget == FIRST_SLICE:
                part = waiting.pop()
                outcomes = [run_slice(cases[part.case].state, part, budget, wanted, marked)]
            else:
                while waiting and len(running) < control.threads:
                    part = waiting.pop()
                    running.add(
                        pool.submit(run_slice, cases[part.case].state, part, budget, wanted, marked)
                    )
                done, running = wait(running, return_when=FIRST_COMPLETED)
                outcomes = [future.result() for future in done]
            budget = min(SLICE, budget + 1 + budget // 2)
            for outcome in outcomes:
                if outcome.rest:
                    # Spare parts stand ready, so that no thread waits for another's slice to end.
                    _put_back(outcome.rest, waiting, 2 * (control.threads - 1))
                yield outcome


def _put_back(part: Part, waiting: list[Part], enough: int) -> None:
    """Return a paused part, split until `enough` are waiting."""
    while len(waiting) + 1 < enough and (halves := part.split()):
        waiting.append(halves[0])
        part = halves[1]
    waiting.append(part)
