"""Where everything lies in the search's memory: registers, tables, and then records."""

from itertools import accumulate

Memory = memoryview

SIZE = 7
COUNT = SIZE * SIZE
PITCH = (1 << COUNT) - 1
NEVER = 1 << 20
MOST_PLAYERS = 6
REACTIONS_EACH = 3
MOST_REACTIONS = MOST_PLAYERS * REACTIONS_EACH
MOST_MOVES = 1 << 14

# What a position expanded in the relaxed game adds to DEBT. Each exact node pays off 1.
RELAXED_PRICE = 4

# The states of the ball. The first three kinds of action have the number of the one they lead to.
GROUND, HIGH, STEPPED, RUN, SHOT = range(5)
SLIDE, JUMP, CUT, PRESS_PASSER, PRESS_RECEIVER = range(5)
SEARCHING, FINISHED, FULL = range(3)

# An attacker's *spot* is a square or UNPLACED. With RAN added, he is one run away from there.
UNPLACED, RAN, SPOTS = COUNT, 64, 128
# A position is two words. The attack is a byte for each spot, then the holder and the ball; the
# defence is six bits for each square, then a bit for each Used reaction.
HOLDER_SHIFT, BALL_SHIFT, USED_SHIFT = 48, 52, 36

# Records, by the offsets of their fields. The address 0 stands for none.
NEXT, ITEM, CELL_WORDS = range(3)
_, ATTACK, DEFENCE, AT_LEAST, IS_EXACT, SEEN, SPENT, CAME_FROM, NODES, POSITION_WORDS = range(10)
_, POSITION, FREE, MOVES, EDGES, IS_SUPERSEDED, NODE_WORDS = range(7)
_, PARENT, ACTION, EDGE_WORDS = range(4)
NEW_ATTACK, NEW_DEFENCE, NEW_FREE, NEW_RUNS, NEW_ACTION, SUCCESSOR_WORDS = range(6)
IS_KNOWN, ORIGINS, RANGE, RUNS_TO_SCORE, RUNS_TO = range(5)
PRESENCE_WORDS = RUNS_TO + COUNT
WORLD_WORDS = 8

(
    STATUS,
    END,  # of the memory; successors are stacked downward from here
    CEILING,  # the lowest word that they have ever taken
    TOP,  # the first word that no record has taken
    SPARE_CELLS,
    SUCCESSORS,
    INDEX,
    INDEX_BITS,
    POSITIONS,
    # The puzzle. Sets of attackers and of reactions are bits.
    ATTACKERS,
    DEFENDERS,
    KEEPER,
    RUNNERS,
    STEPPERS,
    HEADERS,
    HIGH_RECEIVERS,
    SCORERS,
    ONCE,
    # The position being expanded.
    SOLID,
    FLOATERS,
    FLOATING,
    GUARDED,
    CUT_SHORT,
    # The question that the relaxed search is working on.
    IS_ASKING,
    QUESTION,
    QUESTION_LIMIT,
    RELAXED_TOTAL,
    RELAXED_HIGHEST,
    EXPANDED,
    EXPANSIONS,  # for all questions together
    DEBT,  # grows with the work on questions that did not find a dead end
    # The exact search.
    EVERY_LINE,
    LIMIT,
    ESTIMATE,
    EXACT_TOTAL,
    EXACT_HIGHEST,
    VISITING,
    GOALS,
    _REGISTERS,
) = range(39)

(
    LANES,
    NEIGHBOURS,
    SHOT_LANES,
    AREAS,
    SCORING,
    GROUND_PASSES,
    HIGH_PASSES,
    RUNS,
    NEEDED,
    BY_PASSER,
    BY_RECEIVER,
    BY_FLIGHT,
    BY_START,
    BY_END,
    THENS,
    PATHS,
    MEMBERS,
    MEMBER_SQUARES,
    WORLDS,
    PRESENCES,
    RELAXED_QUEUE,
    EXACT_QUEUE,
    RECORDS,
) = accumulate(
    (
        _REGISTERS,
        COUNT * COUNT,  # LANES, by start and end
        COUNT,  # NEIGHBOURS
        COUNT * 3,  # SHOT_LANES, by square and target; the whole pitch where there is no shot
        MOST_PLAYERS,  # AREAS
        MOST_PLAYERS,  # SCORING: the squares that a player scores from
        MOST_PLAYERS * COUNT,  # GROUND_PASSES, by player and square
        MOST_PLAYERS * COUNT,  # HIGH_PASSES
        MOST_PLAYERS * COUNT,  # RUNS
        MOST_PLAYERS * 3 * COUNT,  # NEEDED: `Board.needed`
        MOST_PLAYERS,  # BY_PASSER: the reactions whose When allows him
        MOST_PLAYERS,  # BY_RECEIVER
        2,  # BY_FLIGHT
        COUNT,  # BY_START
        COUNT,  # BY_END
        MOST_REACTIONS,  # THENS
        MOST_REACTIONS * COUNT,  # PATHS: where a reaction may take a defender, by his square
        MOST_PLAYERS,  # MEMBERS: the presence of each attacker in the position being expanded
        MOST_PLAYERS,  # MEMBER_SQUARES
        4 * (4 * 6 * MOST_PLAYERS) * WORLD_WORDS,  # WORLDS: 4 deep, 4 blockers on 6 squares each
        MOST_PLAYERS * SPOTS * PRESENCE_WORDS,  # PRESENCES
        MOST_MOVES,  # RELAXED_QUEUE: a list for each estimate of the total
        MOST_MOVES,  # EXACT_QUEUE
    )
)
