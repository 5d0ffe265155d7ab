"""Several levels of a wide beam at once, in parts that need nothing of each other.

A pilot beam on a sample of the leaves finds the rank at which each level would be cut. Each part of
the leaves then dives through those levels, on any thread or machine, and keeps what passes.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.runtime.control import Control
from tilewright.runtime.executor import Pool
from tilewright.tasks.pack import tuning
from tilewright.tasks.pack.beam import Beam, Ranking
from tilewright.tasks.pack.native import kernels
from tilewright.tasks.pack.stages import Phase, Stages

NO_CUT = -(2**30)


class Part(NamedTuple):
    first: int
    """Of its leaves, among the beam's."""
    pages: list[bytes]
    phase: Phase
    ranking: Ranking
    cuts: list[int]


Found = tuple[int, list[bytes]]
"""The positions that a dive expanded, and its pages."""


def dive(stages: Stages, part: Part) -> Found:
    return kernels().dive(
        stages[part.phase], part.pages, kernels().Ranking(*part.ranking), part.cuts
    )


class Leg:
    def __init__(self, beam: Beam, widths: list[int], ranking: Ranking, control: Control) -> None:
        self._beam, self._widths, self._control = beam, widths, control
        self._ranking = ranking._replace(kind=-1)
        self.nodes = 0

    def _cuts(self) -> list[int]:
        beam, cuts = self._beam, []
        widest = max(beam.native.leaves, *self._widths)
        step = max(tuning.PILOT_SAMPLE, math.ceil(widest / tuning.PILOT_WIDTH))
        pilot = Beam(beam.stages, self._control)
        pilot.restore(beam.native.cutting(0, beam.native.leaves, step), beam.phase.bay)
        for width in self._widths:
            is_full = pilot.step(width // step, self._ranking) and not pilot.native.lossless
            self.nodes += pilot.native.expanded
            lowest = np.frombuffer(pilot.native.ranks(), np.int32).min()
            cuts.append(int(lowest) if is_full else NO_CUT)
        return cuts

    def run(self, pool: Pool[Part, Found]) -> Iterator[None]:
        """Leave the beam ready to `finish`, unless the time runs out. It yields while it waits."""
        beam, control, cuts = self._beam, self._control, self._cuts()
        size = tuning.PART_LEAVES
        ended: dict[int, Found] = {}
        firsts = range(0, beam.native.leaves, size)
        beam.begin(self._widths[-1], self._ranking)
        sent = grafted = 0
        while grafted < len(firsts) and not control.expired:
            control.executor.refresh()
            while sent < len(firsts) and len(pool.running) < 4 * max(1, control.executor.threads):
                pages = beam.native.cutting(firsts[sent], firsts[sent] + size, 1)
                pool.submit(Part(firsts[sent], pages, beam.phase, self._ranking, cuts))
                sent += 1
            ended |= {part.first: found for part, found in pool.finished()}
            while grafted < len(firsts) and firsts[grafted] in ended:
                nodes, pages = ended.pop(firsts[grafted])
                beam.native.graft(firsts[grafted], pages)
                self.nodes, grafted = self.nodes + nodes, grafted + 1
            yield
