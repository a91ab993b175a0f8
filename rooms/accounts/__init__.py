"""Who is playing: accounts, guests and friends. Imports nothing from the rest of `rooms`."""
