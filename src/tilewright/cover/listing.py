"""Listing solutions lazily, in bounded memory.

Solutions are remembered while several methods could find them, and no longer. In a checkpoint,
"solutions" is compressed batches of them, one of each class, and "remembered" is the method that
the rest was left to, if any, with the solutions found before that.
"""

import zlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing

from msgspec.msgpack import decode, encode

from tilewright.cover import tuning
from tilewright.cover.group import Group
from tilewright.cover.instance import Instance
from tilewright.cover.matrix import Case
from tilewright.cover.presolve import presolve
from tilewright.cover.search.method import Slice
from tilewright.cover.search.portfolio import Maker, Portfolio
from tilewright.cover.search.tree import Tree
from tilewright.errors import Undecided
from tilewright.runtime.checkpoint import Read, Snapshot
from tilewright.runtime.control import Control

_PAGE = 10_000  # solutions


def solutions(
    instance: Instance, control: Control, subgroup: Sequence[int] = (0,), more: Iterable[Maker] = ()
) -> Iterator[list[int]]:
    """One solution of each class under `subgroup`. Raises Undecided at the time limit."""
    if control.checkpoint.store:
        for solution in _Kept(instance, control, more).solutions():
            yield from variants(solution, instance.group, subgroup)
        return
    for done in slices(instance, control, more):
        for solution in done.solutions:
            yield from variants(solution, instance.group, subgroup)
            control.check()


def slices(
    instance: Instance, control: Control, more: Iterable[Maker] = ()
) -> Generator[Slice, None, None]:
    """One solution of each class under the whole group, with the work done on the way."""
    if not (case := presolve(instance, control)):
        return
    with closing(Listing(instance, case, control, more, control.long)) as listing:
        while listing.total is None:
            yield listing.step()


class Listing:
    """A portfolio that gives no class twice. If `exhaustive` it can be saved."""

    def __init__(
        self,
        instance: Instance,
        case: Case,
        control: Control,
        more: Iterable[Maker] = (),
        exhaustive: bool = True,
    ) -> None:
        self._portfolio = Portfolio(instance, case, control, "list", more, None, exhaustive)
        self.group, self._exhaustive = instance.group, exhaustive
        self._remembered: list[list[int]] = []
        self._seen: set[tuple[int, ...]] = set()  # their images
        self._finders: set[str] = set()  # of those; the tree alone never repeats a class
        self._room, self._changed = tuning.MOST_REMEMBERED, True

    @property
    def total(self) -> int | None:
        """Set when it is over."""
        return self._portfolio.total

    def step(self) -> Slice:
        portfolio = self._portfolio
        done = portfolio.step()
        if portfolio.leader.committed:
            if not self._seen or self._finders == {Tree.name} == {portfolio.leader.name}:
                return done
            return done._replace(
                solutions=[x for x in done.solutions if tuple(x) not in self._seen]
            )
        new = [solution for solution in done.solutions if self._remember(solution)]
        self._finders |= {portfolio.leader.name} if new else set()
        flowing = self._exhaustive and portfolio.found >= tuning.TELLING and not portfolio.barren
        if portfolio.total is None and (flowing or self._room <= 0):
            portfolio.commit()
            self._changed = True
        return done._replace(solutions=new)

    def _remember(self, solution: list[int]) -> bool:
        """Is its class new?"""
        if tuple(solution) in self._seen:
            return False
        members = self.group.members
        images = self.group.images(solution, members) if len(members) > 1 else [solution]
        self._seen.update(map(tuple, images))
        self._remembered.append(solution)
        self._room, self._changed = self._room - (len(solution) + 8) * len(members), True
        return True

    def restore(self, read: Read) -> None:
        portfolio = self._portfolio
        portfolio.restore(read)
        # A checkpoint that has a tree and remembers nothing was the tree's alone.
        name = Tree.name if any(read("listing/tree")) else None
        for page in read("remembered"):
            name, solutions = decode(page, type=tuple[str | None, list[list[int]]])
            self._finders.add("an earlier run")
            for solution in solutions:
                self._remember(solution)
        if name:
            portfolio.commit(next(each for each in portfolio.methods if each.name == name))

    def snapshot(self, bulky: bool) -> Snapshot:
        saved, leader = self._portfolio.snapshot(bulky), self._portfolio.leader
        if not self._changed:
            return saved
        self._changed, name = False, leader.name if leader.committed else None
        return saved._replace(
            solutions=max(saved.solutions, len(self._seen)),
            replaced={**saved.replaced, "remembered": [encode((name, self._remembered))]},
        )

    def close(self) -> None:
        self._portfolio.close()


class _Kept:
    """A listing whose solutions come after the search, so that a resumed one goes straight on."""

    def __init__(self, instance: Instance, control: Control, more: Iterable[Maker]) -> None:
        self._instance, self._control, self._more = instance, control, more
        self._unsaved: list[list[int]] = []

    def solutions(self) -> Iterator[list[int]]:
        checkpoint, stopped = self._control.checkpoint, None
        try:
            if not checkpoint.about.finished:
                checkpoint.finish(self._search())
        except Undecided as error:
            stopped = error
        assert checkpoint.store
        for page in checkpoint.store.read("solutions"):
            yield from decode(zlib.decompress(page), type=list[list[int]])
        if stopped:
            raise stopped

    def _search(self) -> int:
        if not (case := presolve(self._instance, self._control)):
            return 0
        listing = self._listing = Listing(self._instance, case, self._control, self._more)
        with closing(listing), self._control.checkpoint.keeping(self):
            while listing.total is None:
                self._unsaved += listing.step().solutions
                self._control.checkpoint.tick(self)
        return listing.total

    def restore(self, read: Read) -> None:
        self._listing.restore(read)

    def snapshot(self, bulky: bool) -> Snapshot:
        found, self._unsaved = self._unsaved, []
        pages = (
            zlib.compress(encode(found[n : n + _PAGE]), 1) for n in range(0, len(found), _PAGE)
        )
        return self._listing.snapshot(bulky)._replace(appended={"solutions": pages})


def variants(solution: list[int], group: Group, subgroup: Sequence[int]) -> Iterator[list[int]]:
    """The solution, then one of each other class under `subgroup` among its images."""
    if len(subgroup) == len(group.members):
        yield solution
        return
    yield from once_each(group.images(solution, group.members), group, subgroup)


def once_each(
    found: Iterable[list[int]], group: Group, subgroup: Sequence[int]
) -> Iterator[list[int]]:
    """The first solution of each class under `subgroup`, remembering them all."""
    seen: set[tuple[int, ...]] = set()
    for solution in found:
        if tuple(solution) not in seen:
            images = group.images(solution, subgroup) if len(subgroup) > 1 else [solution]
            seen.update(map(tuple, images))
            yield solution
