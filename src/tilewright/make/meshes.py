"""Solids laid out on a printer's bed, as STL and 3MF."""

import io
import zipfile
from collections.abc import Callable, Sequence
from html import escape

import numpy as np

from tilewright.draw.words import clean
from tilewright.make.nesting import nest
from tilewright.make.shelves import Spot, shelve
from tilewright.make.solids import Solid, shadow

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENTS = {
    "[Content_Types].xml": f'{_XML}<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>',
    "_rels/.rels": f'{_XML}<Relationships xmlns="{_PACKAGE}/relationships">'
    '<Relationship Target="/3D/3dmodel.model" Id="rel0" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>',
}


def on_beds(
    solids: Sequence[Solid], bed: tuple[float, float] | None, margin: float
) -> list[list[Solid]]:
    """In rows, or nested by their shadows if that takes fewer loads of the bed."""
    sizes = [complex(*np.ptp(solid.vertices, axis=0)[:2]) for solid in solids]
    room = [solid.name for solid in solids], bed, max(margin, 0.1)
    if len(beds := shelve(sizes, *room)) > 1:
        shapes = {solid.vertices.tobytes(): solid for solid in solids}
        shadows = {key: shadow(solid) for key, solid in shapes.items()}
        beds = min(beds, nest([shadows[x.vertices.tobytes()] for x in solids], *room), key=len)
    return [[x for spot in spots for x in _put([solids[spot.number]], spot)] for spots in beds]


def together(
    solids: Sequence[Solid], name: str, bed: tuple[float, float] | None, margin: float
) -> list[Solid]:
    """On one bed, as they lie beside each other."""
    size = complex(*np.ptp(np.vstack([solid.vertices for solid in solids]), axis=0)[:2])
    return _put(solids, shelve([size], [name], bed, margin)[0][0])


def _put(solids: Sequence[Solid], spot: Spot) -> list[Solid]:
    cos, sin = spot.turn.real, spot.turn.imag
    turned = [solid.vertices @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]] for solid in solids]
    shift = (spot.corner.real, spot.corner.imag, 0) - np.vstack(turned).min(axis=0)
    return [x._replace(vertices=own + shift) for x, own in zip(solids, turned, strict=True)]


def stl(solids: Sequence[Solid]) -> bytes:
    triangles = np.concatenate([solid.vertices[solid.faces] for solid in solids])
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    records = np.zeros(
        len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("", "<u2")]
    )
    records["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    records["corners"] = triangles
    return (
        b"Tilewright; millimetres".ljust(80)
        + len(records).to_bytes(4, "little")
        + records.tobytes()
    )


def three_mf(solids: Sequence[Solid]) -> bytes:
    """An object for each solid. It is written here because libraries put random identifiers in."""
    lines = [
        f'{_XML}<model unit="millimeter" '
        'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
    ]
    for number, (name, vertices, faces) in enumerate(solids, 1):
        lines.append(
            f'<object id="{number}" type="model" name="{escape(clean(name))}"><mesh><vertices>'
        )
        lines += [f'<vertex x="{x:.5f}" y="{y:.5f}" z="{z:.5f}"/>' for x, y, z in vertices.tolist()]
        lines.append("</vertices><triangles>")
        lines += [f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces.tolist()]
        lines.append("</triangles></mesh></object>")
    items = "".join(f'<item objectid="{n + 1}"/>' for n in range(len(solids)))
    lines.append(f"</resources><build>{items}</build></model>")
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for path, text in {**_CONTENTS, "3D/3dmodel.model": "\n".join(lines)}.items():
            package.writestr(zipfile.ZipInfo(path), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


WRITERS: dict[str, Callable[[Sequence[Solid]], bytes]] = {".stl": stl, ".3mf": three_mf}
