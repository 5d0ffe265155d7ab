"""A problem, with the hints that make it quicker."""

from dataclasses import dataclass

from tilewright.cover.control import Control
from tilewright.cover.group import Group
from tilewright.cover.matrix import Case, Matrix
from tilewright.cover.pruning import prune


@dataclass(frozen=True, eq=False)
class Job:
    matrix: Matrix
    group: Group

    @staticmethod
    def plain(matrix: Matrix) -> "Job":
        return Job(matrix, Group.trivial(matrix))

    def start(self, control: Control) -> Case | None:
        """The whole problem, pruned; None if that shows it to have no solution."""
        whole = Case(self.matrix, self.matrix.whole().allowed, 1, self.group.members)
        case, hopeless = prune(whole, control, self.group)
        return case if hopeless is None else None
