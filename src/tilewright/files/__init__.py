"""The formats in which puzzles and solutions are saved."""
