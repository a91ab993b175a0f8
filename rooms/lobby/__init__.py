"""Finding someone to play: friends and their presence, challenges, and quick match."""
