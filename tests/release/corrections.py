"""Results that a release got wrong, each with its old value and the right one."""

import re

_RESIGNED_UNPLAYED = r"room socket > (11\. resign, pushed|sync) > "
_CORRECTED = {
    "52aeddb": [
        # With no clock, an opponent has seven days to come back, not two minutes.
        r".* > snapshot > room > abandon_ms: was 120000, is 604800000",
        # Nobody wins a game before both sides have moved. This stored one has a single move.
        r"(gil|hana) > /games/ > links > /game/ub93g95g77fwwcpf/ > (Won|Lost): gone",
        _RESIGNED_UNPLAYED + r"game > ending: was 'resignation', is 'aborted'",
        _RESIGNED_UNPLAYED + r"game > winner: was 'blue', is None",
        _RESIGNED_UNPLAYED + r"seats > 1 > score: was 1\.5, is 0\.5",
    ],
}


def uncorrected(release, losses):
    """The losses that are real."""
    corrected = _CORRECTED.get(release.name, ())
    return [loss for loss in losses if not any(re.fullmatch(each, loss) for each in corrected)]
