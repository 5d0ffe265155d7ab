"""Knuth's DLX text format. Names of any length are read; what is written keeps to his limits."""

import re
import string
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from tilewright import storage
from tilewright.cover.builder import Builder, Coloured, Multiplicity, Named
from tilewright.errors import InputError, quote

_DECLARATION = re.compile(r"(?:(?:([0-9]{1,30}):)?([0-9]{1,30})\|)?([^:|]+)")
_NAME = re.compile(r"[!-9;-{}~]{1,8}")  # printable ASCII without ':' and '|'
_COLOURS = string.ascii_letters + string.digits + re.sub("[:|]", "", string.punctuation)


def parse(text: str) -> tuple[Named, list[int]]:
    """The problem, and the line of each of its options."""
    builder = Builder()
    lines: list[int] = []
    declared = False
    for number, line in enumerate(storage.tidy(text).split("\n"), 1):
        words = line.split()
        if not words or words[0].startswith("|"):
            continue
        try:
            if declared:
                builder.add([*map(_entry, words)] if ":" in line else words)
                lines.append(number)
            else:
                _declare(builder, words)
                declared = True
        except InputError as error:
            error.line = number
            raise
    if not declared:
        raise InputError("there is no line of items")
    return builder.finish(), lines


def _declare(builder: Builder, words: list[str]) -> None:
    if words.count("|") > 1:
        raise InputError("the line of items has more than one ' | '")
    bar = words.index("|") if "|" in words else len(words)
    names = []
    multiplicities: dict[str, Multiplicity] = {}
    for word in words[:bar] + words[bar + 1 :]:
        match = _DECLARATION.fullmatch(word)
        if not match:
            raise InputError(f"{quote(word)} is not an item: write name, v|name or u:v|name")
        lower, upper, name = match.groups()
        names.append(name)
        if upper:
            multiplicities[name] = int(lower or upper), int(upper)
    builder.declare(names[:bar], names[bar:], multiplicities)


def _entry(word: str) -> Hashable:
    name, colon, colour = word.partition(":")
    if colon and not colour:
        raise InputError(f"{quote(word)} has no colour after its colon")
    return Coloured(name, colour) if colon else name


def option_text(option: Sequence[Hashable]) -> str:
    """An option as a line would have it."""
    return " ".join(f"{x.item}:{x.colour}" if isinstance(x, Coloured) else str(x) for x in option)


def lines(problem: Named) -> Iterator[str]:
    """The lines of a problem's file, each with its line break."""
    matrix = problem.matrix
    if not matrix.primary:
        raise InputError("a DLX file needs at least one primary item")
    names = _short_names(problem.items)
    for name, item in zip(names, problem.items, strict=True):
        if name != str(item):
            yield f"| {name} is {ascii(item)[:200]}\n"
    declared = [
        name
        if lower == upper == 1
        else f"{upper}|{name}"
        if lower == upper
        else f"{lower}:{upper}|{name}"
        for name, lower, upper in zip(
            names[: matrix.primary], matrix.lower, matrix.upper, strict=False
        )
    ]
    secondary = names[matrix.primary :]
    yield " ".join([*declared, "|", *secondary] if secondary else declared) + "\n"

    letters = {item: _letters(names[item], colours) for item, colours in problem.colours.items()}
    tags = None if matrix.tags is None else matrix.options.holding(matrix.tags)
    for number, option in enumerate(matrix.options):
        if not len(option):
            raise InputError(f"option {number} is empty, which a DLX file cannot say")
        words = [names[item] for item in option.tolist()]
        if tags is not None:
            for i, (item, tag) in enumerate(zip(option.tolist(), tags[number], strict=True)):
                if tag and item in letters:
                    words[i] += f":{letters[item][tag - 1]}"
        yield " ".join(words) + "\n"


def _short_names(items: Sequence[Hashable]) -> list[str]:
    """Each item's own name where that is legal and its alone, and otherwise a new one."""
    texts = [str(item) for item in items]
    owner = {text: i for i, text in reversed(list(enumerate(texts))) if _NAME.fullmatch(text)}
    spare = (name for n in count() if (name := f"i{n:x}") not in owner)
    return [text if owner.get(text) == i else next(spare) for i, text in enumerate(texts)]


def _letters(item: str, colours: Sequence[Hashable]) -> Sequence[str]:
    texts = [str(colour) for colour in colours]
    if len(set(texts)) == len(texts) and set(texts) <= set(_COLOURS):
        return texts
    if len(texts) > len(_COLOURS):
        raise InputError(f"{item} has {len(texts)} colours, and a DLX file holds {len(_COLOURS)}")
    return _COLOURS
