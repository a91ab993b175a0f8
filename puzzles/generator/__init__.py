"""Makes puzzles that meet all five points of a good puzzle, from a seed."""

from puzzles.generator._climb import generate

__all__ = ["generate"]
