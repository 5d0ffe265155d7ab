"""Presolve: pruning options, splitting into components, and dropping implied items."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tilewright.cover import tuning
from tilewright.cover.group import Group
from tilewright.cover.instance import Instance
from tilewright.cover.matrix import Case, Matrix
from tilewright.cover.ragged import Flags, Ragged
from tilewright.runtime.control import Control


class Pruned(NamedTuple):
    case: Case
    hopeless: int | None
    """An item left with too few options, which proves that there is no solution."""


def presolve(instance: Instance, control: Control) -> Case | None:
    """The whole problem, pruned; None if that shows it to have no solution."""
    with control.stats.timing("presolve"):
        case, hopeless = prune(instance.whole(), control, instance.group)
    options, left = len(case.allowed), int(np.count_nonzero(case.allowed))
    control.stats.presolve.update(
        options=options, pruned=options - left, items=case.matrix.items, implied=0, components=1
    )
    return case if hopeless is None else None


def prune(case: Case, control: Control, group: Group | None = None) -> Pruned:
    """Repeatedly drop each option that would leave some needed item with none."""
    pruner = case.matrix.kernels.Pruner(case.state)
    for _ in range(1 + tuning.PRUNING_PER_ENTRY * len(case.matrix.options.values) // tuning.SLICE):
        control.check()
        if pruner.advance(tuning.SLICE):
            break
        control.report("pruning")
    bits = np.unpackbits(np.frombuffer(pruner.live, np.uint8), bitorder="little")
    allowed = bits[: len(case.allowed)].astype(np.bool_)
    if group:
        # Pruning that stops early is lopsided, but what it proves holds for every image.
        for member in case.symmetries[1:]:
            allowed &= allowed[group.options[member]]
    return Pruned(replace(case, allowed=allowed), None if pruner.hopeless < 0 else pruner.hopeless)


def components(instance: Instance, case: Case, control: Control) -> list[Case]:
    """Cases with no item in common, whose counts multiply. The largest is last."""
    if (matrix := case.matrix).conditions:
        return [case]
    component = np.frombuffer(case.state.components(), np.int32)
    options = np.flatnonzero(case.allowed)
    home = component[matrix.options.values[matrix.options.starts[options]]]
    sizes = np.bincount(home, minlength=matrix.items)
    if np.count_nonzero(sizes > 1) < 2 or sizes.max() < tuning.LARGE_COMPONENT:
        return [case]
    largest = np.argsort(sizes)[-tuning.MOST_COMPONENTS :]
    large = largest[sizes[largest] >= tuning.LARGE_COMPONENT]
    found = []
    for items in (~np.isin(component, large), *(component == r for r in large)):
        allowed = np.zeros_like(case.allowed)
        allowed[options] = items[home]
        if (allowed.any() or matrix.lower[items].any()) and items.any():
            keeping = (
                g for g in case.symmetries if allowed[instance.group.options[g, allowed]].all()
            )
            alone = replace(matrix, lower=matrix.lower * items)
            found.append(Case(alone, allowed, 1, tuple(keeping)))
    control.stats.presolve["components"] += len(found) - 1
    return found


def without_implied(case: Case, control: Control) -> Matrix:
    """A matrix without the items that others imply, such as the many cells of a burr's cage.

    A search would never branch on those, so the case has the same tree on it, with shorter rows.
    """
    matrix, kept = case.matrix, np.flatnonzero(case.allowed)
    if (
        matrix.items <= tuning.IMPLIED_FROM
        or not 0 < len(kept) * matrix.items < tuning.IMPLIED_LARGEST
    ):
        return matrix
    options, worth = matrix.options.take(kept), tuning.IMPLIED_WORTH * matrix.items
    # Primary items with different sums cannot imply each other, which mostly settles it.
    sums = np.bincount(options.values, np.sqrt(options.owners() + 2), matrix.items)
    if matrix.items - len(set(sums[: matrix.primary].tolist())) < worth:
        return matrix
    if (implied := _implied(matrix, options)).sum() < worth:
        return matrix
    control.stats.presolve["implied"] += int(implied.sum())
    owners = matrix.options.owners()
    stays = ~implied[matrix.options.values] & case.allowed[owners]
    lengths = np.bincount(owners[stays], minlength=len(matrix.options))
    return replace(
        matrix,
        lower=np.where(implied, 0, matrix.lower),
        options=Ragged.of_lengths(lengths, matrix.options.values[stays]),
        tags=None if matrix.tags is None else matrix.tags[stays],
    )


def _implied(matrix: Matrix, options: Ragged) -> Flags:
    """An item that needs just an earlier one's options, or a secondary one within another's."""
    number = np.arange(matrix.items)
    has = np.zeros((matrix.items, max(len(options), 1)), np.bool_)
    has[options.values, options.owners()] = True
    sizes, secondary = np.bincount(options.values, minlength=matrix.items), number >= matrix.primary
    plain = (matrix.upper == 1) & (sizes > 0)
    if matrix.tags is not None:
        values = matrix.options.values
        plain[values[matrix.tags > (values < matrix.primary)]] = False
    first, last = has.argmax(axis=1), has.shape[1] - 1 - has[:, ::-1].argmax(axis=1)
    bits, implied = np.packbits(has, axis=1), np.zeros(matrix.items, np.bool_)
    for kind in (plain & secondary, plain & ~secondary & (matrix.lower == 1)):
        alike = np.flatnonzero(kind)  # most are just like an earlier one, and need no pairs
        _, firsts = np.unique(bits[alike].view(f"V{bits.shape[1]}"), return_index=True)
        implied[np.delete(alike, firsts)] = True
    plain &= ~implied
    smaller = np.flatnonzero(plain & secondary)
    beside = options.take(first[smaller])
    larger, smaller = beside.values, smaller[beside.owners()]
    possible = plain[larger] & has[larger, last[smaller]]
    larger, smaller = larger[possible], smaller[possible]
    earlier = (larger < smaller) & (sizes[larger] == sizes[smaller])
    hopeful = earlier | (sizes[larger] > sizes[smaller])
    larger, smaller = larger[hopeful], smaller[hopeful]
    while len(smaller):  # one pair for each item at a time, since the first mostly settles it
        items = smaller[at := np.flatnonzero(np.diff(smaller, prepend=-1))]
        implied[items] = ~(bits[items] & ~bits[larger[at]]).any(axis=1)
        left = ~implied[smaller]
        left[at] = False
        larger, smaller = larger[left], smaller[left]
    return implied
