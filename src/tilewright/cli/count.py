"""count and status."""

import time
from typing import TYPE_CHECKING

import click

from tilewright import storage
from tilewright.cli import naming, options, stats, suggest, terminal
from tilewright.cli.exits import Exit
from tilewright.cli.layout import Flag, Sectioned
from tilewright.cli.options import Limits, LongSearch, Subject
from tilewright.errors import InputError, Undecided

if TYPE_CHECKING:
    from tilewright.api import Counts, Puzzle
    from tilewright.cover import Problem
    from tilewright.tasks.solve import UpTo

_WORDS = {
    "total": "in total",
    "distinct_rotations": "distinct up to rotation",
    "distinct": "distinct up to rotation and reflection",
}


@click.command(cls=Sectioned)
@naming.subject
@options.up_to
@click.option(
    "--limit",
    cls=Flag,
    type=click.IntRange(1),
    metavar="N",
    help="Stop at N solutions. Use 2 to ask whether a solution is unique.",
)
@click.option("--all-dates", is_flag=True, help="Count a calendar puzzle on each of the 366 dates.")
@options.output(f"the heat map of --all-dates as {options.PICTURE}")
@options.as_json
@options.search
@options.resumable
def count(
    subject: Subject,
    up_to: "UpTo",
    limit: int | None,
    all_dates: bool,
    output: str | None,
    as_json: bool,
    limits: Limits,
    resumable: LongSearch,
) -> Exit:
    """Count the solutions, in total and up to symmetry."""
    from tilewright.api import Puzzle

    if all_dates:
        if limit or any(resumable.values()):
            raise InputError("--all-dates takes no --limit, --checkpoint or --scheduler")
        return _count_dates(options.with_board(subject, "--all-dates"), output, as_json, limits)
    if output is not None:
        raise InputError("-o draws the heat map of --all-dates; 'solve' writes solutions")
    counts = (
        subject.count(up_to=up_to, limit=limit, **limits, **resumable)
        if isinstance(subject, Puzzle)
        else _count(subject, limit, limits, resumable)
    )
    limits["progress"].clear()
    figures = {key: value for key in _WORDS if (value := getattr(counts, key)) is not None}
    data = figures | {"complete": counts.complete, "seconds": round(counts.seconds, 6)}
    data |= {"limited": counts.limited} if limit else {}
    print(
        terminal.json_object(data | stats.keys()) if as_json else _table(figures, counts.complete)
    )
    if isinstance(subject, Puzzle) and counts.complete and not counts.total and not as_json:
        terminal.note(f"No solution: {subject._why_none()}.")
    if not (counts.complete or counts.limited):
        raise Undecided(limits["time_limit"] or 0)
    return Exit.DONE


def _count_dates(puzzle: "Puzzle", output: str | None, as_json: bool, limits: Limits) -> Exit:
    from tilewright import draw

    storage.check_output(output, draw.ENDINGS)
    found = options.cleared(limits, puzzle.count_dates(**limits))
    if as_json:
        data = {"dates": found.dates, "total": found.total, "complete": found.complete}
        print(terminal.json_object(data | stats.keys()))
    else:
        print(*[found.text()] * (output is None), found.summary(), sep="\n\n")
    if output is not None:
        found.save(output)
        terminal.note(f"Wrote {output}.")
    if not found.complete:
        raise Undecided(limits["time_limit"] or 0)
    return Exit.DONE


def _count(
    problem: "Problem", limit: int | None, limits: Limits, resumable: LongSearch
) -> "Counts":
    from tilewright.api import Counts

    began = time.perf_counter()
    try:
        total, complete = problem.count(limit=limit, **limits, **resumable), True
    except Undecided as stopped:
        total, complete = stopped.at_least, False
    limited = total == limit
    return Counts(total, None, None, complete and not limited, time.perf_counter() - began, limited)


def _table(figures: dict[str, int], complete: bool) -> str:
    texts = {key: terminal.digits(value, grouped=True) for key, value in figures.items()}
    width = min(60, len(texts["total"]))
    words = _WORDS | {"total": f"solution{'s' * (figures['total'] != 1)} in total"}
    return "\n".join(
        f"{'at least ' * (not complete)}{text:>{width}} {words[key]}" for key, text in texts.items()
    )


@click.command()
@click.argument("file", shell_complete=suggest.files)
@options.as_json
def status(file: str, as_json: bool) -> None:
    """Show how far a long search has come.

    FILE is the one that was given to --checkpoint. The search may still be running.
    """
    from tilewright.runtime.checkpoint import TASKS, status

    found = status(file)
    if as_json:
        print(terminal.json_object(vars(found)))
        return
    task = TASKS.get(found.task, "search")
    state = "finished" if found.finished else "running" if found.running else "stopped"
    print(f"The {task} is {state}, after {terminal.duration(found.seconds)}.")
    if found.task == "pack":
        done = f"; that round is about {found.fraction:.0%} done" * (not found.finished)
        print(f"{found.stage.capitalize()}{done}.{' It is a solution.' * found.solutions}")
        return
    if not found.finished:
        method = f" by the {found.method}" * (found.task != "disassemble")
        words = [f"{found.stage.capitalize()}{method}: about {found.fraction:.0%} done"]
        if found.seconds_left is not None:
            words.append(f"with about {terminal.duration(found.seconds_left)} left")
        print(f"{', '.join(words)}.")
    figure = f"{terminal.digits(found.solutions, True)} solution{'s' * (found.solutions != 1)}"
    print(f"{figure} {'in total' if found.finished else 'so far'}.")
