"""From the engine's options back to named pieces."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat

from tilewright.grids import Shape
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.model import Kind, Placed
from tilewright.puzzle.verify import Verifier


class Decoder:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding, self._model = encoding, encoding.model
        self._given = {cells: name for name, cells in self._model.givens}
        self._given_copies = Counter(self._given.values())
        self._lying = lru_cache(maxsize=1 << 16)(self._placement)
        self._verifier = Verifier(self._model)

    def decode(self, solution: Iterable[int]) -> tuple[Placed, ...]:
        """The pieces that the options place, verified."""
        pieces = self.pieces(solution)
        self._verifier.check(pieces)
        return pieces

    def pieces(self, solution: Iterable[int]) -> tuple[Placed, ...]:
        """The same, unverified. Copies past a kind's count take its first name."""
        copies: dict[int, list[Shape]] = {}
        for option in solution:
            if placement := self._lying(option):
                copies.setdefault(placement[0], []).append(placement[1])
        pieces: list[Placed] = []
        for number, shapes in sorted(copies.items()):
            kind = self._model.kinds[number]
            names = self._names_in_turn(kind)
            for cells in sorted(shapes):
                pieces.append(Placed(self._given.get(cells) or next(names, kind.name), cells))
        return tuple(pieces)

    def names(self, kind: int, copies: int) -> list[str]:
        """What so many copies of a kind are called, with the givens among them."""
        entries = [entry.name for entry in self._model.kinds[kind].entries]
        given = (name for name in self._given_copies.elements() if name in entries)
        names = chain(given, self._names_in_turn(self._model.kinds[kind]))
        return sorted(islice(names, copies), key=entries.index)

    def _placement(self, option: int) -> tuple[int, Shape] | None:
        placements, number = self._encoding.placements, self._encoding.source[option]
        if number >= len(placements):
            return None
        cells = self._model.board.cells
        return int(placements.kind[number]), tuple([cells[i] for i in placements.cells[number]])

    def _names_in_turn(self, kind: Kind) -> Iterator[str]:
        """Names for the copies that are not given: first those that entries need, then any more."""
        if len(kind.entries) == 1:
            return repeat(kind.name)
        given = self._given_copies
        needed = (repeat(entry.name, entry.least - given[entry.name]) for entry in kind.entries)
        allowed = (
            repeat(e.name)
            if e.most is None
            else repeat(e.name, e.most - max(e.least, given[e.name]))
            for e in kind.entries
        )
        return chain.from_iterable(chain(needed, allowed))
