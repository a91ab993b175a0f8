"""The settings of signing up and in."""
