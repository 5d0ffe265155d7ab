"""Quick questions about a partial solution, for a caller that has very many of them."""

import math
from itertools import count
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


def completions(
    state: _portable.State, most: int, pulse: Pulse, work: float = math.inf
) -> Completions:
    """The first so many solutions with the state's options, or those that so much work finds."""
    found: list[list[int]] = []
    rest: Subtree | None = Subtree(0)
    nodes = 0
    while rest and len(found) < most and work > 0:
        pulse()
        budget = int(min(work, tuning.SLICE))
        done = Outcome.of(rest, state.search(rest.path, 0, budget, most - len(found), None))
        found += done.solutions() if done.found else ()
        rest, nodes, work = done.rest, nodes + done.nodes, work - done.work
    return Completions(found[:most], nodes)


def stumble_on(case: Case, chance: Random, work: float, pulse: Pulse) -> list[int] | None:
    """A solution that heuristics find with so much work. They are not all equally likely."""
    kernels, options = case.matrix.kernels, np.flatnonzero(case.allowed)
    budget = tuning.STUMBLING_PER_ENTRY * (1 + len(case.matrix.options.values))
    for attempt in count():
        if work <= 0 or not len(options):
            break
        seed, heuristic = chance.getrandbits(63), None
        if attempt % 2:  # its first dive is always the same, so it starts from a random option
            first = int(options[chance.randrange(len(options))])
            heuristic = kernels.Beliefs(case.state.after([first]), seed)
        kernel = heuristic or kernels.Lns(case.state, seed)
        allowed = min(work, budget * 2 ** (attempt / 4))
        while kernel.work < allowed:
            pulse()
            if kernel.advance(int(min(allowed - kernel.work, tuning.SLICE))):
                return sorted(kernel.solution)
        work -= max(kernel.work, tuning.HEURISTIC_FIRST_SLICE)
    return None
