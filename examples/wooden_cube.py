"""Why a blog post found 222 solutions for a cube that has 282.

"Puzzling Software" holds the S piece in one orientation, in the bottom or the middle layer, and
merges packings in which every cell holds the same type of piece. The post does not list its pieces:
those of `wooden-cube` are inferred, as the likeliest set that gives its figure.
"""

import tilewright as tw

cube = tw.load("wooden-cube")
counts = cube.count()
print(
    f"True counts: {counts.total:,} in total, {counts.distinct_rotations} up to rotation,", end=" "
)
print(f"{counts.distinct} up to rotation and reflection.")

published = 0
for z, layer in enumerate(["a face layer", "the middle layer"]):
    s = tw.Given("S", [(0, 0, z), (1, 0, z), (1, 1, z), (2, 1, z)])
    packings = list(cube.replace(givens=[s]).solutions(up_to="none"))
    # The four Ls become one blob, so different ways of cutting it into Ls are lost.
    by_type = {
        frozenset((cell, piece.name) for piece in solution.pieces for cell in piece.cells)
        for solution in packings
    }
    print(f"S in {layer}: {len(packings)} packings, {len(by_type)} patterns of piece types.")
    published += len(by_type)
print(f"The post's method gives {published}.")
