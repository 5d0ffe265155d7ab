"""Files for making a puzzle, in millimetres: SVG, DXF and PDF to cut; STL and 3MF to print."""
