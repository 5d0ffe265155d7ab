"""Methods that look for a first solution, and for better ones."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tilewright.cover import _portable, listing, tuning
from tilewright.cover.best.pricing import Relaxation, Seeker
from tilewright.cover.search.method import Slice
from tilewright.cover.search.portfolio import Maker


class First(Seeker):
    """Any solution at all, or a proof that there is none, by the methods of `solve`."""

    name = "first solution"

    def __init__(self, more: Sequence[Maker], *given: Any) -> None:
        super().__init__(*given)
        aside = self.control.aside()
        self._slices = listing.slices(self.instance, aside, more)

    @property
    def share(self) -> float:
        return tuning.FIRST_SHARE * (self.standing.solution is None)

    def step(self) -> Slice:
        if (done := next(self._slices, None)) is None:
            self.standing.prove(math.inf)
            return Slice(0)
        for solution in done.solutions[:1]:
            self.standing.offer(solution)
        return Slice(done.work, done.nodes)

    def close(self) -> None:
        self._slices.close()


class Improver(Seeker):
    """Large-neighbourhood search. Its share falls for as long as it finds nothing."""

    name = "lns"

    def __init__(self, pricing: Relaxation, *given: Any) -> None:
        super().__init__(pricing.standing, *given)
        self._pricing, self._gained = pricing, 0.0  # its work when it last found a better one
        self._solution: list[int] = []
        self._cutoff: int | None = None  # that goes with it

    @property
    def share(self) -> float:
        if self.standing.solution is None or not self.case.allowed.any():
            return 0
        return tuning.GAINING_SHARE if self.spent < 2 * self._gained else tuning.IMPROVING_SHARE

    @cached_property
    def _kernel(self) -> _portable.Improver:
        return self.case.matrix.kernels.Improver(self.case.state, self._pricing.prices)

    def step(self) -> Slice:
        kernel, standing = self._kernel, self.standing
        if self._cutoff != standing.cutoff:
            self._solution = standing.solution or []
        work, nodes, cutoff = kernel.work, kernel.nodes, standing.cutoff
        budget = min(tuning.SLICE, tuning.HEURISTIC_FIRST_SLICE + work // 4)
        self._solution = kernel.advance(self._solution, budget)
        standing.offer(self._solution)
        spent, self._cutoff = tuning.BOUNDING_PACE * (kernel.work - work) + 1, standing.cutoff
        self._gained = self.spent + spent if standing.cutoff < cutoff else self._gained
        return Slice(spent, kernel.nodes - nodes)
