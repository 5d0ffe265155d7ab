"""Fractal jigsaws, after Frans Faase: boards, the puzzles that fill them, and their names."""

from tilewright.fractal.jigsaw import Jigsaw
from tilewright.fractal.picture import save_curve

__all__ = ["Jigsaw", "save_curve"]
