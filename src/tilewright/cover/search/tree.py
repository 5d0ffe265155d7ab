"""Depth-first search of a case's whole tree, planned and run only as far as it is asked.

In a checkpoint, "plan" is its cases, so that going on does not depend on planning alike again.
"tree" is its outstanding subtrees, with the total of just those nodes that they no longer cover.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np
from msgspec.msgpack import decode, encode

from tilewright.cover import tuning
from tilewright.cover.group import Group
from tilewright.cover.matrix import Case
from tilewright.cover.presolve import without_implied
from tilewright.cover.search.breaking import break_symmetry, planning_work
from tilewright.cover.search.forecast import Forecast
from tilewright.cover.search.method import Method, Slice
from tilewright.cover.search.probing import Size, size_up
from tilewright.cover.search.ranking import Ranking
from tilewright.cover.search.rating import rates_pay
from tilewright.cover.search.slices import Agenda, Outcome, Searcher
from tilewright.cover.search.subtree import Subtree
from tilewright.runtime.checkpoint import Pages, Read
from tilewright.runtime.executor import Executor


class Tree(Method):
    name, lists, sized = "tree", ("plan", "tree"), False
    _size: Size | None = None
    _agenda: Agenda | None = None
    _plan_saved = False
    _rated_at = 0.0  # the budget of the last trial of failure rates
    _forecast_at = 0.0  # its work at the last forecast

    @cached_property
    def _shortened(self) -> Case:
        with self.control.stats.timing("presolve"):
            matrix = without_implied(self.case, self.control)
        return self.case if matrix is self.case.matrix else replace(self.case, matrix=matrix)

    def size(self) -> Size:
        if not self._size:
            shortened = self._shortened
            with self.control.stats.timing("planning"):
                self._size = size_up(shortened, self.control)
            self.sized, self.planning = True, planning_work(self.case, self._size)
        return self._size

    @cached_property
    def _symmetric(self) -> tuple[Case, Group]:
        """With the symmetries that it was given or, in a count that has none, those it finds."""
        case, group = self.case, self.instance.group
        if self.goal != "count" or self.instance.on_board or len(group.members) > 1:
            return case, group
        # Where options clash with few, a probe says little, and clause learning mostly wins.
        sparse = case.clashes <= tuning.FEW_CLASHES and not case.state.is_dense()
        if sparse or (work := self.size().work) < tuning.WORTH_SEEKING:
            return case, group
        from tilewright.cover.search.automorphisms import automorphisms

        with self.control.stats.timing("planning"):
            group = automorphisms(case, tuning.SEEKING_SHARE * work)
        if (order := len(group.members)) > 1:
            self.control.stats.presolve["symmetries"] = order
        return replace(case, symmetries=group.members), group

    @property
    def expected(self) -> float:
        """By a probe, until that proves too hopeful."""
        if not self._size:
            left = self._probing
        elif (left := self._hoped - self.spent) < 0:
            left = self.spent * (1 / max(self.fraction or 0, 0.01) - 1)
        executor = self.control.executor
        executor.refresh()
        left /= executor.threads if executor.remote else 1
        return left * tuning.SAMPLING_COST if self.goal == "sample" else left

    @property
    def _hoped(self) -> float:
        """The whole search's work, by the probe."""
        case = self._symmetric[0] if self._agenda else self.case
        return self._size.work / len(case.symmetries) if self._size else 0

    @cached_property
    def _probing(self) -> float:
        """A probe goes through every item for a few nodes of every level."""
        matrix = self.case.matrix
        levels = matrix.primary / int(matrix.options.lengths.max(initial=1))
        return tuning.PROBE_WIDTH * matrix.items * levels

    @cached_property
    def cases(self) -> list[Case]:
        case, group = self._symmetric
        if len(case.symmetries) == 1:
            return [case]
        share = tuning.UNASKED_PLANNING if len(case.symmetries) > len(self.case.symmetries) else 1
        with self.control.stats.timing("planning"):
            return break_symmetry(case, group, self.control, self.size(), share)

    @cached_property
    def searcher(self) -> Searcher:
        cases, matrix = self.cases, self._shortened.matrix
        with self.control.stats.timing("presolve"):
            if matrix is not self.case.matrix:
                cases = [replace(case, matrix=matrix) for case in cases]
            if self.goal != "list" and len(cases) <= 4:
                cases = [case.compacted() for case in cases]
        # Only where every node is quick can keeping them cost more than they save.
        rated = self.goal != "sample" and not self._shortened.state.is_dense()
        return Searcher(cases, tuning.BATCH * (self.goal == "list"), rated=rated)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self.cases, self.control)

    def step(self) -> Slice:
        if not (self.sized or self.committed):
            self.size()
            return Slice(0)
        if trial := self._try_rates():
            return Slice(trial)
        searcher, cases, outcome = self.searcher, len(self.cases), None
        agenda = self._agenda = self._agenda or Agenda([*map(Subtree, reversed(range(cases)))])
        if agenda.subtrees:
            # One thread while a sample's method is open, so that a seed gives the same on any.
            alone = self.goal == "sample" and not self.committed
            outcome = agenda.step(searcher, Executor(1) if alone else self.control.executor)
        self.finished = not agenda.subtrees
        if not outcome:
            return Slice(0)
        self.found += outcome.found * self.cases[outcome.subtree.case].weight
        self.fraction = min(1, (self.fraction or 0) + outcome.share / cases)
        if self.control.progress or self.control.checkpoint.store:
            self._look_ahead(agenda, self.spent + outcome.work)
        return Slice(outcome.work, outcome.nodes, self.solutions_of(outcome))

    def _try_rates(self) -> float:
        """Gives its work. It tries again as the search grows. A sample needs a fixed tree."""
        searcher, whole = self.searcher, max(self._hoped, self.spent)
        budget = min(tuning.RATING_SHARE * whole, tuning.RATING_PACE * self.spent, tuning.SLICE)
        if budget < max(tuning.LEAST_RATING, tuning.RATING_GROWTH * self._rated_at):
            return 0
        self._rated_at = budget
        if searcher.cases and not (searcher.rated or searcher.inventory or self.goal == "sample"):
            largest = max(searcher.cases, key=lambda case: np.count_nonzero(case.allowed))
            with self.control.stats.timing("planning"):
                searcher.rated = rates_pay(largest, int(budget))
            return 4 * budget
        return 0

    @cached_property
    def _forecast(self) -> Forecast:
        return Forecast(self.searcher.cases, self.control)

    def _look_ahead(self, agenda: Agenda, spent: float) -> None:
        every = tuning.FORECAST_EVERY * self.control.executor.threads
        if (since := spent - self._forecast_at) >= every:
            budget = tuning.FORECAST_SHARE * min(since, 20 * every) / self.control.executor.threads
            self._forecast_at = spent
            if (left := self._forecast.left(agenda.subtrees, budget)) is not None:
                self.whole = spent + left

    def solutions_of(self, outcome: Outcome) -> list[list[int]]:
        if self.goal == "sample":
            self._ranking.add(outcome)
        remaining = self.cases[outcome.subtree.case].symmetries
        return self.instance.group.least(outcome.solutions(), remaining)

    def samples(self, number: int, chance: Random) -> Iterator[list[int]]:
        return self._ranking.samples(number, chance, self.instance.group)

    def save(self, bulky: bool) -> Pages:
        if not self._agenda:
            return {}
        position = self._agenda.subtrees, hex(self.found), int(self.spent), self.fraction or 0
        plan = {} if self._plan_saved else {"plan": map(_page, self.cases)}
        self._plan_saved = True
        return {"tree": [encode(position)], **plan}

    def restore(self, read: Read) -> None:
        for page in read("tree"):
            position = decode(page, type=tuple[list[Subtree], str, int, float])
            subtrees, total, self.spent, self.fraction = position
            self.cases, self._plan_saved = [_case(each, self.case) for each in read("plan")], True
            self._agenda, self.found = Agenda(subtrees), int(total, 16)

    def close(self) -> None:
        if self._agenda:
            self._agenda.close()


def _page(case: Case) -> bytes:
    return encode((case.weight, case.symmetries, np.packbits(case.allowed).tobytes()))


def _case(page: bytes, whole: Case) -> Case:
    weight, symmetries, bits = decode(page, type=tuple[int, tuple[int, ...], bytes])
    allowed = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(whole.allowed))
    return Case(whole.matrix, allowed.astype(np.bool_), weight, symmetries)
