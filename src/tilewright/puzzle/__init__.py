"""Puzzles as data, and their translation into exact cover."""
