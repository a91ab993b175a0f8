"""Teaching the wall game: the interactive tutorial and the diagrams of the rules."""
