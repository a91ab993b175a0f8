"""Training Master's network from its own games, and matches between versions of it.

The interface is `manage.py train`, `match` and `ladder_bench`, and the players in `scripted`.
The other modules here are internal.
"""
