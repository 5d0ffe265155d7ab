"""Sizing up a search by random probes. Work is counted, not timed, so every choice repeats."""

import math

from tilewright.cover import native
from tilewright.cover.control import SLICE, Control
from tilewright.cover.matrix import Case


def probe(case: Case, width: int, seed: int, control: Control) -> native.Probe:
    """One finished probe, which keeps `width` nodes of each level."""
    probing = case.matrix.kernels.Probe(case.state, min(width, widest(case, control)), seed)
    control.check()
    while not probing.advance(SLICE):
        control.check()
    return probing


def widest(case: Case, control: Control) -> int:
    """The widest probe whose nodes fit in memory, and whose levels are quick to interrupt."""
    node = 12 * case.matrix.items + len(case.allowed) // 4 + 1000
    return max(1, min(control.memory // 4, 2**24) // node)


def search_work(case: Case, control: Control, width: int = 12) -> tuple[float, int]:
    """Roughly the work of searching the whole case, and the work spent on finding that out."""
    probing = probe(case, width, 0, control)
    return math.exp(min(probing.work, 600)), probing.spent
