"""The tile and its motions. With z = exp(i pi / 6), the point (a, b, c, d) is a + bz + cz² + dz³.

A pose (rot, a, b, c, d) turns by z^rot and then moves by that point. A tile is a pose of the one
polygon, and is never reflected. Arrays of poses have those five numbers along their last axis.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

Tile = tuple[int, ...]
Poses = NDArray[np.int64]

ORIGIN: Tile = (0, 0, 0, 0, 0)
DIRECTIONS = np.array([0, 10, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11, 9])
"""Edge k is z to this power, from vertex k to the next anticlockwise."""
AREA = 3 + 3 * sqrt(3)

_TURN = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [-1, 0, 1, 0]])  # since z⁴ = z² - 1
TURNS = np.array([np.linalg.matrix_power(_TURN, n) for n in range(12)], np.int64)
VERTICES = np.cumsum(TURNS[DIRECTIONS, 0], axis=0) - TURNS[DIRECTIONS, 0]
_BASIS = np.exp(1j * np.pi / 6 * np.arange(4))


def turned(points: ArrayLike, rot: ArrayLike) -> Poses:
    return np.asarray(
        (np.asarray(points, np.int64)[..., None, :] @ TURNS[np.mod(rot, 12)])[..., 0, :]
    )


def composed(outer: ArrayLike, inner: ArrayLike) -> Poses:
    """Where `inner` lies, if the origin is taken to `outer`."""
    a, b = np.asarray(outer, np.int64), np.asarray(inner, np.int64)
    rot = (a[..., :1] + b[..., :1]) % 12
    return np.concatenate([rot, a[..., 1:] + turned(b[..., 1:], a[..., 0])], axis=-1)


def relative(base: ArrayLike, other: ArrayLike) -> Poses:
    """Where `other` lies, if `base` is taken to the origin."""
    a, b = np.asarray(base, np.int64), np.asarray(other, np.int64)
    rot = (b[..., :1] - a[..., :1]) % 12
    return np.concatenate([rot, turned(b[..., 1:] - a[..., 1:], -a[..., 0])], axis=-1)


def corners(poses: ArrayLike) -> Poses:
    """The fourteen vertices of each, exactly."""
    each = np.asarray(poses, np.int64)
    return np.asarray(each[..., None, 1:] + (VERTICES @ TURNS)[each[..., 0]])


def plane(points: ArrayLike) -> NDArray[np.complex128]:
    """x + yi, with y upwards."""
    return np.asarray(np.asarray(points) @ _BASIS)


_CENTRE = plane(VERTICES).mean()
REACH = float(abs(plane(VERTICES) - _CENTRE).max())
"""From a tile's centre to its furthest vertex."""


def centres(poses: Poses) -> NDArray[np.complex128]:
    return np.asarray(plane(poses[..., 1:]) + _CENTRE * np.exp(1j * np.pi / 6 * poses[..., 0]))


def as_tiles(poses: Poses) -> list[Tile]:
    return [*map(tuple, poses.tolist())]


def vertices(tile: Sequence[int]) -> list[tuple[float, float]]:
    """A tile's fourteen vertices as (x, y), anticlockwise."""
    return [(z.real, z.imag) for z in plane(corners(tile)).tolist()]
