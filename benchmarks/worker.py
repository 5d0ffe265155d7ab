"""One measurement, in a process of its own: `python -m benchmarks.worker SOLVER FILE TASK THREADS`.

It prints the answer, the seconds from parsed input to that answer, and the peak memory.
"""

import json
import re
import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import tilewright as tw
    from tilewright.cover import Problem

Run = Callable[[], int]

SEARCHING = ("api.solution", "cover.listing", "puzzle.decode")
"""Modules that a search would import on first use. No peer's imports are timed either."""


class Dlx(NamedTuple):
    primary: dict[str, tuple[int, int]]
    secondary: list[str]
    options: list[list[str]]

    @staticmethod
    def read(path: str) -> "Dlx":
        lines = Path(path).read_text().splitlines()
        head, *options = (line.split() for line in lines if not line.startswith("|"))
        split = head.index("|") if "|" in head else len(head)
        primary = {}
        for word in head[:split]:
            *bounds, name = re.split("[:|]", word)
            primary[name] = (int(bounds[0]), int(bounds[-1])) if bounds else (1, 1)
        return Dlx(primary, head[split + 1 :], options)

    @property
    def multiple(self) -> bool:
        return set(self.primary.values()) != {(1, 1)}

    @property
    def coloured(self) -> bool:
        return any(":" in word for option in self.options for word in option)


def _loaded(path: str) -> "tw.Puzzle | Problem":
    """By public names alone, since the interpreter may be that of another release."""
    import tilewright as tw
    from tilewright.cover import Problem

    return Problem.load(path) if path.endswith(".dlx") else tw.load(path)


def tilewright(path: str, task: str, threads: int) -> Run:
    from tilewright.cover import Problem, native

    if task.startswith("jigsaw"):
        from tilewright.fractal import Jigsaw

        _, side, sizes = task.split()
        return lambda: Jigsaw(int(side), sizes, dots=True).puzzles(threads=threads).total
    for module in SEARCHING:
        import_module(f"tilewright.{module}")
    native.kernels()
    if task == "sudokus":
        from benchmarks.instances import sudoku_options

        listed = [*map(sudoku_options, Path(path).read_text().split())]
        return lambda: sum(Problem(options=x).solve(threads=threads) is not None for x in listed)
    subject = _loaded(path)
    if task == "apart" and not isinstance(subject, Problem):
        among = [*islice(subject.solutions(threads=1), 1)]
        return lambda: subject.disassemble(among, threads=threads).solutions
    if task == "placements" and not isinstance(subject, Problem):
        return lambda: subject.placement_count
    if task == "lp":
        return lambda: _written(subject.save, Path(path).with_suffix(".lp"))
    if task in ("most", "least"):
        import_module("tilewright.api.best")
        return lambda: _optimum(subject, task, threads)
    if task == "first":
        return lambda: int(subject.solve(threads=threads) is not None)
    if isinstance(subject, Problem):
        return lambda: subject.count(threads=threads)
    return lambda: subject.count(threads=threads).total


def _optimum(puzzle: Any, end: str, threads: int) -> int:
    return int(puzzle.best(**{end: "pieces"}, threads=threads).value)


def _written(save: Callable[[Path], None], path: Path) -> int:
    save(path)
    size = path.stat().st_size
    path.unlink()
    return size


def cpsat(path: str, task: str, threads: int) -> Run:
    """The optimum, or every solution in one search. Building the model is not timed."""
    from ortools.sat.python import cp_model

    from tilewright.cover.solvers.cpsat import model_of

    model, variables = model_of(_loaded(path).linear_system())
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = threads
    if task in ("most", "least"):
        (model.maximize if task == "most" else model.minimize)(sum(variables))
        return lambda: (
            round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else -1
        )
    solver.parameters.enumerate_all_solutions = True
    found: list[None] = []
    counter = type(
        "Counter",
        (cp_model.CpSolverSolutionCallback,),
        {"on_solution_callback": lambda _: found.append(None)},
    )

    def run() -> int:
        solver.solve(model, counter())
        return len(found)

    return run


def highs(path: str, task: str, threads: int) -> Run:
    """The optimum of the exported LP file. Reading that is not timed."""
    import highspy

    aim: dict[str, Any] = {task: "pieces"}
    _loaded(path).save(model := Path(path).with_suffix(".lp"), **aim)
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", threads)
    solver.readModel(str(model))

    def run() -> int:
        solver.run()
        return round(float(solver.getInfo().objective_function_value))

    return run


def miniexact(path: str, task: str, _: int) -> Run:
    import miniexact

    dlx = Dlx.read(path)
    solver = getattr(miniexact, f"miniexacts_{'m' if dlx.multiple else 'xc'[dlx.coloured]}")()
    number = {name: solver.primary(name, *bounds) for name, bounds in dlx.primary.items()}
    number |= {name: solver.secondary(name) for name in dlx.secondary}
    colours: dict[str, int] = {}
    for option in dlx.options:
        for word in option:
            name, _colon, colour = word.partition(":")
            if colour and colour not in colours:
                colours[colour] = solver.color(colour)
            solver.add(number[name], colours.get(colour, 0))
        solver.add(0)
    most = 1 if task == "first" else None
    return lambda: sum(1 for _ in islice(iter(lambda: solver.solve() == 10, False), most))


def xcover(path: str, task: str, _: int) -> Run | None:
    warnings.simplefilter("ignore")
    from xcover import covers

    dlx = Dlx.read(path)
    if dlx.multiple:
        return None
    list(covers([["a", "x:1"]], ["a"], ["x"], colored=True))  # compiles it
    most = 1 if task == "first" else None
    return lambda: sum(
        1 for _ in islice(covers(dlx.options, [*dlx.primary], dlx.secondary, dlx.coloured), most)
    )


SOLVERS: dict[str, Callable[[str, str, int], Run | None]] = {
    "tilewright": tilewright,
    "miniexact": miniexact,
    "xcover": xcover,
    "cpsat": cpsat,
    "highs": highs,
}


def peak_megabytes() -> float | None:
    """From Linux's own record, since getrusage counts the parent's memory too."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else None


def main(solver: str, path: str, task: str, threads: str) -> None:
    run = SOLVERS[solver](path, task, int(threads))
    print("ready" if run else "unable", flush=True)
    if run:
        began = time.perf_counter()
        answer = run()
        seconds = time.perf_counter() - began
        print(json.dumps([hex(answer), seconds, peak_megabytes()]))


if __name__ == "__main__":
    main(*sys.argv[1:])
