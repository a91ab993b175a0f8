"""The search itself, in the subset of Python that Numba compiles.

All of its state lies in one block of 64-bit words, `m`. A search can so be paused after any step,
begun by the interpreter and finished by machine code, with the same result either way.
"""
