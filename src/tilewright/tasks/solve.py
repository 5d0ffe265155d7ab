"""Listing a puzzle's solutions."""

from collections.abc import Iterator
from typing import Literal, get_args

from tilewright.cover import listing
from tilewright.cover.control import Control
from tilewright.errors import InputError, unknown
from tilewright.puzzle.decode import Decoder
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.model import Model, Placed
from tilewright.puzzle.placements import find_placements
from tilewright.tasks.obstacles import find_obstacle

UpTo = Literal["symmetry", "rotation", "none"]
"""What may carry one solution onto another for the two to count as one."""


def checked(up_to: UpTo) -> UpTo:
    if up_to not in get_args(UpTo):
        raise InputError(unknown("choice", up_to, get_args(UpTo)), key="up_to")
    return up_to


def solutions(model: Model, control: Control, up_to: UpTo) -> Iterator[tuple[Placed, ...]]:
    """One verified solution of each class, lazily."""
    placements = find_placements(model)
    if find_obstacle(placements, control, thorough=False):
        return
    encoding = Encoding(placements, tuned=True)
    job = encoding.job
    subgroup = {"symmetry": job.group.members, "rotation": encoding.rotations, "none": (0,)}[up_to]
    yield from map(Decoder(encoding).decode, listing.solutions(job, control, subgroup))
