"""Finished and imported games: history, profiles, replays and records."""
