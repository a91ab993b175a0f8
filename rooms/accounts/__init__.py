"""Who is playing: accounts, guests and friends. Imports nothing from the rest of `rooms`.

It is the one app that both games may import, so it also has their limits, links and task sending.
"""
