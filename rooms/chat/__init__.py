"""What a room's two players say to each other, and guests' nicknames."""
