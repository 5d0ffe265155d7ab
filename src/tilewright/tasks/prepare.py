"""From a puzzle to the job that every search of it runs."""

from typing import NamedTuple

from tilewright.cover.control import Control
from tilewright.cover.job import Job
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.model import Model
from tilewright.puzzle.placements import find_placements
from tilewright.tasks.obstacles import find_obstacle
from tilewright.tasks.parity import with_parity


class Prepared(NamedTuple):
    encoding: Encoding
    job: Job


def prepare(model: Model, control: Control, tuned: bool = True) -> Prepared | None:
    """The puzzle, ready to search; None if there is a cheap reason that it has no solution."""
    placements = find_placements(model)
    if find_obstacle(placements, control, thorough=False):
        return None
    encoding = Encoding(placements, tuned)
    return Prepared(encoding, with_parity(encoding) if tuned else encoding.job)
