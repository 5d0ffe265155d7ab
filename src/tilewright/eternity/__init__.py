"""Eternity and its relatives: boundary words, their meshes, and the tiles and regions.

The words, the numbering and the coordinates are those of John Burkardt and Marcus Garvie.
"""

from tilewright.eternity.library import random_tiles, rectangle, region, tile
from tilewright.eternity.mesh import Mesh, neighbours, triangles_from_adjacency, xy
from tilewright.eternity.plot import Plot, compass
from tilewright.eternity.word import Word

__all__ = [
    "Mesh",
    "Plot",
    "Word",
    "compass",
    "neighbours",
    "random_tiles",
    "rectangle",
    "region",
    "tile",
    "triangles_from_adjacency",
    "xy",
]
