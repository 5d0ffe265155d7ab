"""What the Spectre playground asks. The page sends its whole figure, so nothing here is lost."""

import threading
from collections import deque
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from starlette.routing import Route

from tilewright import limits, storage
from tilewright.errors import InputError
from tilewright.make.settings import Settings
from tilewright.spectre import (
    METATILES,
    Figure,
    MasterPatch,
    contact,
    export,
    files,
    hierarchy,
    window,
)
from tilewright.spectre.export import Edges
from tilewright.spectre.figure import Mode
from tilewright.web.calls import Nothing, Upload, call

_LEVELS = (1, 2, 3)


class Tiles(Struct):
    tiles: list[Any]
    mode: Mode = "guided"
    supertiles: bool = False
    edges: Edges = "straight"
    ending: Literal[".svg", ".png", ".pdf", ".dxf", ".stl", ".json"] = ".json"


class Window(Struct):
    side: float
    seed: int


class Recent:
    """The last few figures, so that a move costs only what it adds."""

    def __init__(self) -> None:
        self._figures: deque[Figure] = deque(maxlen=6)
        self.lock = threading.Lock()  # figures share worlds, which fill in as they are used

    def figure(self, listed: list[Any]) -> Figure:
        tiles, best = tuple(files.checked(listed, limits.FIGURE)), Figure()
        for recent in self._figures:
            known: Figure | None = recent
            while known and len(known) > len(best) and known.tiles != tiles[: len(known)]:
                known = known.previous
            best = known if known and len(known) > len(best) else best
        found = best.add(*tiles[len(best) :]) if len(tiles) > len(best) else best
        if found not in self._figures:
            self._figures.appendleft(found)
        return found


def _points(points: Any) -> list[list[float]]:
    return [[round(z.real, 4), round(z.imag, 4)] for z in points]


def _shapes(_: Nothing) -> dict[str, Any]:
    """The outlines at the origin, with y down the page."""
    rims = {
        f"{n}{'G' * gamma}": hierarchy.rim(n, gamma) for n in _LEVELS for gamma in (False, True)
    }
    return {
        "straight": _points(export.outline("straight").points),
        "curved": _points(export.outline("curved").flattened(0.006)),
        "rims": {key: _points(np.conj(rim).tolist()) for key, rim in rims.items()},
        "fittings": contact.fittings().tolist(),
        "colours": [*map(export.rotation_colour, range(12))],
        "metatiles": METATILES,
        "most": limits.FIGURE,
    }


def _opened(upload: Upload) -> dict[str, Any]:
    with storage.blame(upload.name):
        return {"tiles": files.parse(storage.decode(upload.content()))}


def _patch(asked: Window) -> dict[str, Any]:
    limits.check(int(asked.side), 600, "edges across")
    return {"tiles": window(asked.side, asked.side, asked.seed).tolist()}


def _exported(asked: Tiles) -> bytes:
    poses = np.array(files.checked(asked.tiles, limits.TILES_DRAWN), np.int64).reshape(-1, 5)
    return export.render(poses, asked.ending, asked.edges, Settings())


def routes() -> list[Route]:
    recent = Recent()

    def offers(asked: Tiles) -> dict[str, Any]:
        with recent.lock:
            try:
                figure = recent.figure(asked.tiles)
            except InputError as error:  # free mode makes such figures, so it is an answer
                return {"error": str(error)}
            return {
                "legal": figure.legal,
                "locallyLegal": figure.locally_legal,
                "offers": figure.offers(asked.mode),
                "metatiles": figure.metatiles,
                "legalPart": [] if figure.legal else figure.legal_part,
            }

    def insight(asked: Tiles) -> dict[str, Any]:
        with recent.lock:
            figure = recent.figure(asked.tiles)
            supertiles = [s for n in _LEVELS if asked.supertiles for s in figure.supertiles(n)]
        master = MasterPatch.around(figure.tiles)
        worlds = master.worlds(figure.tiles) if figure.legal else 0
        return {
            "worlds": worlds,
            "patch": len(master),
            "capped": master.capped,
            "supertiles": supertiles,
        }

    def filled(asked: Tiles) -> dict[str, Any]:
        with recent.lock:
            return {"tiles": recent.figure(asked.tiles).fill_forced().tiles}

    endpoints = {
        "shapes": call(_shapes, Nothing),
        "offers": call(offers, Tiles),
        "insight": call(insight, Tiles),
        "fill": call(filled, Tiles),
        "open": call(_opened, Upload),
        "patch": call(_patch, Window),
        "export": call(_exported, Tiles),
    }
    return [
        Route(f"/api/spectre/{name}", each, methods=["POST"]) for name, each in endpoints.items()
    ]
