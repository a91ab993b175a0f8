"""How the apps that keep things for a player hear about that player. Sent inside a transaction."""

from django.dispatch import Signal

# `guest`, `account` (Players): a guest signed in. Move what is theirs to the account.
guest_merging = Signal()
# `player`: return a dict of JSON values, which goes into the player's data download.
collecting_data = Signal()
# `player`: the account is about to be deleted. Its Player row stays, nameless.
player_leaving = Signal()
# `player`: return an HTML fragment for the player's public profile, rendered for `request`.
drawing_profile = Signal()
