"""Figures as JSON: {"format": 1, "tiles": [[rot, a, b, c, d], ...]}."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import index

from tilewright import limits, storage
from tilewright.errors import InputError, quote
from tilewright.puzzle.spec import check_format
from tilewright.spectre.tile import Poses, Tile

FORMAT = 1
_AT_ONCE = 10_000


def checked(tiles: Iterable[Sequence[int]], most: int) -> list[Tile]:
    """The tiles, each of which must be five whole numbers."""
    if isinstance(tiles, str | dict) or not isinstance(tiles, Iterable):
        raise InputError("must be a list of tiles, each [rot, a, b, c, d]", key="tiles")
    listed = list(islice(tiles, most + 1))
    limits.check(len(listed), most, "tiles or more")
    found: list[Tile] = []
    for number, tile in enumerate(listed, 1):
        try:
            rot, a, b, c, d = (index(x) for x in tile if not isinstance(x, bool))
        except (TypeError, ValueError):
            cause = f"{quote(tile)} is not five whole numbers, [rot, a, b, c, d]"
            raise InputError(cause, key=f"tile {number}") from None
        if not 0 <= rot < 12:
            raise InputError("the rotation must be from 0 to 11", key=f"tile {number}")
        limits.check(max(map(abs, (a, b, c, d))), limits.TILE_COORDINATE, "in a tile's coordinate")
        found.append((rot, a, b, c, d))
    return found


def parse(text: str) -> list[Tile]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg.lower()}", line=error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError("a number is too long, or lists are nested too deeply") from None
    if not isinstance(data, dict) or "tiles" not in data:
        raise InputError('expected {"tiles": [[rot, a, b, c, d], ...]}')
    check_format(data, FORMAT)
    return checked(data["tiles"], limits.TILES_DRAWN)


def load_tiles(path: storage.FilePath) -> list[Tile]:
    """The tiles in a figure's file, which may lie anyhow."""
    with storage.blame(storage.display_name(path)):
        return parse(storage.read_text(path, limits.PUZZLE_BYTES))


def json_parts(poses: Poses, saved: bool) -> Iterator[str]:
    """A figure's text. A saved file carries the format's version."""
    yield f'{{"format": {FORMAT}, "tiles": [' if saved else '{"tiles": ['
    for first in range(0, len(poses), _AT_ONCE):
        yield ", " * bool(first) + json.dumps(poses[first : first + _AT_ONCE].tolist())[1:-1]
    yield "]}\n"
