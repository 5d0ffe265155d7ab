"""Nesting, a hole to hang a puzzle by, the deepest edge, and meshes apart and together."""

import json
from itertools import combinations

import numpy as np
import pytest
import shapely
import trimesh
from test_making import NAME, lines, outlines

import tilewright as tw
from tilewright import spectre
from tilewright.fractal import Jigsaw


def assert_clear(parts, sheet, margin, spacing=None):
    tree = shapely.STRtree(parts)
    first, second = tree.query(parts, "dwithin", (spacing or margin) - 0.01)
    assert (first == second).all()
    room = shapely.box(0, 0, *sheet).buffer(0.01 - margin, join_style="mitre")
    assert room.contains(shapely.MultiPolygon(parts))


def test_spectres_are_tucked_into_each_other(tmp_path):
    """In rows of boxes, this sheet holds 140."""
    first, second = spectre.save_loose(230, tmp_path / "t.dxf", sheet=(600, 400))
    tiles = outlines(first, "cut")
    assert len(tiles) >= 200 and len(tiles) + len(outlines(second, "cut")) == 230
    assert_clear(tiles, (600, 400), 3, 0.5)
    assert np.ptp(shapely.area(tiles)) < 0.1


def test_spectres_as_a_tiling_waste_only_the_edges(run, tmp_path):
    flags = "--sheet", "600x400", "--edges", "straight"
    assert run("spectre", "tiles", 240, *flags, "--shared", "-o", "t.dxf").err == "Wrote t.dxf.\n"
    cuts = shapely.union_all(lines(tmp_path / "t.dxf", "cut"), grid_size=0.001)
    areas = shapely.area(shapely.get_parts(shapely.polygonize([cuts])))
    assert areas.tolist() == [pytest.approx(300 * (1 + 3**0.5), abs=0.1)] * 240
    flags = "--sheet", "300x200", "--stroke", 0.02, "--cut-colour", "green"
    assert run("spectre", "patch", "--level", 1, *flags, "-o", "p.svg").code == 0
    text = (tmp_path / "p.svg").read_text()
    assert 'width="300mm"' in text and 'stroke="#008000" stroke-width="0.02"' in text
    assert (
        "too small" in run("spectre", "patch", "--level", 2, "--sheet", "50x50", "-o", "p.stl").err
    )


@pytest.mark.parametrize(
    ("name", "sheet", "margin"),
    [
        ("pentominoes-6x10", (250, 170), 2),
        ("hexiamonds-6x6", (170, 150), 0.5),
        ("whale", (200, 200), 5),
    ],
)
def test_nested_pieces_keep_their_shapes_and_their_margin(name, sheet, margin, tmp_path):
    """The first two need two sheets in rows."""
    puzzle, settings = tw.load(name), {"frame": False, "gap": 0.2, "margin": margin}
    made = puzzle.cut(tmp_path / "n.dxf", layout="apart", sheet=sheet, **settings)
    assert made.sheets == 1
    assert_clear(nested := outlines(made.files[0], "cut"), sheet, margin)
    puzzle.cut(tmp_path / "p.dxf", layout="in-place", **settings)
    for measure in (shapely.area, shapely.length):
        expected = sorted(measure(outlines(tmp_path / "p.dxf", "cut")))
        assert sorted(measure(nested)) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    "puzzle", [Jigsaw().puzzle(NAME), tw.load("calendar")], ids=["jigsaw", "square"]
)
@pytest.mark.parametrize("hang", [4, 30])
def test_the_hole_is_above_the_middle_with_a_wall_round_it(puzzle, hang, tmp_path):
    puzzle = puzzle.block("Jan", "1") if puzzle.board.labels else puzzle
    puzzle.cut(file := tmp_path / "h.dxf", hang=hang, kerf=0.2, base=True)
    opening, *_, hole, rim, under, base = outlines(file, "frame")
    assert hole.bounds[2] - hole.bounds[0] + 0.2 == pytest.approx(hang, abs=0.01)
    assert rim.contains(hole) and min(hole.distance(x.exterior) for x in (rim, opening)) > 2.9
    assert hole.centroid.x == pytest.approx(opening.convex_hull.centroid.x, abs=2)
    assert hole.centroid.y > opening.centroid.y
    assert base.centroid.distance(under.centroid) == pytest.approx(
        rim.centroid.distance(hole.centroid)
    )
    puzzle.cut(tmp_path / "h.stl", hang=hang, separate=True)
    assert trimesh.load(tmp_path / "h-tray.stl").euler_number == 0  # it has one hole right through


