"""The typeface: Bitstream Vera, which comes with reportlab and so is on every machine."""

from importlib.resources import files

FAMILIES = "'Bitstream Vera Sans', 'DejaVu Sans', Verdana, sans-serif"
"""For an SVG viewer to choose from. The named ones are about equally wide."""


def font_file(bold: bool) -> str:
    """Where the TrueType file is."""
    return str(files("reportlab") / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf"))
