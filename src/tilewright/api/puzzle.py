"""A puzzle, and everything that can be asked of it."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import index
from typing import Any, Self

import msgspec

from tilewright import draw, limits, storage
from tilewright.api import making
from tilewright.api.designs import Designs
from tilewright.api.explanation import Explanation
from tilewright.api.solution import PAGE_WIDTH, Solution
from tilewright.cover import LinearSystem, Problem, problem, solvers
from tilewright.cover.control import Control, Progress, generator, whole
from tilewright.cover.estimating import Estimate
from tilewright.cover.lasting import Lasting, Scheduler
from tilewright.cover.linear import answers
from tilewright.cover.solvers import Solver
from tilewright.errors import InputError, InvalidSolution, plural, unknown
from tilewright.files import puzzle_toml, solution_json
from tilewright.grids import Cell
from tilewright.make.output import Made
from tilewright.puzzle import spec
from tilewright.puzzle.dates import date_labels
from tilewright.puzzle.decode import Decoder
from tilewright.puzzle.encode import Encoding
from tilewright.puzzle.figures import board_figure, piece_figure
from tilewright.puzzle.model import Placed
from tilewright.puzzle.placements import find_placements
from tilewright.puzzle.resolve import resolve
from tilewright.puzzle.spec import Board, Forbid, Given, Known, Piece, Spec
from tilewright.puzzle.verify import Verifier
from tilewright.tasks import count, design, explain, solve
from tilewright.tasks.count import Counts
from tilewright.tasks.solve import UpTo

Table = Mapping[str, Any]
ENDINGS = (".toml", *problem.ENDINGS, *draw.ENDINGS)

_KEYS = {field.name: field.encode_name for field in msgspec.structs.fields(Spec)}


class Puzzle:
    """A board and pieces, with the same keys as the puzzle file. It never changes.

    Every search takes `threads` (all cores by default), `time_limit` in seconds, `memory` in bytes
    or as text such as "500M", and `progress`, a function that is called with each Progress.
    """

    def __init__(
        self,
        board: Board | Table,
        pieces: Iterable[Piece | Table],
        *,
        name: str = "",
        description: str = "",
        grid: str = "square",
        flips: bool | None = None,
        gaps: bool = False,
        distinguish: bool = False,
        givens: Iterable[Given | Table] = (),
        forbids: Iterable[Forbid | Table] = (),
    ) -> None:
        data = {
            "name": name,
            "description": description,
            "grid": grid,
            "flips": flips,
            "gaps": gaps,
            "distinguish": distinguish,
            "board": board,
            "piece": pieces,
            "given": givens,
            "forbid": forbids,
        }
        self._spec = spec.from_data(spec.to_data(data))
        self._model = resolve(self._spec)

    @classmethod
    def _of(cls, stated: Spec) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._spec, puzzle._model = stated, resolve(stated)
        return puzzle

    # What it is

    @property
    def name(self) -> str:
        return self._spec.name

    @property
    def description(self) -> str:
        return self._spec.description

    @property
    def grid(self) -> str:
        return self._model.grid.name

    @property
    def board(self) -> Board:
        """The board as it was stated."""
        return self._spec.board

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """The pieces as they were stated."""
        return self._spec.pieces

    @property
    def flips(self) -> bool | None:
        """As it was stated; None is the grid's default."""
        return self._spec.flips

    @property
    def gaps(self) -> bool:
        return self._spec.gaps

    @property
    def distinguish(self) -> bool:
        return self._spec.distinguish

    @property
    def givens(self) -> tuple[Given, ...]:
        return self._spec.givens

    @property
    def forbids(self) -> tuple[Forbid, ...]:
        return self._spec.forbids

    @property
    def known(self) -> Known | None:
        """A catalog puzzle's published counts."""
        return self._spec.known

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that a piece may cover, in ascending order."""
        return self._model.board.cells

    @property
    def shapes(self) -> dict[str, tuple[Cell, ...]]:
        """Each piece's cells, by its name."""
        return {entry.name: entry.drawn.cells for entry in self._model.entries}

    @property
    def piece_count(self) -> int:
        """How many pieces there are, with their copies; "any" counts as many as could fit."""
        return sum(kind.most or kind.most_within(len(self.cells)) for kind in self._model.kinds)

    @cached_property
    def placement_count(self) -> int:
        """In how many ways one piece can lie on the empty board, over all the kinds."""
        return len(find_placements(self._model))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_toml() == other.to_toml()

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __reduce__(self) -> tuple[Callable[[Spec], Self], tuple[Spec]]:
        return self._of, (self._spec,)

    def __repr__(self) -> str:
        sizes = (
            f"{plural(len(self.cells), self.grid + ' cell')}, {plural(self.piece_count, 'piece')}"
        )
        return f"<Puzzle {self.name!r}: {sizes}>"

    # Other puzzles

    def replace(self, **changes: Any) -> Self:
        """This puzzle with some of the constructor's arguments changed."""
        for key in changes:
            if key not in _KEYS:
                raise InputError(unknown("argument", key, _KEYS))
        data = spec.to_data(self._spec) | {"known": None}
        data |= spec.to_data({_KEYS[key]: value for key, value in changes.items()})
        return self._of(spec.from_data(data))

    def block(self, *cells: str | Sequence[int]) -> Self:
        """This puzzle with more cells taken out, each named by its label or its coordinates."""
        blocked = [*self.board.blocked, *cells]
        return self.replace(board=msgspec.structs.replace(self.board, blocked=blocked))

    def on(self, date: datetime.date) -> Self:
        """A calendar puzzle with the cells of a date taken out."""
        return self.block(*date_labels(date, self._model.board.labels.values()))

    def problem(self) -> Problem:
        """The plain exact-cover problem, with nothing pruned."""
        return Problem._of(Encoding(find_placements(self._model), tuned=False).named())

    def linear_system(self) -> LinearSystem:
        """A row for each cell and kind of piece, and a 0/1 variable for each placement."""
        return self.problem().linear_system()

    # Searches

    def count(
        self,
        *,
        up_to: UpTo = "symmetry",
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
        checkpoint: storage.FilePath | None = None,
        scheduler: Scheduler | None = None,
    ) -> Counts:
        """The three counts, or only the total if `up_to` is "none"."""
        control = Control(threads, time_limit, memory, progress)
        lasting = Lasting(checkpoint, scheduler)
        return count.count(self._model, control, solve.checked(up_to) != "none", lasting)

    def solutions(
        self,
        *,
        up_to: UpTo = "symmetry",
        solver: Solver = "native",
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
        checkpoint: storage.FilePath | None = None,
        scheduler: Scheduler | None = None,
    ) -> Iterator[Solution]:
        """One solution of each class, lazily. Raises Undecided at the time limit."""
        control = Control(threads, time_limit, memory, progress)
        lasting = Lasting(checkpoint, scheduler, solvers.checked(solver))
        found = solve.solutions(self._model, control, solve.checked(up_to), solver, lasting)
        return (Solution(pieces, self._model) for pieces in found)

    def solve(
        self,
        *,
        solver: Solver = "native",
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Solution | None:
        """A solution, or None if there is none. Raises Undecided at the time limit."""
        found = self.solutions(
            solver=solver, threads=threads, time_limit=time_limit, memory=memory, progress=progress
        )
        return next(found, None)

    def sample(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Iterator[Solution]:
        """Independent solutions, each exactly uniform among all; none if there is none."""
        control = Control(threads, time_limit, memory, progress)
        found = solve.sample(self._model, control, whole(n, "n"), generator(seed))
        return (Solution(pieces, self._model) for pieces in found)

    def estimate(
        self,
        *,
        seed: int | None = 0,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Estimate:
        """The total and the time to count it, with error bars, in a few seconds."""
        control = Control(threads, time_limit, memory, progress)
        return count.estimate(self._model, control, generator(seed))

    def explain(
        self,
        *,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Explanation:
        """Why there is no solution, or that there is one. At the time limit it is undecided."""
        control = Control(threads, time_limit, memory, progress)
        return Explanation._of(explain.explain(self._model, control), self._model)

    def _why_none(self) -> str:
        """The reason, once a search has found no solution."""
        reason = explain.known_impossible(self._model)
        if self.board.labels and not self.board.blocked:
            return f"{reason}; --block or --date takes labelled cells out"
        return reason

    # Designing and making

    def design(
        self,
        *,
        up_to: UpTo = "symmetry",
        empty: str | None = None,
        threads: int | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Designs:
        """The sets of these pieces that fill the board. A plain count is the most that may be used.

        If `empty` is given, each cell that stays empty counts as a piece of that name.
        """
        control, pool = (
            Control(threads, time_limit, memory, progress),
            design.as_pool(self._model, self._spec),
        )
        return Designs(design.designs(pool, control, solve.checked(up_to), empty), pool)

    def pick(self, name: str) -> Self:
        """This puzzle with just the pieces in a design's name."""
        names = design.names_in(name)
        return self.replace(
            pieces=design.picked(self._model, self._spec, names),
            name=",".join(names),
            description="",
        )

    def cut(
        self,
        path: storage.FilePath,
        *,
        solution: Solution | None = None,
        time_limit: float | None = None,
        progress: Callable[[Progress], None] | None = None,
        **settings: Any,
    ) -> Made:
        """Write .svg, .dxf or .pdf to cut, or .stl or .3mf to print, with any `Settings`."""

        def solved() -> Solution | None:
            if solution is not None:
                return self.verify(solution)
            return self.solve(
                threads=1, time_limit=time_limit, progress=progress
            )  # always the same

        return making.cut(
            self._model, path, making.settings_of(settings), solved, solution is not None
        )

    # Solutions from elsewhere

    def verify(
        self,
        pieces: Solution | Iterable[tuple[str, Iterable[Sequence[int]]]],
        *,
        partial: bool = False,
    ) -> Solution:
        """The named pieces as a Solution, or InvalidSolution with the first fault."""
        named = pieces.pieces if isinstance(pieces, Solution) else pieces
        try:
            placed = tuple(
                Placed(str(name), tuple(sorted(tuple(map(index, cell)) for cell in cells)))
                for name, cells in named
            )
        except (TypeError, ValueError):
            raise InputError("expected pairs of a name and cells of whole numbers") from None
        self._verifier.check(placed, partial)
        return Solution(placed, self._model)

    @cached_property
    def _verifier(self) -> Verifier:
        return Verifier(self._model)

    def load_solutions(
        self, path: storage.FilePath, *, partial: bool = False
    ) -> Iterator[Solution]:
        """The solutions in a JSON file or another solver's, each verified as it is read."""
        with storage.blame(storage.display_name(path)):
            text = storage.read_text(path, limits.DATA_BYTES)
            tilings = (self._answers if answers.is_answer(text) else solution_json.read_tilings)(
                text
            )
            for number, pieces in enumerate(tilings, 1):
                try:
                    yield self.verify(pieces, partial=partial)
                except InvalidSolution as fault:
                    raise InvalidSolution(f"solution {number}: {fault}", fault.piece) from None

    def _answers(self, text: str) -> Iterator[tuple[Placed, ...]]:
        encoding = Encoding(find_placements(self._model), tuned=False)
        size = len(encoding.placements)
        return map(Decoder(encoding).pieces, answers.read(text, size, size))

    # Showing and saving

    def text(self, *, colour: bool = False, width: int = PAGE_WIDTH) -> str:
        """The board and the pieces in characters, with a terminal's colours if asked."""
        board, pieces = self._figures()
        return f"{draw.text([board], colour, width)}\n\n{draw.text(pieces, colour, width)}"

    def to_toml(self) -> str:
        return puzzle_toml.write(self._spec)

    def to_svg(self) -> str:
        """A picture of the board and the pieces."""
        return draw.to_svg(draw.inventory(*self._figures(), self.name))

    def save(self, path: storage.FilePath) -> None:
        """Write .toml, the plain model as .dlx, .lp, .mps or .cnf, or a picture, by the ending."""
        ending = storage.ending(path, ENDINGS)
        if ending == ".toml":
            storage.write_bytes(path, self.to_toml().encode())
        elif ending in problem.ENDINGS:
            self.problem().save(path)
        else:
            draw.save(draw.inventory(*self._figures(), self.name), path)

    def _figures(self) -> tuple[draw.Figure, list[draw.Figure]]:
        model = self._model
        return board_figure(model, model.givens), [piece_figure(model, e) for e in model.entries]

    def _repr_svg_(self) -> str:
        return self.to_svg()
