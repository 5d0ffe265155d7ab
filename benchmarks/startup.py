"""Short jobs, in which starting and setting up take most of the time."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.bench import Bench, checked, timed
from benchmarks.families import sudoku_clues
from benchmarks.instances import sudoku

SUDOKUS, HOLES = 200, 54


def startup(bench: Bench) -> None:
    def processes() -> Iterator[list[object]]:
        for words in (["count", "soma"], ["solve", "soma"], ["--version"]):
            ours, numpy = beside_numpy(words, 2 * bench.repeats)
            yield [f"`tilewright {' '.join(words)}`", ours, numpy, ours / numpy]

    def sudokus() -> Iterator[list[object]]:
        clues = [sudoku_clues(HOLES, bench.seed + n) for n in range(SUDOKUS)]
        (listed := bench.folder / "sudokus.txt").write_text("\n".join(clues))
        files = [bench.folder / f"sudoku{n}.dlx" for n in range(SUDOKUS)]
        for each, file in zip(clues, files, strict=True):
            sudoku(each).save(file)
        ours, peers = bench.ours(listed, SUDOKUS, "sudokus"), {}
        for peer in bench.commands:
            best = bench.best(partial(bench.command, peer, files, "first", 60))
            peers[peer] = best and checked(best, SUDOKUS, f"{peer} on the sudokus")
        name = f"{SUDOKUS} sudokus"
        speed_up = bench.speed_up(name, ours.seconds, peers) if any(peers.values()) else None
        yield [name, ours, *peers.values(), speed_up]

    bench.table("Start-up", ["Command", "Seconds", "`import numpy`", "Ratio"], processes())
    bench.table(
        "Many small problems", ["Job", "Tilewright", *bench.commands, "Speed-up"], sudokus()
    )


def beside_numpy(words: list[str], repeats: int) -> tuple[float, float]:
    """The best times of a command and of importing NumPy. They take turns, as speeds drift."""
    both = [sys.executable, "-m", "tilewright", *words], [sys.executable, "-c", "import numpy"]
    ours, numpy = zip(*([timed(each, 1)[1] for each in both] for _ in range(repeats)), strict=True)
    return min(ours), min(numpy)
