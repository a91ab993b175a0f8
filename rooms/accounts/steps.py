"""What can happen to an account or a guest. config/steps.py lists what follows each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.http import HttpRequest

from rooms.common.steps import Steps

if TYPE_CHECKING:
    from rooms.accounts.models import Player, User

# With the key of the browser in which it happened.
signed_in: "Steps[[User, str | None]]" = Steps()
signed_out: "Steps[[str | None]]" = Steps()
# The password changed or the account was disabled, which ends its sessions.
sessions_revoked: "Steps[[User]]" = Steps()
# Its owner has saved the form for the address, which may be the same as before.
email_changed: "Steps[[User]]" = Steps()
# A guest, and the account to which what is theirs must move.
guest_merging: "Steps[[Player, Player]]" = Steps()
# A request, friendship or block between the two began or ended.
relation_changed: "Steps[[User, User]]" = Steps()
account_deleting: "Steps[[User]]" = Steps()
# A deleted account's player. A step erases one short batch, and returns True to be called again.
player_erasing: "Steps[[Player]]" = Steps()

# Each gives its part of the data download as JSON values. A long list is an iterator.
download_parts: "list[Callable[[Player], dict[str, object]]]" = []
# Each gives a piece of HTML for a player's public profile.
profile_cards: "list[Callable[[HttpRequest, Player], str]]" = []
