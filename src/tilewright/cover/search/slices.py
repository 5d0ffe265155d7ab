"""Searching subtrees a slice at a time, shared out by an executor."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

from tilewright.cover import _portable, tuning
from tilewright.cover.matrix import Case
from tilewright.cover.search.subtree import Subtree
from tilewright.runtime.executor import Executor, Pool, Runner

T = TypeVar("T")

Job = tuple[Subtree, int]
"""With its budget of work."""


class Outcome(NamedTuple):
    """What one slice did."""

    subtree: Subtree
    rest: Subtree | None
    found: int
    nodes: int
    work: int
    listed: bytes
    run: _portable.Run | None = None
    """For an inventory."""
    glue: float = 0
    """From clause learning: the mean number of levels in a clause."""

    @staticmethod
    def of(subtree: Subtree, run: _portable.Run, whole: bool = False) -> "Outcome":
        rest = subtree._replace(path=tuple(resume)) if (resume := run.resume) else None
        listed, kept = (b"", run) if whole else (run.solutions, None)
        return Outcome(subtree, rest, run.count, run.nodes, run.work, listed, kept)

    @property
    def share(self) -> float:
        return self.subtree.share - (self.rest.share if self.rest else 0)

    def solutions(self) -> list[list[int]]:
        words = np.frombuffer(self.listed, np.int32)
        if len(words) and (words[:: words[0] + 1] == words[0]).all():  # all of one length
            return cast(list[list[int]], words.reshape(-1, words[0] + 1)[:, 1:].tolist())
        numbers, found, at = words.tolist(), [], 0
        while at < len(numbers):
            found.append(numbers[at + 1 : (at := at + 1 + numbers[at])])
        return found


class Memories(Generic[T]):
    """Kernels that learn as they search, each lent to one thread at a time. None is pickled."""

    def __init__(self) -> None:
        self._idle: deque[T] = deque()

    def __reduce__(self) -> Any:
        return Memories, ()

    @contextmanager
    def lent(self, make: Callable[[], T]) -> Iterator[T]:
        """The one that came back last, since the next slice mostly goes on from its last."""
        try:
            kernel = self._idle.pop()
        except IndexError:
            kernel = make()
        yield kernel
        self._idle.append(kernel)


@dataclass
class Searcher(Runner[Job, Outcome]):
    cases: Sequence[Case]
    wanted: int = 0
    """The solutions after which a slice ends; with 0 it only counts."""
    inventory: _portable.Inventory | None = None
    rated: bool = False
    """Do failure rates choose the items? The tree then depends on what was searched before."""
    _rates: Memories[_portable.Rates] = field(default_factory=Memories)

    def run(self, job: Job) -> Outcome:
        (number, path, fixed), budget = job
        case = self.cases[number]
        search = partial(case.state.search, path, fixed, budget, self.wanted, self.inventory)
        if not self.rated:
            return Outcome.of(job[0], search(), whole=bool(self.inventory))
        with self._rates.lent(partial(case.matrix.kernels.Rates, case.matrix.primary)) as rates:
            return Outcome.of(job[0], search(rates))


class Agenda:
    """The subtrees that the outcomes so far have not covered."""

    def __init__(self, subtrees: list[Subtree]) -> None:
        self._waiting, self._budget, self._spent = subtrees, tuning.TREE_FIRST_SLICE, 0
        self._pool: Pool[Job, Outcome] | None = None

    @property
    def subtrees(self) -> list[Subtree]:
        running = self._pool.running.values() if self._pool else ()
        return [*self._waiting, *(subtree for subtree, _ in running)]

    def step(self, searcher: Runner[Job, Outcome], executor: Executor) -> Outcome | None:
        """The next slice, unless none ends within a short wait."""
        remote, waiting = executor.remote, self._waiting
        # On a cluster a slice waits behind each that runs, so that no worker waits for the network.
        size = executor.threads * (1 + remote)
        shortest = tuning.SLICE if remote else tuning.TREE_FIRST_SLICE + 1  # worth handing over
        if size == 1 or self._budget < shortest:
            outcome = searcher.run((waiting.pop(), self._budget))
        else:
            pool = self._pool = self._pool or executor.pool(searcher)
            # Slices lengthen with the pool, whose scheduler is shared, and with the search, except
            # while subtrees are scarce.
            grown = 0 if len(waiting) + len(pool.running) < size else self._spent // size // 8
            longest = tuning.SLICE * (tuning.CLUSTER_SLICES if remote else 1)
            budget = min(longest, max(self._budget, shortest * size // 32, grown))
            while waiting and len(pool.running) < size:
                pool.submit((waiting.pop(), budget))
            if not (ended := next(pool.finished(), None)):
                return None
            outcome = ended[1]
        self._budget = min(tuning.SLICE, self._budget + 1 + self._budget // 2)
        self._spent += outcome.work
        if rest := outcome.rest:
            # Spare subtrees stand ready, so that nobody waits for another's slice to end.
            while len(waiting) + 1 < 2 * (size - 1) and (halves := rest.split()):
                waiting.append(halves[0])
                rest = halves[1]
            waiting.append(rest)
        return outcome

    def close(self) -> None:
        if self._pool:
            self._pool.close()
