"""The sentence for every rejection, bad placement and loss, by its code."""

from puzzles.rules._errors import Notice, gettext_noop

SENTENCES = {
    # Bad placements
    "malformed_placement": gettext_noop("A placement gives a square for each player's name."),
    "unknown_player": gettext_noop("There is no attacker called %(name)s."),
    "fixed_start": gettext_noop("%(name)s always starts on %(square)s."),
    "placed_twice": gettext_noop("%(name)s is placed twice."),
    "unknown_square": gettext_noop("“%(text)s” is not a square from A1 to G7."),
    "outside_area": gettext_noop("%(square)s is outside %(name)s's start area."),
    "occupied": gettext_noop("Someone is already standing on %(square)s."),
    "no_finisher": gettext_noop("Put a Finisher on the pitch: nobody else can score."),
    # Rejections of any action
    "malformed": gettext_noop("“%(text)s” is not a pass, a step, a run or a shot."),
    "over": gettext_noop("This attempt is over."),
    "must_pass": gettext_noop("After a step, %(name)s must pass along the ground."),
    "benched": gettext_noop("%(name)s is on the bench."),
    # Passes
    "has_ball": gettext_noop("%(name)s already has the ball."),
    "no_pass": gettext_noop("%(name)s cannot pass."),
    "pass_direction": gettext_noop("%(receiver)s is not in one of %(name)s's pass directions."),
    "pass_range": gettext_noop(
        "%(receiver)s is %(distance)s squares away, and %(name)s's range that way is %(range)s."
    ),
    "no_high_pass": gettext_noop("%(name)s cannot play a high pass."),
    "no_high_receive": gettext_noop("%(name)s cannot receive a high pass."),
    "teammate_in_lane": gettext_noop("%(name)s is in the way, on %(square)s."),
    "offside": gettext_noop("%(name)s is offside: the last defender is on row %(row)s."),
    # Steps and runs
    "no_step": gettext_noop("%(name)s cannot step with the ball."),
    "step_range": gettext_noop("A step goes to a square next to %(name)s."),
    "holder_runs": gettext_noop("%(name)s has the ball, and only players without it can run."),
    "no_run": gettext_noop("%(name)s cannot run."),
    "run_direction": gettext_noop("%(square)s is not in one of %(name)s's run directions."),
    "run_range": gettext_noop(
        "%(square)s is %(distance)s squares away, and %(name)s's range that way is %(range)s."
    ),
    "run_blocked": gettext_noop("%(name)s cannot run through the player on %(square)s."),
    # Shots
    "no_shot": gettext_noop("%(name)s is not a Finisher, and cannot shoot."),
    "shot_range": gettext_noop("%(name)s is too far out, and shoots from rows 1 to %(range)s."),
    "shot_angle": gettext_noop(
        "Target %(target)s is neither straight ahead of %(name)s nor on a diagonal."
    ),
    "needs_high_ball": gettext_noop(
        "%(name)s scores only with a header, straight from a high pass."
    ),
    "teammate_in_shot": gettext_noop("%(name)s is in the way of the shot, on %(square)s."),
    # Losses
    "offside_trap": gettext_noop(
        "The offside trap has sprung: %(name)s is caught beyond the line."
    ),
    "intercepted": gettext_noop("%(name)s intercepts the pass on %(square)s."),
    "keeper_intercepted": gettext_noop("The goalkeeper intercepts the pass on %(square)s."),
    "blocked": gettext_noop("%(name)s blocks the shot on %(square)s."),
    "keeper_blocked": gettext_noop("The goalkeeper blocks the shot on %(square)s."),
    "saved": gettext_noop("Saved: the goalkeeper covers target %(target)s."),
}


def notice(code: str, square: str | None = None, **params: str | int) -> Notice:
    if square is not None:
        params["square"] = square
    return Notice(code, SENTENCES[code], params, square)
