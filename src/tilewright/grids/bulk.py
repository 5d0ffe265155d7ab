"""Many cells at once. Those a whole period apart are alike, so a grid is asked about just one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tilewright.grids.base import Cell, Grid, Motion, difference, moved
from tilewright.grids.index import CellIndex

Points = NDArray[np.int64]

_AT_ONCE = 1 << 15  # cells of all images


def as_points(cells: Sequence[Cell]) -> Points:
    """A row for each. There is at least one."""
    flat = np.fromiter(chain.from_iterable(cells), np.int64, len(cells) * len(cells[0]))
    return flat.reshape(len(cells), -1)


def _codes(points: Points) -> Points:
    """Numbers that are in the order of the cells along the last axis but one."""
    codes = np.zeros(points.shape[:-1], np.int64)
    for along in np.moveaxis(points, -1, 0):
        along = along - along.min(axis=-1, keepdims=True)
        codes = codes * (along.max() + 1) + along
    return codes


def _divided(grid: Grid, cells: Sequence[Cell]) -> tuple[Points, list[Cell], Points]:
    """Each cell's whole periods, the different cells that are left, and which each leaves."""
    points = as_points(cells)
    periods, points[:, : grid.axes] = np.divmod(points[:, : grid.axes], _period(grid))
    _, firsts, which = np.unique(_codes(points), return_index=True, return_inverse=True)
    return periods, [*map(tuple, points[firsts].tolist())], which


def homes(grid: Grid, cells: Sequence[Cell]) -> Points:
    _, residues, which = _divided(grid, cells)
    return np.array([*map(grid.home, residues)])[which]


def region_labels(grid: Grid, cells: Sequence[Cell]) -> Points:
    """For each cell, the place of the first that it is connected with."""
    _, residues, which = _divided(grid, cells)
    index, pairs = CellIndex(cells), [np.empty((2, 0), np.int64)]
    for number, residue in enumerate(residues):
        steps = np.subtract(grid.neighbours(residue), residue)
        steps = steps[(np.abs(steps) <= index.extent).all(axis=1)]
        own = np.flatnonzero(which == number)
        beside = index.find(index.step(steps)[:, None] + index.codes[own])
        pairs.append(np.array([np.broadcast_to(own, beside.shape), beside])[:, beside >= 0])
    (first, second), labels = np.concatenate(pairs, axis=1), np.arange(len(cells))
    while (labels[first] != labels[second]).any():
        np.minimum.at(labels, labels[first], labels[second])
        while (labels != labels[labels]).any():
            labels = labels[labels]
    return labels


def _images(
    grid: Grid, cells: Sequence[Cell], motions: Sequence[Motion]
) -> Iterator[tuple[Sequence[Motion], Points]]:
    """A few of the motions at a time, with the cells' images by motion, cell and axis."""
    periods, residues, which = _divided(grid, cells)
    own, step = set(grid.motions), max(1, _AT_ONCE // len(cells))
    for some in (motions[at : at + step] for at in range(0, len(motions), step)):
        if not own.issuperset(some):  # these keep only some cells on the grid
            yield some, np.array([[*map(motion.apply, cells)] for motion in some])
            continue
        # Each axis lies in one stretch of memory, and a product of integer matrices is far slower.
        known = np.array([[_image(motion, cell) for cell in residues] for motion in some])
        images = np.take(known.transpose(2, 0, 1), which, axis=2)
        strides = np.array([_strides(grid, motion) for motion in some]).transpose(1, 2, 0)
        for along, stride in zip(periods.T, strides, strict=True):
            images += stride[..., None] * np.ascontiguousarray(along)
        yield some, images.transpose(1, 2, 0)


def normal_images(
    grid: Grid, cells: Sequence[Cell], motions: Sequence[Motion]
) -> Iterator[tuple[Points, Points]]:
    """For each motion, the image as a normal shape, and which of the cells each of those was."""
    for some, images in _images(grid, cells, motions):
        orders = np.argsort(_codes(images), axis=1)
        ordered = images[np.arange(len(some))[:, None], orders]
        offsets = [grid.offset_home([tuple(least)]) for least in ordered[:, 0].tolist()]
        yield from zip(ordered + np.array(offsets)[:, None], orders, strict=True)


def self_images(
    grid: Grid, cells: Sequence[Cell], motions: Sequence[Motion]
) -> Iterator[tuple[Motion, Points]]:
    """Each motion that some translation brings back onto a shape, with where its cells then go."""
    points = as_points(cells)
    extent, order = np.ptp(points, axis=0), _codes(points)
    for some, images in _images(grid, cells, motions):
        if not len(alike := np.flatnonzero((np.ptp(images, axis=1) == extent).all(axis=1))):
            continue
        codes = _codes(images if len(alike) == len(some) else images[alike])
        places = np.minimum(np.searchsorted(order, codes), len(order) - 1)
        for row in np.flatnonzero((order[places] == codes).all(axis=1)):
            first = tuple(images[alike[row], 0].tolist())
            if grid.home(first) == grid.home(cells[places[row, 0]]):
                yield some[alike[row]], places[row]


@cache
def _image(motion: Motion, cell: Cell) -> Cell:
    return motion.apply(cell)


def _along(grid: Grid, axis: int, length: int) -> Cell:
    return tuple(length * (n == axis) for n in range(grid.arity))


@cache
def _period(grid: Grid) -> int:
    """The least distance that is a translation along every axis."""
    home, axes = grid.homes[0], range(grid.axes)
    length = 1
    while not all(
        grid.is_cell(cell := moved(home, _along(grid, axis, length))) and grid.home(cell) == home
        for axis in axes
    ):
        length += 1
    return length


@cache
def _strides(grid: Grid, motion: Motion) -> list[Cell]:
    """What a period along each axis becomes."""
    home, steps = grid.homes[0], (_along(grid, n, _period(grid)) for n in range(grid.axes))
    return [difference(motion.apply(moved(home, step)), _image(motion, home)) for step in steps]
