"""Which assemblies come apart by sliding, and how."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from tilewright.cover.listing import Listing
from tilewright.cover.presolve import presolve
from tilewright.cover.ragged import Ragged, digest
from tilewright.errors import OutOfMemory, Undecided
from tilewright.puzzle.decode import Decoder
from tilewright.puzzle.model import Model, Placed
from tilewright.puzzle.moves import Move, Saved
from tilewright.puzzle.replay import replay
from tilewright.runtime.control import Control
from tilewright.tasks.blocks import Blocks
from tilewright.tasks.disassemble.sliding import Slider, check_slides
from tilewright.tasks.disassemble.survey import Survey, Tally
from tilewright.tasks.prepare import prepare
from tilewright.tasks.solve import UpTo, subgroup


def every(model: Model, control: Control, up_to: UpTo, keep: int | None) -> Tally:
    """Try to take apart one assembly of each class."""
    check_slides(model)
    with control.opened("disassemble"):
        try:
            prepared = prepare(model, control)
            if not (prepared and (case := presolve(prepared.instance, control))):
                control.checkpoint.finish(0)
                return Tally(finished=True)
        except Undecided:
            return Tally()
        (encoding, instance), members = prepared, subgroup(prepared, up_to)
        placements, source, kinds = encoding.placements, encoding.source, encoding.kinds
        cells = placements.cells.take(np.where(kinds < 0, 0, source))
        images = instance.group.options[list(members)]
        slider = Slider(model, kinds, cells, images, control.memory, keep != 1)
        survey = Survey(slider, control, keep, up_to)
        quiet, more = control.but(progress=None), [partial(Blocks, encoding)]
        with closing(Listing(instance, case, quiet, more)) as listing:
            highest = survey.run(listing, members)
    decoder = Decoder(encoding)
    for found in highest:
        placed = decoder.decode(found.options)
        place = {model.board.number[piece.cells[0]]: n for n, piece in enumerate(placed)}
        moves = slider.moves(found, [place[cells[option][0]] for option in found.options])
        survey.tally.best.append(_replayed(model, placed, moves))
    return survey.tally


def among(
    model: Model, assemblies: Iterable[Sequence[Placed]], control: Control, keep: int | None
) -> Tally:
    """Try to take apart each of some valid assemblies."""
    check_slides(model)
    given = list(assemblies)
    pieces = [piece for assembly in given for piece in assembly]
    kinds = np.array([model.kind_number[piece.name] for piece in pieces], np.int32)
    cells = Ragged.of_lists([[model.board.number[c] for c in piece.cells] for piece in pieces])
    starts = [0, *accumulate(map(len, given))]
    slider = Slider(model, kinds, cells, np.arange(len(pieces))[None], control.memory, keep != 1)
    with control.opened("disassemble"):
        control.checkpoint.claim(lambda: digest(starts, kinds, cells.values))
        survey = Survey(slider, control, keep, "none")
        survey.add([[*range(*ends)] for ends in pairwise(starts)])
        highest = survey.run()
    for found in highest:
        first = min(found.options)
        placed = tuple(pieces[first : first + len(found.options)])
        moves = slider.moves(found, [n - first for n in found.options])
        survey.tally.best.append(_replayed(model, placed, moves))
    return survey.tally


def _replayed(model: Model, pieces: tuple[Placed, ...], moves: tuple[Move, ...]) -> Saved:
    replay(model, pieces, moves)
    return Saved(pieces, moves)


def take_apart(model: Model, pieces: Sequence[Placed], control: Control) -> tuple[Move, ...] | None:
    """The verified moves of one valid assembly, if it has a sliding disassembly."""
    tally = among(model, [pieces], control, 1)
    if tally.too_large:
        raise OutOfMemory("taking this assembly apart needs more than the memory allowed")
    if not tally.finished:
        raise Undecided(control.time_limit)
    return tally.best[0].moves if tally.best else None
