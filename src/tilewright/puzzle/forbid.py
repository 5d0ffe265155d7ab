"""Forbidden arrangements, as secondary items."""

from tilewright import limits
from tilewright.cover.ragged import Ints, Ragged
from tilewright.puzzle.placements import Fitter, Placements


def forbidden_pairs(placements: Placements) -> set[tuple[int, int]]:
    """Each pair of placements that makes a forbidden arrangement, the lower number first."""
    model = placements.model
    pairs: set[tuple[int, int]] = set()
    if not model.forbidden:
        return pairs
    lying_on: dict[bytes, list[int]] = {}
    for number, row in enumerate(placements.cells):
        lying_on.setdefault(row.tobytes(), []).append(number)
    fitter = Fitter(model)
    for a, b in model.forbidden:
        for image in model.grid.images(a + b, True):
            cells = (*sorted(image[: len(a)]), *sorted(image[len(a) :]))
            for row in fitter.fits(cells, model.grid.home(cells[0])):
                for p in lying_on.get(row[: len(a)].tobytes(), ()):
                    others = lying_on.get(row[len(a) :].tobytes(), ())
                    pairs.update((min(p, q), max(p, q)) for q in others)
                limits.check(len(pairs), limits.FORBIDDEN_PAIRS, "forbidden pairs or more")
    return pairs


def forbidding_items(placements: Placements) -> tuple[int, Ragged]:
    """How many items keep the forbidden pairs apart, and which of them each placement has.

    A placement shares one item with all its partners that begin on the same cell. Those overlap,
    so the item forbids nothing more.
    """
    first: Ints = placements.cells.values[placements.cells.starts[:-1]]
    holders: dict[tuple[int, int], list[int]] = {}
    for p, q in sorted(forbidden_pairs(placements)):
        holders.setdefault((p, int(first[q])), [p]).append(q)
    items = Ragged.of_lists(list(holders.values()))
    return len(items), Ragged.of_pairs(items.values, items.owners(), len(placements))
