"""Listing solutions lazily, in bounded memory."""

from collections.abc import Iterator, Sequence

from tilewright.cover.breaking import break_symmetry
from tilewright.cover.control import Control
from tilewright.cover.group import Group
from tilewright.cover.job import Job
from tilewright.cover.matrix import Case
from tilewright.cover.runner import run_cases


def solutions(job: Job, control: Control, subgroup: Sequence[int] = (0,)) -> Iterator[list[int]]:
    """One solution of each class under `subgroup`. Raises Undecided at the time limit."""
    case = job.start(control)
    if case is None:
        return
    for solution in representatives(case, job.group, control):
        yield from variants(solution, job.group, subgroup)


def representatives(case: Case, group: Group, control: Control) -> Iterator[list[int]]:
    """One solution of each class under the whole group."""
    cases = break_symmetry(case, group, control)
    for outcome in run_cases(cases, control, listing=True):
        remaining = cases[outcome.part.case].symmetries
        for solution in outcome.solutions():
            if len(remaining) == 1 or solution == min(group.images(solution, remaining)):
                yield solution


def variants(solution: list[int], group: Group, subgroup: Sequence[int]) -> Iterator[list[int]]:
    """The solution, then one of each other class under `subgroup` among its images."""
    if len(subgroup) == len(group.members):
        yield solution
        return
    seen: set[tuple[int, ...]] = set()
    for image in group.images(solution, group.members):
        if tuple(image) not in seen:
            seen.update(map(tuple, group.images(image, subgroup) if len(subgroup) > 1 else [image]))
            yield image
