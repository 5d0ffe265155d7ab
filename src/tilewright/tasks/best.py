"""The best solution of a puzzle."""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np

from tilewright.cover import best as engine
from tilewright.cover import listing
from tilewright.cover.best.pricing import Seeker
from tilewright.cover.best.standing import Standing
from tilewright.cover.instance import Instance
from tilewright.cover.search.method import Slice
from tilewright.cover.solvers import Solver
from tilewright.errors import Undecided
from tilewright.puzzle.decode import Decoder
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.model import Model, Placed
from tilewright.puzzle.objective import Objective
from tilewright.puzzle.placements import find_placements
from tilewright.puzzle.resolve import resolve
from tilewright.puzzle.spec import Rule
from tilewright.runtime.control import Control
from tilewright.tasks import tuning
from tilewright.tasks.blocks import Blocks
from tilewright.tasks.obstacles import find_obstacle
from tilewright.tasks.prepare import prepare


class Found(NamedTuple):
    value: int | None
    bound: int
    pieces: tuple[Placed, ...] | None


def best(
    model: Model,
    objective: Objective,
    solver: Solver,
    control: Control,
    improved: Callable[[Found], None] | None,
) -> Found | None:
    """None if there is no solution. `improved` is told of each better solution or bound."""
    found = Found(None, _plain_bound(model, objective), None)
    with suppress(Undecided):
        with control.stats.timing("encoding"):
            placements = find_placements(model, control.check)
            if find_obstacle(placements, control, thorough=False):
                return None
            encoding = Encoding(placements, tuned=solver == "native", fills=False)
            instance, decoder = _instance(encoding, objective), Decoder(encoding)

        def latest(standing: Standing) -> Found:
            nonlocal found
            known = standing.solution is None or standing.value == found.value
            pieces = found.pieces if known else decoder.decode(standing.solution or ())
            return (found := Found(standing.value, standing.bound, pieces))

        standing = Standing(encoding.worths(objective).tolist(), objective.most)
        standing.prove(standing.cost_of(found.bound))
        if improved:
            standing.changed = lambda: improved(latest(standing))
        control = engine.watched(control, standing)
        if solver == "native":
            tight = partial(Tight, encoding, objective, standing)
            engine.search(instance, standing, control, [partial(Blocks, encoding)], [tight])
        else:
            engine.search_with(solver, encoding.named(), standing, control)
        return None if standing.impossible else latest(standing)
    return found


def _plain_bound(model: Model, objective: Objective) -> int:
    """From the counts, and from the most that a cell can be worth."""
    sign, cells = 1 if objective.most else -1, len(model.board.cells)
    worths = [(sign * objective.worth(kind.entries[0]), kind) for kind in model.kinds]
    counted = sum(w * (kind.most_within(cells) if w > 0 else kind.least) for w, kind in worths)
    return sign * min(counted, max([0, *(w * cells // kind.size for w, kind in worths)]))


def _instance(encoding: Encoding, objective: Objective) -> Instance:
    """A limit on copies that the board's size implies would only split a sweep's keys."""
    matrix, cells = encoding.matrix, len(encoding.model.board.cells)
    upper, supply = matrix.upper.copy(), np.bincount(matrix.options.values, minlength=matrix.items)
    for item in range(matrix.primary):
        if (kind := encoding.kind_of(item)) and upper[item] >= cells // kind.size:
            upper[item] = max(upper[item], supply[item])
    instance = replace(encoding.instance, matrix=replace(matrix, upper=upper))
    sizes = [kind.size for kind in encoding.model.kinds]
    if objective == ("value", True) and sizes[1:] and cells % min(sizes):
        # But among many values, the relaxation would fill the last cells with part of a piece.
        return instance.rationed(encoding.worths(Objective("pieces", True)), cells // min(sizes))
    return instance


class Tight(Seeker):
    """If to reach the bound a solution must nearly fill the board, `solve` is asked for one."""

    name = "tight fit"

    def __init__(self, encoding: Encoding, objective: Objective, *given: Any) -> None:
        super().__init__(*given)
        self._encoding, self._objective = encoding, objective
        self._target: int | None = None
        self._slices: Generator[Slice, None, None] | None = None
        kinds = encoding.model.kinds
        self._least = (
            min((kind.size for kind in kinds), default=0) if objective.what == "pieces" else 1
        )
        self.finished = (
            not objective.most or objective.what == "value" or not encoding.model.board.optional
        )

    @property
    def share(self) -> float:
        cells = len(self._encoding.model.board.cells)
        tight = cells - self._least * self.standing.bound <= tuning.TIGHT_FIT * cells
        return tuning.TIGHT_SHARE * tight

    def step(self) -> Slice:
        if not self._slices or self._target != self.standing.bound:
            self.close()
            self._slices = self._search(target := self.standing.bound)
            self._target = target
        return next(self._slices)

    def _search(self, target: int) -> Generator[Slice, None, None]:
        whole, aside = self._encoding, self.control.aside()
        spec, holes = whole.model.spec, len(whole.model.board.cells) - self._least * target
        spec = msgspec.structs.replace(
            spec, holes=min(holes, holes if spec.holes is None else spec.holes)
        )
        if self._objective.what == "pieces" and len({kind.size for kind in whole.model.kinds}) > 1:
            rules = (*spec.rules, Rule("pieces", count=[max(0, target), "any"]))
            spec = msgspec.structs.replace(spec, rules=rules)
        yield Slice(tuning.BLOCK_SETUP + tuning.TIGHT_SETUP * len(whole.matrix.options.values))
        if prepared := prepare(resolve(spec), aside):
            for done in listing.slices(prepared.instance, aside):
                for solution in done.solutions[:1]:
                    pieces, kind = (
                        Decoder(prepared.encoding).pieces(solution),
                        whole.model.kind_number,
                    )
                    self.standing.offer(
                        [whole.option_of(kind[name], cells) for name, cells in pieces]
                    )
                yield Slice(done.work, done.nodes)
        self.standing.prove(self.standing.cost_of(target) + 1)
        yield Slice(0)

    def close(self) -> None:
        if self._slices:
            self._slices.close()
