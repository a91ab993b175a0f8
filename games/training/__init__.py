"""Training Master's network from its own games, and matches between versions of it.

The interface is `manage.py train` and `manage.py match`; the modules here are internal.
"""
