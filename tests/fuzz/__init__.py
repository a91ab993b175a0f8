"""Seeded fuzzing of the project's own parsers: `python -m tests.fuzz`."""