def test_a_jigsaw_with_a_hole_fills_its_sheet(tmp_path):
    made = Jigsaw().puzzle(NAME).cut(tmp_path / "j.svg", hang=5, sheet=(300, 200))
    assert made.sheets == 1 and made.size[1] == pytest.approx(194, abs=0.1)


def test_a_jigsaw_is_as_deep_as_is_safe(run, tmp_path):
    # The neck is (2√3 - 2) r less the gap, where r is the cell / (6 √3 ^ (depth + 1)).
    for cell, depth in ((10, 0), (15, 1), (4, -1)):
        out = run("fractal", "cut", NAME, "--cell", cell, "--json", "-o", "j.svg").out
        assert json.loads(out)["depth"] == depth
    out = run("fractal", "cut", NAME, "--cell", 15, "-o", "j.svg", "--solution", "deep.svg").out
    assert "Depth 1, the deepest whose neck is safe" in out
    run("fractal", "cut", NAME, "--depth", -1, "-o", "j.svg", "--solution", "plain.svg")
    deep, plain = ((tmp_path / f"{name}.svg").read_text() for name in ("deep", "plain"))
    assert len(deep) > 3 * len(plain) and f"<title>Fractal jigsaw {NAME}" in deep
    assert Jigsaw().puzzle(NAME).cut(tmp_path / "j.svg").depth == -1
    assert "not a whole number" in run("fractal", "cut", "--depth", "deep", "-o", "j.svg").err


def test_a_file_for_each_piece(tmp_path):
    pieces = [{"name": name, "shape": "##"} for name in ("L", "l", "../a:b", "L-1")]
    made = tw.Puzzle({"box": [4, 2]}, pieces).cut(tmp_path / "p.stl", separate=True)
    names = ["p-L-2.stl", "p-l-3.stl", "p-_a_b.stl", "p-L-1.stl", "p-tray.stl"]
    assert [*made.files] == [tmp_path / name for name in names]
    assert all(
        mesh.is_watertight and mesh.body_count == 1 for mesh in map(trimesh.load, made.files)
    )


@pytest.mark.parametrize("name", ["soma", "tetrahexes-4x7", "kanoodle-pyramid"])
def test_assembled_pieces_are_together_and_do_not_overlap(name, tmp_path):
    puzzle = tw.load(name)
    puzzle.cut(file := tmp_path / "a.3mf", assembled=True)
    parts = trimesh.load(file).dump()
    pieces = sorted(parts, key=lambda part: part.convex_hull.volume)[: puzzle.piece_count]
    loose = trimesh.util.concatenate(pieces)
    assert loose.volume > 0.55 * loose.convex_hull.volume
    if name == "soma":
        assert loose.extents == pytest.approx([60 - 0.3] * 3, abs=0.01)
        assert loose.bounds[0] == pytest.approx([15.15, 15.15, 2.15], abs=0.01)
    if name != "kanoodle-pyramid":  # whose balls take long
        for pair in combinations(parts, 2):
            assert trimesh.boolean.intersection(pair).is_empty
    with pytest.raises(tw.InputError, match="no solution to assemble"):
        tw.compose("3x3", "1x2:4").cut(file, assembled=True)


@pytest.mark.parametrize("shape", ["##/#.", "####/.#..", "#.#/###", ".#./###/.#.", "#####"])
def test_a_pattern_of_copies_keeps_its_margin(shape, tmp_path):
    puzzle = tw.Puzzle({"box": [30, 30]}, [{"shape": shape, "count": 60}], gaps=True)
    made = puzzle.cut(tmp_path / "p.dxf", layout="apart", frame=False, cell=10, sheet=(190, 140))
    sheets = [outlines(file, "cut") for file in made.files]
    assert sum(map(len, sheets)) == 60
    for pieces in sheets:
        assert_clear(pieces, (190, 140), 3)


def test_meshes_are_nested_to_save_a_load(tmp_path):
    """In rows they need two."""
    puzzle = tw.load("hexiamonds-6x6")
    (file,) = puzzle.cut(tmp_path / "p.3mf", frame=False, sheet=(170, 150), margin=1).files
    shadows = [
        shapely.union_all(shapely.polygons(x.triangles[..., :2])) for x in trimesh.load(file).dump()
    ]
    assert_clear([each.buffer(0) for each in shadows], (170, 150), 1)
