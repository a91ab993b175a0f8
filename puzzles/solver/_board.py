"""A puzzle prepared for search, and a first lower bound on the moves still needed."""

from functools import reduce
from operator import or_

from puzzles.rules import Cut, Defender, Move, Press, Puzzle, Shift, State
from puzzles.solver import _bits as bits
from puzzles.solver._bits import INDEX, Squares, mask_of, squares_of
from puzzles.solver._kernel.layout import COUNT, GROUND, HIGH, NEVER, PITCH, STEPPED, UNPLACED

# The holder, the state of the ball, the attackers, the defenders, and the Used reactions.
_Position = tuple[int, int, Squares, Squares, frozenset[tuple[int, int]]]


class Board:
    """With `placing`, attackers without a square may yet be placed; without, they are benched."""

    def __init__(self, puzzle: Puzzle, state: State, *, placing: bool) -> None:
        self.puzzle = puzzle
        self.cards = cards = puzzle.attackers
        attackers = tuple(INDEX[name] if name else UNPLACED for name in state.attackers)
        defenders = tuple(INDEX[name] for name in state.defenders)
        ball = STEPPED if state.stepped else HIGH if state.high else GROUND
        self.root: _Position = (state.holder, ball, attackers, defenders, state.used)

        self.keeper = 1 << INDEX[puzzle.goalkeeper.square]
        standing = list(zip(puzzle.defenders, defenders, strict=True))
        self.walls = self.keeper | mask_of(at for card, at in standing if not card.reactions)
        taken = self.keeper | mask_of(s for s in attackers + defenders if s != UNPLACED)
        self.areas = [
            bits.area_mask(card.start) & ~taken
            if placing and square == UNPLACED and not isinstance(card.start, str)
            else 0
            for card, square in zip(cards, attackers, strict=True)
        ]
        self.ground = [bits.reach(card.passes, self.walls) for card in cards]
        self.air = [bits.reach(c.passes if "high_pass" in c.badges else (), 0) for c in cards]
        self.runs = [bits.reach(card.runs, self.walls if card.runs else 0) for card in cards]
        self.takes_high = ["high_receive" in card.badges for card in cards]
        self.steps = ["step" in card.badges for card in cards]
        covered = puzzle.goalkeeper.covers
        self._shots = [
            bits.shot_lanes(c.shot_range if "finisher" in c.badges else 0, covered) for c in cards
        ]
        self.scoring = [self._scoring_squares(player) for player in range(len(cards))]
        self.ever_onside = self._ever_onside(standing) if standing else PITCH
        self.zones = self._zones()
        self.needed = self._ball_moves_needed()

    def _run_range(self, player: int, origins: int) -> int:
        return bits.run_range(self.cards[player].runs, self.walls, origins)

    def _scoring_squares(self, player: int) -> int:
        shots = self._shots[player].items()
        return mask_of(s for s, lanes in shots if any(not lane & self.walls for _, lane in lanes))

    def _ever_onside(self, standing: list[tuple[Defender, int]]) -> int:
        """The rows from the deepest one that the offside line can ever reach."""
        holder, _, attackers, defenders, _ = self.root
        squares = list(defenders)
        for then in (reaction.then for card, _ in standing for reaction in card.reactions):
            match then:
                case Move(name):
                    squares.append(INDEX[name])
                case Shift(direction) if direction.startswith("forward"):
                    return PITCH
                case Press("passer") if any(self.steps):
                    return PITCH
                case Press("passer") | Cut():
                    # These follow the ball, which only ever goes to players who are onside.
                    squares.append(attackers[holder])
        return bits.from_row_of(min(squares))

    def _zones(self) -> list[int]:
        """For each player, every square on which he could ever stand."""
        holder, _, attackers, _, _ = self.root
        zones = [
            self._run_range(player, self.areas[player] if square == UNPLACED else 1 << square)
            for player, square in enumerate(attackers)
        ]
        holding = [(player == holder) << attackers[holder] for player in range(len(zones))]
        before = None
        while any(self.steps) and before != (before := (*zones, *holding)):
            for player in range(len(zones)):
                self._widen(player, zones, holding)
        return zones

    def _widen(self, player: int, zones: list[int], holding: list[int]) -> None:
        """Add where a player's passes can put the ball, and where his steps can take him."""
        mates = [other for other in range(len(zones)) if other != player]
        ground, starts = self.ground[player], holding[player]
        if self.steps[player]:
            outlets = reduce(or_, (zones[other] for other in mates), 0) & self.ever_onside
            around = bits.spread(starts, bits.NEIGHBOURS) & ~self.walls
            stepped = mask_of(square for square in squares_of(around) if ground[square] & outlets)
            zones[player] |= self._run_range(player, stepped)
            starts |= stepped
        low, high = bits.spread(starts, ground), bits.spread(holding[player], self.air[player])
        for other in mates:
            ends = low | high if self.takes_high[other] else low
            holding[other] |= ends & zones[other] & self.ever_onside

    def _ball_moves_needed(self) -> list[list[list[int]]]:
        """By holder, ball and square: the passes, steps and shot that a goal takes at the least.

        Teammates stand wherever in their zones suits, and defenders who can move are no obstacle.
        """
        needed = [[[NEVER] * COUNT for _ in range(3)] for _ in self.cards]
        done = [[0, 0, 0] for _ in self.cards]
        layer = [
            [0 if "header" in card.badges else scoring & zone, scoring & zone, 0]
            for card, scoring, zone in zip(self.cards, self.scoring, self.zones, strict=True)
        ]
        moves = 1
        while any(map(any, layer)):
            for player, masks in enumerate(layer):
                for ball, mask in enumerate(masks):
                    done[player][ball] |= mask
                    for square in squares_of(mask):
                        needed[player][ball][square] = moves
            layer = [self._one_earlier(player, layer, old) for player, old in enumerate(done)]
            moves += 1
        return needed

    def _one_earlier(self, player: int, layer: list[list[int]], done: list[int]) -> list[int]:
        low = high = 0
        for other, masks in enumerate(layer):
            if other != player:
                low |= masks[GROUND] & self.ever_onside
                high |= masks[HIGH] & self.ever_onside if self.takes_high[other] else 0
        zone, ground, air = self.zones[player], self.ground[player], self.air[player]
        squares = squares_of(zone & ~done[STEPPED])
        passing = mask_of([s for s in squares if ground[s] & low]) if low else 0
        any_way = passing | mask_of([s for s in squares if air[s] & high]) if high else passing
        if self.steps[player]:
            any_way |= bits.spread(layer[player][STEPPED], bits.NEIGHBOURS) & zone
        return [any_way & ~done[GROUND], any_way & ~done[HIGH], passing]
