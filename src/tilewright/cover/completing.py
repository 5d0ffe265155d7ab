"""Quick questions about a partial solution, for a caller that has very many of them."""

import math
from itertools import cycle
from random import Random
from typing import NamedTuple

import numpy as np

from tilewright.cover import _portable, tuning
from tilewright.cover.matrix import Case
from tilewright.cover.search.slices import Outcome
from tilewright.cover.search.subtree import Subtree
from tilewright.limits import Pulse


class Completions(NamedTuple):
    solutions: list[list[int]]
    nodes: int
    work: int


def completions(
    state: _portable.State, most: int, pulse: Pulse, work: float = math.inf
) -> Completions:
    """The first so many solutions with the state's options, or those that so much work finds."""
    found: list[list[int]] = []
    rest: Subtree | None = Subtree(0)
    nodes = spent = 0
    while rest and len(found) < most and spent < work:
        pulse()
        budget = int(min(work - spent, tuning.SLICE))
        done = Outcome.of(rest, state.search(rest.path, 0, budget, most - len(found), None))
        found += done.solutions() if done.found else ()
        rest, nodes, spent = done.rest, nodes + done.nodes, spent + done.work
    return Completions(found[:most], nodes, spent)


def stumble_on(case: Case, chance: Random, work: float, pulse: Pulse) -> list[int] | None:
    """A solution that heuristics find with so much work. They are not all equally likely."""
    budget: float = tuning.STUMBLING_PER_ENTRY * (1 + len(case.matrix.options.values))
    for attempt in cycle([_scatter, _believe, _ruin]) if case.allowed.any() else ():
        if (found := attempt(case, chance, min(work, budget), pulse)) is not None:
            return sorted(found)
        if (work := work - budget - tuning.HEURISTIC_FIRST_SLICE) <= 0:
            break
        budget *= tuning.STUMBLING_GROWTH
    return None


def _begun(case: Case, chance: Random) -> _portable.State:
    options = np.flatnonzero(case.allowed)
    return case.state.after([int(options[chance.randrange(len(options))])])


def _scatter(case: Case, chance: Random, work: float, pulse: Pulse) -> list[int] | None:
    """A few random options and then the tree, which gives the most varied solutions."""
    while work > 0:
        state = _begun(case, chance)
        for _ in range(chance.randrange(1 + min(int(case.depth) // 4, tuning.MOST_SCATTERED))):
            if choices := state.choices():
                state = state.after([chance.choice(choices)])
        found = completions(state, tuning.SCATTERED_SOLUTIONS, pulse, work / 4)
        if found.solutions:
            return chance.choice(found.solutions)
        work -= found.work + tuning.STEP_WORK
    return None


def _believe(case: Case, chance: Random, work: float, pulse: Pulse) -> list[int] | None:
    """Its first dive is always the same, so it starts from a random option."""
    kernel = case.matrix.kernels.Beliefs(_begun(case, chance), chance.getrandbits(63))
    return _advanced(kernel, work, pulse)


def _ruin(case: Case, chance: Random, work: float, pulse: Pulse) -> list[int] | None:
    return _advanced(case.matrix.kernels.Lns(case.state, chance.getrandbits(63)), work, pulse)


def _advanced(
    kernel: _portable.Lns | _portable.Beliefs, work: float, pulse: Pulse
) -> list[int] | None:
    while kernel.work < work:
        pulse()
        if kernel.advance(int(min(work - kernel.work, tuning.SLICE))):
            return kernel.solution
    return None
