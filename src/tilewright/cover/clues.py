"""Clues: some of a solution's options, which no other solution has all of."""

from collections.abc import Collection, Sequence

from tilewright.cover import _portable, tuning
from tilewright.cover.completing import completions
from tilewright.limits import Pulse


class Clues:
    """Threads may share one. Nothing that it answers depends on what it was asked before."""

    def __init__(self, root: _portable.State) -> None:
        self._root = root
        self._known: dict[frozenset[int], list[list[int]]] = {}

    def minimal(
        self, solution: list[int], able: list[int], most: int, pulse: Pulse
    ) -> list[int] | None:
        """At most `most` of those that are `able` to be clues, none of which can be spared.

        It tries to spare the earlier ones first. None if there are no such clues.
        """
        if len(completions(self._root.after(able), 2, pulse).solutions) > 1:
            return None  # more options can be added to it
        if (clues := self._thinned(able, most, pulse)) is not None:
            return clues
        clues = self._hitting(frozenset(solution), able, most, pulse)
        return clues and self._thinned(clues, most, pulse)

    def _thinned(self, clues: list[int], most: int, pulse: Pulse) -> list[int] | None:
        """A clue must stay if a solution has the others but not it."""
        kept: list[int] = []
        for number, clue in enumerate(clues):
            others = self._root.after(kept + clues[number + 1 :], [clue])
            if completions(others, 1, pulse).solutions:
                kept.append(clue)
            if len(kept) > most:
                return None
        return kept

    def _hitting(
        self, solution: frozenset[int], able: list[int], most: int, pulse: Pulse
    ) -> list[int] | None:
        """Every rival solution must lack some clue, so it tries each that one rival lacks."""
        stack: list[tuple[list[int], list[int]]] = [([], able)]
        while stack:
            clues, left = stack.pop()
            rival = next((x for x in self._two(clues, pulse) if solution != set(x)), None)
            if rival is None:
                return clues
            lacking = [option for option in left if option not in rival]
            for number, clue in enumerate(lacking if len(clues) < most else ()):
                stack.append(([*clues, clue], [x for x in left if x not in lacking[number:]]))
        return None

    def _two(self, clues: list[int], pulse: Pulse) -> list[list[int]]:
        pulse()
        if (found := self._known.get(key := frozenset(clues))) is None:
            found = completions(self._root.after(sorted(clues)), 2, pulse).solutions
            if len(self._known) < tuning.MOST_CLUES_KNOWN:
                self._known[key] = found
        return found


def difficulty(
    root: _portable.State, clues: Sequence[int], solution: Collection[int], pulse: Pulse
) -> float:
    """The guesses, and the options taken in vain, of someone who completes the only solution.

    They always turn to the item with the fewest options, and try those in a random order.
    """
    state, cost = root.after(clues), 0.0
    while choices := state.choices():
        right = [option for option in choices if option in solution]
        if wrong := [option for option in choices if option not in solution]:
            in_vain = sum(1 + completions(state.after([x]), 1, pulse).nodes for x in wrong)
            cost += 1 + in_vain / (1 + len(right))
        state = state.after(right[:1])
    return cost
