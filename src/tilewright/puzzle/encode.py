"""A puzzle as exact cover: an item for each cell and each kind, and an option for each placement.

The primary items are the cells that must be covered, the kinds and the rules' own. The secondary
ones are the optional cells and the rules' own.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from tilewright.cover.builder import Named
from tilewright.cover.group import Group
from tilewright.cover.instance import Instance
from tilewright.cover.lowering import lowered
from tilewright.cover.matrix import Matrix
from tilewright.cover.ragged import Ints, Ragged
from tilewright.errors import InputError
from tilewright.grids import Shape
from tilewright.puzzle.model import Kind, Model
from tilewright.puzzle.objective import Objective
from tilewright.puzzle.orders import along_longest_side, by_middles, crossings
from tilewright.puzzle.placements import Placements, find_placements
from tilewright.puzzle.symmetry import Symmetry


class Encoding:
    """The plain model, or if `tuned` one with the same solutions that is quicker to search.

    Tuning makes three changes. Options are sorted along the board, so that neighbours share words
    of a bitset. A kind's item is left out if it constrains nothing. And if it `fills` and few cells
    can stay empty, a last kind of one cell fills them, so that the search may branch on any cell.
    Every model has that kind if the puzzle limits its holes.
    """

    def __init__(self, placements: Placements, tuned: bool, fills: bool = True) -> None:
        self.placements, self.model = placements, placements.model
        board, kinds = self.model.board, self.model.kinds
        optional = np.array([cell in board.optional for cell in board.cells])
        holes = self._holes(tuned and fills)
        self.most_holes = holes[1] if holes else 0
        self._filled = np.flatnonzero(optional & bool(holes))
        loose = optional & (not holes)
        self._unbound = [tuned and not loose.any() and self._implied(kind) for kind in kinds]

        order = along_longest_side(self.model) if tuned else np.arange(len(loose))
        covered, spare = order[~loose[order]], order[loose[order]]
        bounds = [(1, 1)] * len(covered)
        self._first_kind = len(bounds)
        for kind, unbound in zip(kinds, self._unbound, strict=True):
            most = max(kind.least, kind.most_within(len(board.cells)))
            bounds.append((0, 0) if unbound else (kind.least, most))
        bounds += [holes] if holes else []
        self._first_rule = len(bounds)
        self._rules = [rule.items(placements) for rule in self.model.rules]
        bounds += [each for items in self._rules for each in items.primary]
        primary = len(bounds)
        self._permuted = primary + len(spare)  # the items that a symmetry's images are given for
        bounds += [(0, 1)] * (len(spare) + sum(items.secondary for items in self._rules))

        self.cell_item = np.empty(len(order), np.int32)
        self.cell_item[covered] = np.arange(len(covered))
        self.cell_item[spare] = primary + np.arange(len(spare))
        options = self._options()
        self.source: Ints = np.arange(len(options))
        """By option: its placement, or a number past them for a filled cell."""
        if tuned:
            filled = Ragged.of_lists(self._filled[:, None].tolist())
            self.source = by_middles(self.model, Ragged.stack([placements.cells, filled]))
            options = options.take(self.source)
        lower, upper = np.array(bounds, np.int32).T.copy()
        conditions = (rule.condition(placements) for rule in self.model.rules)
        placing = Ragged.singly(np.where(self.source < len(placements), self.source, -1))
        own = tuple(each.for_options(placing) for each in conditions if each)
        self.matrix = Matrix(primary, lower, upper, options, None, own)

    @property
    def has_holes(self) -> bool:
        """Are they filled by a kind of their own?"""
        return bool(len(self._filled))

    def _holes(self, willingly: bool) -> tuple[int, int] | None:
        """The fewest and the most empty cells, if they are to be treated as pieces."""
        board, kinds = self.model.board, self.model.kinds
        cells = len(board.cells)
        most = min(len(board.optional), cells - sum(kind.size * kind.least for kind in kinds))
        least = max(0, cells - sum(kind.size * kind.most_within(cells) for kind in kinds))
        if (limit := self.model.holes) is not None and limit < most:
            return min(least, limit), limit
        most = min([most, *(cells - rule.least_covered(self.model) for rule in self.model.rules)])
        if willingly and board.optional and least <= most <= cells // 4:
            return least, most
        return None

    def _implied(self, kind: Kind) -> bool:
        """Does the kind's count hold in every cover of the cells?"""
        board = self.model.board
        alone = len(self.model.kinds) == 1 and not board.optional
        fewest = len(board.cells) // kind.size if alone else 0
        return (
            kind.least <= fewest
            and kind.most_within(len(board.cells)) == len(board.cells) // kind.size
        )

    def _options(self) -> Ragged:
        placements, model = self.placements, self.model
        bound = np.flatnonzero(~np.array(self._unbound, np.bool_)[placements.kind])
        users, used = [bound], [self._first_kind + placements.kind[bound]]
        primary, secondary = self._first_rule, self._permuted
        for items in self._rules:
            (own, numbers), count = np.array(items.uses, np.int64), len(items.primary)
            users.append(own)
            used.append(numbers + np.where(numbers < count, primary, secondary - count))
            primary, secondary = primary + count, secondary + items.secondary
        extras = Ragged.of_pairs(np.concatenate(users), np.concatenate(used), len(placements))
        options = placements.cells.holding(self.cell_item[placements.cells.values]).beside(extras)
        if not len(self._filled):
            return options
        filler = self._first_kind + len(model.kinds)
        return Ragged.stack(
            [options, Ragged.of_lists([[i, filler] for i in self.cell_item[self._filled]])]
        )

    @cached_property
    def instance(self) -> Instance:
        items, options = zip(*map(self._permutations, self.placements.symmetries), strict=True)
        unmapped: list[int] = []
        first = self._first_rule
        for own, image in zip(
            self._rules, next(iter(self.placements.symmetries)).rules, strict=True
        ):
            unmapped += range(first + len(image), first := first + len(own.primary))
        group = Group(np.array(items), np.array(options, np.int32), tuple(unmapped))
        return Instance(self.matrix, group, self._orders, invent_orders=False, on_board=True)

    def _orders(self) -> list[Ints]:
        return [self.cell_item[order] for order in crossings(self.model)]

    def option_of(self, kind: int, cells: Shape) -> int:
        """The option of a placement that is known to exist."""
        return int(self._option[self.placements.find(kind, cells)])

    def options_of(self, kind: int, cells: Ints) -> Ints:
        """The same, for each row of cell numbers."""
        return self._option[self.placements.find_all(kind, cells)]

    def kind_of(self, item: int) -> Kind | None:
        """The kind whose copies an item counts, if it is such an item."""
        number = item - self._first_kind
        return self.model.kinds[number] if 0 <= number < len(self.model.kinds) else None

    @cached_property
    def _option(self) -> Ints:
        return np.argsort(self.source)

    @property
    def rotations(self) -> tuple[int, ...]:
        """The members of the instance's group that are rotations."""
        return tuple(
            g for g, rotation in enumerate(self.placements.symmetries.values()) if rotation
        )

    def _permutations(self, symmetry: Symmetry) -> tuple[Ints, Ints]:
        cells, kinds = (np.array(images, np.int64) for images in symmetry[:2])
        items, first = np.arange(self._permuted), self._first_rule
        items[self.cell_item] = self.cell_item[cells]
        items[self._first_kind :][: len(kinds)] = self._first_kind + kinds
        for own, image in zip(self._rules, symmetry.rules, strict=True):
            items[first : first + len(image)] = np.add(image, first)
            first += len(own.primary)
        if (items == np.arange(len(items))).all():
            return items, np.arange(len(self.source))
        fillers = len(self.placements) + np.searchsorted(self._filled, cells[self._filled])
        sources = np.append(self.placements.image(cells, kinds), fillers)
        return items, self._option[sources[self.source]]

    def worths(self, objective: Objective) -> Ints:
        """By option."""
        kinds = np.array([objective.worth(kind.entries[0]) for kind in self.model.kinds], np.int64)
        return self.by_option(kinds[self.placements.kind], 0)

    def by_option(self, values: Ints, filler: int) -> Ints:
        """From a value for each placement, and one for an option that fills a cell."""
        return np.append(values, np.full(len(self._filled), filler))[self.source]

    @property
    def kinds(self) -> Ints:
        """By option; -1 for one that fills a cell."""
        return self.by_option(self.placements.kind, -1)

    def named(self, objective: Objective | None = None) -> Named:
        """The plain model for other programs: without conditions, and with names to read."""
        names = [f"x{n}" for n in range(self.matrix.items)]
        for cell, item in zip(self.model.board.cells, self.cell_item, strict=True):
            names[item] = ",".join(map(str, cell))
        for number, kind in enumerate(self.model.kinds):
            names[self._first_kind + number] = kind.name
        if self.has_holes:
            names[self._first_rule - 1] = "holes"
        ruled = zip(self.model.rules, self._rules, strict=True)
        own = [f"{rule.key}{n + 1}" for rule, items in ruled for n in range(len(items.primary))]
        names[self._first_rule : self._first_rule + len(own)] = own
        costs = objective and self.worths(objective).tolist()
        named = lowered(Named(self.matrix, names, {}, costs, bool(objective and objective.most)))
        return replace(named, items=_unique([*map(str, named.items)]))

    def exact(self, who: str, objective: Objective | None = None) -> Named:
        """The same, where each solution of the puzzle must be one set of options."""
        for condition in self.matrix.conditions:
            if condition.colours:
                cause = f"{who} cannot honour the rule that {condition.words}"
                raise InputError(f"{cause}; a linear system (.lp, .mps or .cnf) can", key="rule")
        return self.named(objective)


def plain(model: Model) -> Encoding:
    return Encoding(find_placements(model), tuned=False)


def _unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "'"
        taken[name] = None
    return list(taken)
