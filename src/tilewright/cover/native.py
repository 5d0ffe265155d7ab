"""The native kernels: choosing a code path, and what each path provides."""

import importlib
import os
from collections.abc import Sequence
from functools import cache
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from tilewright.cover.ragged import Ints
from tilewright.errors import InputError, unknown

PATHS = ("avx512", "avx2", "portable")

Step = tuple[int, int, int]
"""At a node of the search tree: the item branched on, the child taken, how many it has."""


class Run(Protocol):
    count: int
    nodes: int
    work: int
    solutions: bytes
    resume: list[Step]


class Sweep(Protocol):
    total: bytes
    work: int
    memory: int
    stage: int
    stages: int
    returning: bool

    def advance(self, budget: int, /) -> int: ...
    def solution(self, rank: NDArray[np.uint64], /) -> list[int]: ...
    def order(self) -> list[int]: ...
    def pages(self) -> list[tuple[int, int]]: ...
    def page(self, stage: int, first: int, /) -> bytes: ...
    def restore(self, page: NDArray[np.uint64], /) -> bool: ...


class Finder(Protocol):
    work: int
    solution: list[int]

    def advance(self, budget: int, /) -> bool: ...


class Beam(Finder, Protocol):
    memory: int


class Inventory(Protocol):
    size: int
    bytes: int

    def add(self, run: Run, weight: int, /) -> None: ...
    def sets(self) -> list[tuple[list[int], int, list[int]]]: ...
    def efforts(self, sets: list[list[int]], /) -> list[float]: ...


class State(Protocol):
    def search(
        self,
        start: tuple[Step, ...],
        fixed: int,
        budget: int,
        wanted: int,
        marked: Inventory | None,
        /,
    ) -> Run: ...
    def regions(self) -> bytes: ...
    def beam(self, orders: Sequence[Ints], invent: bool, /) -> Beam | None: ...
    def sweep(
        self, orders: Sequence[Ints], invent: bool, memory: int, ranked: bool, /
    ) -> Sweep | None: ...


class Pruner(Protocol):
    live: bytes
    hopeless: int

    def advance(self, budget: int, /) -> bool: ...


class Probe(Protocol):
    spent: int
    solutions: float
    work: float
    exact: bool

    def advance(self, budget: int, /) -> bool: ...


class Matrix(Protocol):
    def state(self, allowed: NDArray[np.uint64], /) -> State: ...


class Kernels(Protocol):
    def code_paths(self) -> list[str]: ...
    def Matrix(
        self, primary: int, lower: Ints, upper: Ints, starts: Ints, items: Ints, tags: Ints, /
    ) -> Matrix: ...
    def Diver(self, root: State, seed: int, /) -> Finder: ...
    def Inventory(self, starts: Ints, labels: Ints, memory: int, /) -> Inventory: ...
    def Pruner(self, root: State, /) -> Pruner: ...
    def Probe(self, root: State, width: int, seed: int, /) -> Probe: ...


@cache
def _load(path: str) -> Kernels:
    return cast(Kernels, importlib.import_module(f"tilewright.cover._{path}"))


def code_paths() -> list[str]:
    """The code paths that this processor can run, fastest first."""
    return _load("portable").code_paths()


def code_path() -> str:
    """The code path in use: the fastest, unless TILEWRIGHT_SIMD names another."""
    available = code_paths()
    path = os.environ.get("TILEWRIGHT_SIMD", "").strip().lower() or available[0]
    if path not in PATHS:
        raise InputError(unknown("code path", path, PATHS), key="TILEWRIGHT_SIMD")
    if path not in available:
        cause = f"this processor cannot run {path}; it can run {', '.join(available)}"
        raise InputError(cause, key="TILEWRIGHT_SIMD")
    return path


def kernels() -> Kernels:
    """The kernels of the code path in use."""
    return _load(code_path())
