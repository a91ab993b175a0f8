"""Master's review of a finished or imported game, and what a player tries from there."""
