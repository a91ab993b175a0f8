from rooms.review.services import worker


class Tab:
    """An exercise's page in one browser."""

    def __init__(self, client, url):
        self.client, self.url = client, url

    @classmethod
    def of(cls, client, tactic):
        return cls(client, f"/practice/tactics/{tactic.id}/")

    def post(self, action, **fields):
        return self.client.post(f"{self.url}{action}/", fields, "application/json")

    def move(self, move, *line):
        return self._answer("move", move=move, line=" ".join(line))

    def hint(self, level, *line):
        return self._answer("hint", level=level, line=" ".join(line))

    def solve(self, tactic):
        for ply in range(0, len(tactic.solution), 2):
            reply = self.move(tactic.solution[ply], *tactic.solution[:ply])
        assert reply["verdict"] == "solved"
        return reply

    def slip(self, tactic):
        moves = tactic.position.pawn_moves()
        return self.move(next(move for move in moves if move != tactic.solution[0]))

    def _answer(self, action, **fields):
        for _ in range(3):
            if (reply := self.post(action, **fields).json()) != {"verdict": "pending"}:
                break
            worker.work()
        return reply
