"""The largest puzzle that a sheet can hold."""

from collections.abc import Sequence
from dataclasses import replace

from tilewright.draw import Figure
from tilewright.errors import InputError
from tilewright.make.blueprint import Blueprint, at_most
from tilewright.make.parts import Part, box_of
from tilewright.make.settings import Settings

_SLACK = 0.05  # mm, for the error in measuring arcs


def _scale(size: complex, room: complex) -> float:
    """By how much the size could grow, either way round."""
    ways = room, complex(room.imag, room.real)
    return max(min(way.real / size.real, way.imag / size.imag) for way in ways)


def _room(settings: Settings) -> complex:
    assert settings.sheet
    return complex(*settings.sheet) - (2 * settings.margin + _SLACK) * (1 + 1j)


def fitted(figure: Figure, settings: Settings) -> tuple[Settings, complex | None]:
    """The settings with the largest cell, and where a base plate goes once turned half round.

    A convex frame and its half turn, moved by v, touch just when v / 2 is on the frame's edge.
    """
    room, low, high = _room(settings), 0.0, max(settings.sheet or ())
    best = None
    trial = replace(settings, gap=0, kerf=0, frame=False, base=True)
    for _ in range(20):
        cell = (low + high) / 2
        blueprint = Blueprint(figure, replace(trial, cell=max(cell, 0.001)), 0)
        corner, size = box_of(blueprint.rim(settings.kerf / 2).flattened(0.01))
        options: list[tuple[complex, complex | None]] = [(size, None)]
        if settings.base:
            edge = blueprint.rim((settings.kerf + settings.margin) / 2).segments()
            points = (a + (b - a) * n / 64 for a, b, turn in edge if not turn for n in range(65))
            ends = corner, corner + size
            options = [(box_of([*ends, *(2 * z - end for end in ends)])[1], 2 * z) for z in points]
        size, beside = max(options, key=lambda option: round(_scale(option[0], room), 9))
        if _scale(size, room) >= 1:
            low, best = cell, (replace(settings, cell=cell), beside)
        else:
            high = cell
    if best is None:
        needed = 2 * settings.margin + 4 * (settings.border or 0) + 50
        raise InputError(f"leaves no room; try {needed:.0f}x{needed:.0f}", key="sheet")
    return best


def largest(parts: Sequence[Part], blueprint: Blueprint) -> str:
    """For a message: the size at which the parts would fit."""
    settings = blueprint.settings
    scale = 0.995 * min(_scale(part.box[1], _room(settings)) for part in parts)
    cells = [patch.cells for patch in blueprint.figure.patches]
    pieces = (
        box_of(z for x in blueprint.outliner.loops(c, 0) for z in x.flattened(0.05))[1]
        for c in cells
    )
    loose = (
        settings.frame
        and not settings.base
        and all(_scale(size, _room(settings)) > 1.01 for size in pieces)
    )
    ways = ["leave the frame out"] * loose
    if scale > 0 and not settings.border:
        width = box_of(blueprint.rim().flattened(0.01))[1].real
        key, length = ("cell", blueprint.cell) if not settings.size else ("size", width)
        ways.insert(0, f"make the {key} {at_most(scale * length)} mm")
    return f". Or {', or '.join(ways)}" if ways else ""
