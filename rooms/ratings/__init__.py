"""Glicko-2 ratings of accounts, and the leaderboard."""
