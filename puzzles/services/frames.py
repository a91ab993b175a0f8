"""The rules' states and events as the browser draws them. js/puzzles/types.js has the shapes."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext

from puzzles import rules
from puzzles.services import Json


def notice(given: rules.Notice) -> Json:
    text = gettext(given.template) % given.params
    return {"code": given.code, "text": text, "square": given.square}


def replay(puzzle: rules.Puzzle, placement: Mapping[str, str], actions: Iterable[str]) -> Json:
    """The line-up, and a frame for each action."""
    outcomes = rules.replay(puzzle, placement, actions).outcomes
    return {
        "start": _scene(puzzle, rules.place(puzzle, placement, partial=True)),
        "frames": [_frame(puzzle, outcome) for outcome in outcomes],
    }


def _scene(puzzle: rules.Puzzle, state: rules.State) -> Json:
    attackers = zip(puzzle.attackers, state.attackers, strict=True)
    defenders = zip(puzzle.defenders, state.defenders, strict=True)
    return {
        "attackers": {card.name: square for card, square in attackers if square},
        "defenders": {card.name: square for card, square in defenders},
        "used": {
            card.name: sorted(reaction for owner, reaction in state.used if owner == index)
            for index, card in enumerate(puzzle.defenders)
        },
        "holder": puzzle.attackers[state.holder].name,
        "ball": state.ball,
        "high": state.high,
        "offside": state.offside_row,
        "rays": [
            _ray(card.name, state.attackers[index], ray)
            for index, card in enumerate(puzzle.attackers)
            for ray in rules.pass_rays(puzzle, state, index)
        ],
    }


def _ray(name: str, start: str | None, ray: rules.Ray) -> Json:
    end = ray.squares[-1]
    return {"name": name, "from": start, "to": end, "cut": ray.cut, "cutBy": ray.cut_by}


def _frame(puzzle: rules.Puzzle, outcome: rules.Outcome) -> Json:
    *reactions, last = outcome.events
    scene = _scene(puzzle, outcome.state)
    if outcome.state.status != rules.Status.PLAYING:
        scene |= {"holder": None, "ball": last.end, "rays": []}
    return {
        "kind": outcome.action.kind,
        "actor": last.player,
        "text": _description(outcome.action, last.player),
        "reactions": [_reaction(event) for event in reactions],
        "loss": notice(outcome.loss) if outcome.loss else None,
        "scene": scene,
    }


def _reaction(event: rules.Event) -> Json:
    if event.start == event.end:
        text = gettext("%(name)s reacts, but stays on %(square)s.")
    else:
        text = gettext("%(name)s reacts and goes to %(square)s.")
    text %= {"name": event.player, "square": event.end}
    return {"name": event.player, "index": event.reaction, "to": event.end, "text": text}


def _description(action: rules.Action, actor: str) -> str:
    sentences = {
        "pass": gettext("%(actor)s passes to %(player)s."),
        "high": gettext("%(actor)s plays a high pass to %(player)s."),
        "step": gettext("%(actor)s steps to %(to)s."),
        "run": gettext("%(actor)s runs to %(to)s."),
        "shoot": gettext("%(actor)s shoots at %(to)s."),
    }
    return sentences[action.kind] % {"actor": actor, "player": action.player, "to": action.to}


def armed(puzzle: rules.Puzzle, state: rules.State, legal: Iterable[rules.Action]) -> Json:
    """For each defender, the reactions that one of these actions would set off."""
    fired = {
        (event.player, event.reaction)
        for action in legal
        for event in rules.play(puzzle, state, str(action)).events[:-1]
    }
    return {
        card.name: [at for at in range(len(card.reactions)) if (card.name, at) in fired]
        for card in puzzle.defenders
    }


def option(puzzle: rules.Puzzle, state: rules.State, action: rules.Action) -> Json:
    """A legal action and the square that plays it. It does not say how the action would end."""
    offers = {
        "pass": gettext("Pass to %(player)s"),
        "high": gettext("High pass to %(player)s"),
        "step": gettext("Step to %(to)s"),
        "run": gettext("Run %(player)s to %(to)s"),
        "shoot": gettext("Shoot at %(to)s"),
    }
    return {
        "action": str(action),
        "kind": action.kind,
        "actor": action.player if action.kind == "run" else puzzle.attackers[state.holder].name,
        "square": action.to or state.attackers[puzzle.attacker_index(action.player) or 0],
        "text": offers[action.kind] % {"player": action.player, "to": action.to},
    }
