"""Pictures of boards and pieces: figure → scene → SVG, PNG, PDF or TikZ; and figure → text."""

from tilewright.draw.compose import VIEWS, inventory, picture, sheet
from tilewright.draw.figure import Figure, Patch
from tilewright.draw.output import ENDINGS, render, save
from tilewright.draw.scene import Scene
from tilewright.draw.svg import to_svg
from tilewright.draw.terminal import text

__all__ = [
    "ENDINGS",
    "VIEWS",
    "Figure",
    "Patch",
    "Scene",
    "inventory",
    "picture",
    "render",
    "save",
    "sheet",
    "text",
    "to_svg",
]
