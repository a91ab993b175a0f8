"""Makes puzzles that meet all five points of a good puzzle, from a seed."""

from puzzles.generator._generate import generate

__all__ = ["generate"]
