"""Clause learning, which suits problems whose options are many to a solution but clash with few.

It cannot tell how long it will take, so it has a share of the work beside the others. Its list in
a checkpoint is its outstanding subtrees and its total. What it has learnt is not saved.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from msgspec.msgpack import decode, encode

from tilewright.cover import _portable, tuning
from tilewright.cover.matrix import Case
from tilewright.cover.search.method import Method, Slice
from tilewright.cover.search.slices import Agenda, Job, Memories, Outcome
from tilewright.cover.search.subtree import Subtree
from tilewright.runtime.checkpoint import Pages, Read
from tilewright.runtime.executor import Runner


@dataclass
class Learners(Runner[Job, Outcome]):
    case: Case
    wanted: int = 0
    shared: bool = False
    """Must a subtree that is paused have something to hand over?"""
    patience: int = 2**62
    """Work after which it pins a step of its path, so that a save or another worker gains."""
    _learners: Memories[_portable.Learner] = field(default_factory=Memories)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_formula"}

    @cached_property
    def _formula(self) -> _portable.Formula:
        return self.case.matrix.kernels.Formula(self.case.state)

    def run(self, job: Job) -> Outcome:
        (_, path, fixed), budget = job
        with self._learners.lent(lambda: self.case.matrix.kernels.Learner(self._formula)) as one:
            run = one.search(path, fixed, budget, self.wanted, self.shared, self.patience)
            return Outcome.of(job[0], run)._replace(glue=one.glue / max(1, one.conflicts))


class Learning(Method):
    name, goals, lists = "learner", ("count", "list"), ("learner",)
    _agenda: Agenda | None = None
    _glue = 0.0

    @cached_property
    def share(self) -> float:
        """By the problem's shape. The tree is at its best on short rows and large options."""
        case, entries = self.case, len(self.case.matrix.options.values)
        room = self.control.memory / tuning.LEARNING_BYTES / (2 + self.control.threads)
        if entries > min(tuning.MOST_LEARNT, room) or not case.state.is_formula():
            return 0
        if case.state.is_dense():
            return tuning.LEAST_LEARNING
        most = tuning.MOST_LEARNING
        if self.goal == "list":  # heuristics may well be quicker, and on a board they mostly are
            most = tuning.BOARD_LEARNING if self.instance.on_board else tuning.LISTING_LEARNING
        share = min((case.depth / tuning.LEARNING_DEPTH) ** 2, most)
        return share * min(1, tuning.LEARNING_CLASHES / case.clashes)

    def due(self, rivals: Sequence[Method]) -> bool:
        if not (share := self.share):
            return False
        entries, soonest = len(self.case.matrix.options.values), min(rivals, key=_EXPECTED)
        spent = sum(rival.spent for rival in rivals)
        if not soonest.streams and (soonest.spent or soonest.fraction):
            # A sweep that is going to fail expects far more than it has spent.
            share = tuning.LEAST_LEARNING * (self.found < tuning.TELLING)
            spent += soonest.expected * (self.goal == "count")
        elif (rich := max(rivals, key=_FOUND)).found >= tuning.TELLING and (
            rich.found * self.spent > self.found * rich.spent
        ):
            share = tuning.LEAST_LEARNING
        elif self._glue > tuning.GOOD_GLUE:
            share *= (tuning.GOOD_GLUE / self._glue) ** 2
        setup = tuning.FORMULA_PER_ENTRY * entries
        # On a board a sweep is likelier to win, and a shallow search may end in its first slice.
        late = self.instance.on_board or self.case.depth < tuning.LEARNING_FIRST
        head_start = 0 if late else setup
        return max(self.spent, setup) < share * (spent + head_start)

    @cached_property
    def _learners(self) -> Learners:
        control = self.control
        learners = Learners(self.case, tuning.BATCH * (self.goal == "list"))
        learners.shared = control.executor.remote or control.executor.threads > 1
        if control.executor.remote:  # the next job may go to a worker that has learnt nothing
            learners.patience = tuning.SLICE * tuning.CLUSTER_SLICES // 2
        elif control.checkpoint.store:
            learners.patience = tuning.UNSAVED_LEARNING
        return learners

    def step(self) -> Slice:
        setup = 0 if self.spent else tuning.FORMULA_PER_ENTRY * len(self.case.matrix.options.values)
        agenda = self._agenda = self._agenda or Agenda([Subtree(0)])
        if self.goal == "list" and not self.control.long:  # the first may be all that is wanted
            self._learners.wanted = min(tuning.BATCH, 1 + self.found)
        outcome = agenda.step(self._learners, self.control.executor) if agenda.subtrees else None
        self.finished = not agenda.subtrees
        if not outcome:
            return Slice(setup)
        self.found += outcome.found
        self.fraction = min(1, (self.fraction or 0) + outcome.share) or None
        self._glue, solutions = outcome.glue, outcome.solutions()
        if self.committed:  # until then any of a class will do, since the listing remembers them
            solutions = self.instance.group.least(solutions, self.case.symmetries)
        return Slice(outcome.work + setup, outcome.nodes, solutions)

    def save(self, bulky: bool) -> Pages:
        if not self._agenda:
            return {}
        position = self._agenda.subtrees, hex(self.found), int(self.spent), self.fraction
        return {"learner": [encode(position)]}

    def restore(self, read: Read) -> None:
        for page in read("learner"):
            position = decode(page, type=tuple[list[Subtree], str, int, float | None])
            subtrees, total, self.spent, self.fraction = position
            self._agenda, self.found = Agenda(subtrees), int(total, 16)

    def close(self) -> None:
        if self._agenda:
            self._agenda.close()


_EXPECTED, _FOUND = attrgetter("expected"), attrgetter("found")
