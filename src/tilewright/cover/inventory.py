"""Solutions sorted by the labels of their options, without keeping the solutions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tilewright import limits
from tilewright.cover import _portable, tuning
from tilewright.cover.instance import Instance
from tilewright.cover.matrix import Case
from tilewright.cover.presolve import presolve
from tilewright.cover.ragged import Ints, Ragged
from tilewright.cover.search.portfolio import Portfolio
from tilewright.cover.search.slices import Outcome, Searcher
from tilewright.cover.search.tree import Tree
from tilewright.errors import OutOfMemory, Undecided
from tilewright.runtime.control import Control
from tilewright.runtime.stats import Stats

Labels = tuple[int, ...]
_AT_ONCE = 2000


class PieceSet(NamedTuple):
    """The solutions that have one multiset of labels."""

    labels: Labels
    total: int
    classes: int
    effort: float
    """The nodes that the search would visit with only those labels."""
    example: list[int]


def take_inventory(
    instance: Instance, labels: Ints, subgroup: Sequence[int], control: Control
) -> Iterator[PieceSet]:
    """`labels` has each option's label, or -1. Symmetries must take equal labels to equal ones.

    Classes are under those members of `subgroup` that keep the multiset.
    """
    if (case := presolve(instance, control)) is None:
        return
    renaming = np.tile(np.arange(labels.max(initial=0) + 2), (len(instance.group.members), 1))
    for member in instance.group.members:
        renaming[member, labels] = labels[instance.group.options[member]]
    renaming[:, -1] = renaming[0, -1]
    keeping = [g for g in instance.group.members if (renaming[g] == renaming[0]).all()]
    inventory = _empty(instance, Ragged.singly(labels), control)
    _fill(inventory, instance, replace(case, symmetries=tuple(keeping)), control)
    fixed: Counter[Labels] = Counter()
    for member in subgroup[1:]:
        with control.stats.timing("symmetric solutions"):
            fixed.update(_fixed_by(member, instance, case, labels, control.but(stats=Stats())))
    # Many members rename alike: in a puzzle, there is just one way besides the identity.
    renamings = Counter(tuple(renaming[g].tolist()) for g in subgroup if g not in keeping)
    order = len(subgroup) - renamings.total()
    sets = inventory.sets()
    for first in range(0, len(sets), _AT_ONCE):
        control.check()
        control.report("ranking", first / len(sets))
        some = sets[first : first + _AT_ONCE]
        with control.stats.timing("difficulty"):
            efforts = inventory.efforts([found for found, _, _ in some])
        for (found, total, example), effort in zip(some, efforts, strict=True):
            size = order + sum(
                n for to, n in renamings.items() if sorted([to[x] for x in found]) == found
            )
            classes = (total + fixed[key := tuple(found)]) // size
            yield PieceSet(key, total, classes, effort, example)


def tally(instance: Instance, labels: Ints, control: Control) -> tuple[dict[Labels, int], bool]:
    """The solutions that have each multiset of labels, and whether the time let it count all."""
    inventory, complete = _empty(instance, Ragged.singly(labels), control), True
    try:
        if case := presolve(instance, control):
            _fill(inventory, instance, replace(case, symmetries=(0,)), control)
    except Undecided:
        complete = False
    return {tuple(found): total for found, total, _ in inventory.sets()}, complete


def _empty(instance: Instance, labels: Ragged, control: Control) -> _portable.Inventory:
    return instance.matrix.kernels.Inventory(labels.starts, labels.values, control.memory // 2)


def _fill(inventory: _portable.Inventory, instance: Instance, case: Case, control: Control) -> None:
    class Sorting(Tree):
        @cached_property
        def searcher(self) -> Searcher:  # an inventory takes solutions in far faster than Python
            return Searcher(super().searcher.cases, 64 * tuning.BATCH, inventory)

        def solutions_of(self, outcome: Outcome) -> list[list[int]]:
            assert outcome.run
            inventory.add(outcome.run, self.cases[outcome.subtree.case].weight)
            return []

    with closing(Portfolio(instance, case, control, "list", only=Sorting)) as portfolio:
        while portfolio.total is None:
            portfolio.step()
            limits.check(inventory.size, limits.DESIGNS, "piece sets or more")
            if inventory.bytes > control.memory // 2:
                raise OutOfMemory(f"{inventory.size:,} piece sets have filled the memory allowed")


def _fixed_by(
    member: int, instance: Instance, case: Case, labels: Ints, control: Control
) -> dict[Labels, int]:
    matrix, _, cycles = instance.group.fixed_by(member, case)
    fixed = Instance.plain(matrix)
    if (start := presolve(fixed, control)) is None:
        return {}
    own = cycles.holding(labels[cycles.values])
    inventory = _empty(fixed, own.where(own.values >= 0), control)
    _fill(inventory, fixed, start, control)
    return {tuple(found): total for found, total, _ in inventory.sets()}
