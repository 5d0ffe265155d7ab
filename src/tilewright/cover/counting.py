"""Counting solutions, in total and up to symmetry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilewright.cover.breaking import break_symmetry
from tilewright.cover.control import Control
from tilewright.cover.job import Job
from tilewright.cover.matrix import Case
from tilewright.cover.runner import run_cases
from tilewright.errors import Undecided


@dataclass
class Census:
    """How many solutions each symmetry fixes; lower bounds unless `complete`."""

    fixed: list[int] = field(default_factory=lambda: [0])
    complete: bool = False

    @property
    def total(self) -> int:
        return self.fixed[0]

    def classes(self, subgroup: Sequence[int]) -> int:
        """The number of classes under a subgroup: by Burnside's lemma, the mean number fixed."""
        return -(-sum(self.fixed[member] for member in subgroup) // len(subgroup))


def take_census(job: Job, control: Control, symmetric: bool = True) -> Census:
    """Count all solutions and, if `symmetric`, those that each symmetry fixes."""
    group = job.group
    alike = group.conjugate
    found = dict.fromkeys(alike, 0)
    complete = True
    try:
        case = job.start(control)
        for member in found if symmetric else [0]:
            if case is None or (member and not found[0]):
                break
            fixed = Job.plain(group.fixed_by(member, case)[0]) if member else job
            stage = "counting symmetric solutions" if member else "counting"
            if start := fixed.start(control) if member else case:
                for more in _count(fixed, start, control, stage):
                    found[member] += more
    except Undecided:
        complete = False
    return Census([found[member] for member in alike], complete)


def _count(job: Job, case: Case, control: Control, stage: str) -> Iterator[int]:
    cases = break_symmetry(case, job.group, control)
    for outcome in run_cases(cases, control, listing=False, stage=stage):
        yield outcome.run.count * cases[outcome.part.case].weight
