# Blue walks up the e-file and wins on the 15th move, while Orange walks down the d-file.
BLUE_WINS = "e2 d9 e3 d8 e4 d7 e5 d6 e6 d5 e7 d4 e8 d3 e9".split()  # noqa: SIM905

# With every wall out of the way the race is exact, and Blue wins it until the 23rd move.
THROWN_RACE = [*[f"{file}{rank}h" for rank in range(1, 8) for file in "afh"][:20], "e2", "d9", "e1"]

# Walls stand, the hands are unequal, and Orange moves first. Each side steps and places a wall.
SET_FEN = "c3f6 / d5 / e4 e7 / 8 9 / 2"
SET_MOVES = ("e6", "a1h", "h7v", "e5")
