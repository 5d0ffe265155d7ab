"""Fractal jigsaws, from nothing to the ranked list."""

from collections.abc import Iterator

from benchmarks.bench import Bench, table
from tilewright.fractal import Jigsaw


def jigsaws(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for side, sizes, most in ((6, "2-4", 0.13 * bench.unit), (7, "2-3", 60)):
            # Counting alone goes another way, by a sweep.
            total = Jigsaw(side, sizes, dots=True).pool.count(up_to="none").total
            ours = bench.ours(bench.folder, total, f"jigsaw {side} {sizes}")
            name, memory = f"side {side}, sizes {sizes}, dots", round(ours.megabytes or 0)
            bench.against(f"{name}: memory", memory, high=1000)
            target = bench.against(name, ours.seconds, high=round(most, 2))
            yield [name, f"{total:,}", ours, ours.seconds / bench.unit, target, memory]

    table("Fractal jigsaws", ["Family", "Solutions", "Seconds", "U", "Target (s)", "MB"], rows())
