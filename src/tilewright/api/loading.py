"""Opening puzzles by name, file or text."""

import os
from pathlib import Path

from tilewright import catalog, limits, storage
from tilewright.api.puzzle import Puzzle
from tilewright.cover import Problem
from tilewright.errors import InputError, unknown
from tilewright.files import puzzle_toml


def names() -> list[str]:
    """The names of the built-in puzzles."""
    return catalog.names()


def loads(text: str | bytes) -> Puzzle:
    """The puzzle in the text of a puzzle file."""
    if isinstance(text, bytes | bytearray):
        text = storage.decode(bytes(text))
    stated = puzzle_toml.parse(text)
    with puzzle_toml.locating(storage.tidy(text)):
        return Puzzle._of(stated)


def load(source: storage.FilePath) -> Puzzle:
    """The puzzle in a file, or the built-in one of that name."""
    found = load_any(source)
    if isinstance(found, Problem):
        cause = "this is an exact-cover problem, not a puzzle with a board"
        raise InputError(cause, file=storage.display_name(source))
    return found


def load_any(source: storage.FilePath) -> Puzzle | Problem:
    """A puzzle or a DLX file, told apart by the name's ending or else by the content."""
    name, ending = os.fspath(source), Path(source).suffix.lower()
    if name != "-" and not storage.is_file(name):
        if (text := catalog.text(name)) is not None:
            return loads(text)
        if not ending and os.sep not in name and not os.path.lexists(name):
            raise InputError(
                f"{unknown('puzzle', name, names())} ('tilewright list' shows them all)"
            )
    with storage.blame(storage.display_name(source)):
        text = storage.read_text(
            source, limits.PUZZLE_BYTES if ending == ".toml" else limits.DATA_BYTES
        )
        if not text.strip():
            raise InputError("is empty")
        if ending == ".toml" or (ending != ".dlx" and puzzle_toml.looks_like(text)):
            return loads(text)
        return Problem.from_dlx(text)
