"""The jobs of the jigsaw designer."""

from functools import partial
from typing import Literal

from msgspec import Struct

from tilewright import draw
from tilewright.api import Design
from tilewright.errors import InputError
from tilewright.fractal import Jigsaw
from tilewright.views.figures import board_figure
from tilewright.web.asked import Data
from tilewright.web.downloads import Ending, checked, send_file
from tilewright.web.searches import PAGE, limits_for
from tilewright.web.workers import Send

SOUGHT = 6  # jigsaws at a time


class Family(Struct):
    board: Literal["triangle", "hexagon", "rhombus"] = "triangle"
    side: int | None = None
    sizes: str = "2-3"
    dots: bool = True
    bridged: bool = False
    bounds: dict[Literal["min_pieces", "max_pieces", "max_copies", "max_solutions"], int] = {}
    start: int = 0
    seconds: float | None = None
    name: str = ""
    ending: Ending = ".svg"
    settings: Data = {}
    preview: bool = False
    placed: list[tuple[str, list[tuple[int, ...]]]] = []
    """A solution of the one that is named, which spares a search."""

    def jigsaw(self) -> Jigsaw:
        return Jigsaw(self.side, self.sizes, dots=self.dots, bridged=self.bridged, board=self.board)


def jigsaws(asked: Family, send: Send) -> None:
    """A page of the list, or of what a search finds if the sets are too many to list."""
    family, limits, start = asked.jigsaw(), limits_for(send, asked.seconds), max(asked.start, 0)
    if not family.is_listable(**limits):
        return _search(family, asked, send)
    found = family.puzzles(**limits)
    passed = found.where(**asked.bounds)
    reachable = found.reachable
    send(
        {"found": len(found), "passed": len(passed), "reachable": reachable and reachable._asdict()}
    )
    for design in passed[start:][:PAGE]:
        send(_shown(family, design))
    return None


def _search(family: Jigsaw, asked: Family, send: Send) -> None:
    """Each is sent as it is found. `start` is the seed, so that every page brings others."""
    filters: Data = limits_for(send, asked.seconds) | {
        str(key): n for key, n in asked.bounds.items()
    }
    send({"searching": True})
    found = family.find_puzzles(
        SOUGHT, seed=max(asked.start, 0), found=lambda each: send(_shown(family, each)), **filters
    )
    send({"searched": found.note})


def _shown(family: Jigsaw, design: Design) -> Data:
    pieces = design._example()
    picture = draw.to_svg(draw.picture(board_figure(family.pool._model, pieces)))
    facts = {key: getattr(design, key) for key in ("name", "solutions", "difficulty")}
    return {"jigsaw": facts | {"pieces": len(pieces), "picture": picture, "placed": pieces}}


def jigsaw_file(asked: Family, send: Send) -> None:
    family = asked.jigsaw()
    if (puzzle := (family.puzzle if asked.placed else family.as_cut)(asked.name)) is None:
        raise InputError("that puzzle has no solution")
    solution, settings = (
        puzzle.verify(asked.placed) if asked.placed else None,
        checked(asked.settings),
    )
    write = partial(puzzle.cut, solution=solution, **settings)
    send_file(write, asked.ending, send, asked.preview)
