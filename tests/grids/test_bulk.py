"""What is done for many cells at once is what the grid does for each."""

from random import Random

import pytest

from tilewright.grids import GRIDS, bulk


def scattered(grid, seed):
    """Some cells near one another, far from the origin and on either side of it."""
    chance, cells = Random(seed), [grid.homes[0]]
    for _ in range(chance.randrange(300)):
        cells = [chance.choice(grid.neighbours(cells[0]))]
    for _ in range(chance.choice([2, 10, 150])):
        cells.append(chance.choice(grid.neighbours(chance.choice(cells))))
    cells = sorted(set(cells))
    return chance.sample(cells, max(1, len(cells) * 2 // 3))


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_images_homes_and_regions_are_those_of_single_cells(grid):
    for seed in range(12):
        cells = scattered(grid, seed)
        motions = grid.motions_of(cells)
        images = bulk.normal_images(grid, cells, motions)
        for motion, (shape, order) in zip(motions, images, strict=True):
            turned = [*map(motion.apply, cells)]
            assert [*map(tuple, shape.tolist())] == [*grid.normal(turned)]
            assert [turned[n] for n in order] == sorted(turned)
        assert [*map(tuple, bulk.homes(grid, cells).tolist())] == [*map(grid.home, cells)]
        labels = bulk.region_labels(grid, cells).tolist()
        for region in grid.regions(cells):
            places = [*map(cells.index, region)]
            assert {labels[n] for n in places} == {min(places)}


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_self_images_are_the_motions_that_keep_a_shape(grid):
    for seed in range(12):
        cells, turn = set(scattered(grid, seed)[:8]), Random(seed).choice(grid.motions).apply
        for _ in range(seed % 7):  # which often makes it symmetric
            cells |= {*map(turn, cells)}
        cells = sorted(cells)
        motions = grid.motions_of(cells)
        images = {motion: [*map(motion.apply, cells)] for motion in motions}
        assert {m: places.tolist() for m, places in bulk.self_images(grid, cells, motions)} == {
            motion: [*map(sorted(image).index, image)]
            for motion, image in images.items()
            if grid.normal(image) == grid.normal(cells)
        }
