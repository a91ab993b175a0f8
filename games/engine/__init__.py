"""Master, the engine.

`games.engine.master` searches, and importing it loads Numba. `games.engine.cache` says whether
the engine is compiled yet, and does not.
"""
