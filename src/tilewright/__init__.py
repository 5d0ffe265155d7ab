"""Tilewright: a workbench for tiling and packing puzzles."""

from tilewright.errors import TilewrightWarning

__all__ = ["TilewrightWarning"]
