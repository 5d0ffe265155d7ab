"""Checking a solution of an exact-cover problem straight from the definition."""

from collections import Counter
from collections.abc import Hashable

from tilewright.cover.builder import Coloured, Named
from tilewright.errors import InvalidSolution, plural, quote


def verify_options(problem: Named, solution: list[int], partial: bool) -> None:
    """Raise InvalidSolution with the first fault."""
    matrix = problem.matrix
    uses: Counter[Hashable] = Counter()
    for number, times in Counter(solution).items():
        if not 0 <= number < len(matrix.options):
            raise InvalidSolution(f"there is no option {number}")
        if times > 1:
            raise InvalidSolution(f"option {number} is used {times} times")
        if not (matrix.options[number] < matrix.primary).any():
            raise InvalidSolution(f"option {number} has no primary item")
        uses.update(problem.option(number))
    # However many options agree on a colour, together they are one use.
    uses.update([entry.item for entry in uses if isinstance(entry, Coloured)])
    bounds = zip(problem.items, matrix.lower.tolist(), matrix.upper.tolist(), strict=True)
    for item, lower, upper in bounds:
        if uses[item] > upper or (uses[item] < lower and not partial):
            wanted = f"at most {upper}" if uses[item] > upper else f"at least {lower}"
            covered = plural(uses[item], "time")
            raise InvalidSolution(f"item {quote(item)} is covered {covered}; it must be {wanted}")
