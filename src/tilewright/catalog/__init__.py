"""The built-in puzzles, which are the TOML files beside this one."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The puzzles' names, with numbers in their natural order."""
    stems = (path.stem for path in _FOLDER.glob("*.toml"))
    return sorted(stems, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(6), name))


def text(name: str) -> str | None:
    """The file of the puzzle with that name, in any case, if there is one."""
    name = name.strip().lower()
    return (_FOLDER / f"{name}.toml").read_text("utf-8") if name in names() else None
