"""What follows each event, in order. These lists are all that joins the features to the core.

A step `in_transaction` is stored with the change or not at all. A step `after_commit` tells people,
and runs once. The events and their arguments are in the two `steps` modules imported here.
"""

from puzzles.services import player_data as puzzle_data
from puzzles.services import profile_card
from rooms.accounts import deletion, download, identity
from rooms.accounts import steps as account
from rooms.archive.services import batches, history
from rooms.archive.services import player_data as archive_data
from rooms.chat.services import player_data as chat_data
from rooms.chat.services import writing as chat
from rooms.lobby.services import challenges, matching
from rooms.lobby.services import pushes as lobby_pushes
from rooms.moderation.services import player_data as moderation_data
from rooms.notices.services import events as notices
from rooms.notices.services import mailboxes, subscriptions
from rooms.notices.services import player_data as notice_data
from rooms.practice.services import ladder
from rooms.practice.services import player_data as practice_data
from rooms.ratings.services import player_data as rating_data
from rooms.ratings.services import rating
from rooms.realtime import pushes
from rooms.services import player_data as room_data
from rooms.services import steps as room
from rooms.tournaments.services import player_data as tournament_data
from rooms.tournaments.services import results
from rooms.watching import services as watching

# Rooms and games

room.room_changed.after_commit = [pushes.tell_room]

room.room_opened.in_transaction = [notices.room_opened]

room.invitation_seen.in_transaction = [notices.invitation_seen]

room.room_closing.in_transaction = [challenges.room_closing, notices.room_closing]
room.room_closing.after_commit = [pushes.close_room_sockets]

room.game_started.in_transaction = [challenges.game_started, notices.game_started]
room.game_started.after_commit = [lobby_pushes.playing_changed, lobby_pushes.whose_turn]

room.move_stored.in_transaction = [notices.move_stored]
room.move_stored.after_commit = [lobby_pushes.whose_turn]

room.clock_changed.in_transaction = [notices.clock_changed]
room.clock_changed.after_commit = [lobby_pushes.game_changed]

room.offer_changed.in_transaction = [notices.offer_changed]
room.offer_changed.after_commit = [lobby_pushes.game_changed]

room.game_finished.in_transaction = [
    rating.rate,
    history.file_game,
    ladder.count_win,
    results.game_finished,
    notices.game_finished,
]
room.game_finished.after_commit = [lobby_pushes.playing_changed, lobby_pushes.whose_turn]

room.game_voided.in_transaction = [rating.refund, history.file_game, results.game_finished]

room.looking_changed.in_transaction = [notices.looking_changed]

room.went_silent.in_transaction = [notices.went_silent, chat.went_silent]

room.came_back.in_transaction = [notices.came_back]

room.presence_changed.after_commit = [lobby_pushes.presence_changed]

room.snapshot_parts = [rating.add_to_snapshot]
room.expiries = [
    batches.delete_old,
    matching.delete_old_tickets,
    notice_data.delete_old,
    subscriptions.delete_old,
    chat_data.delete_old,
    moderation_data.delete_old,
    tournament_data.end_forgotten,
]

# Signing in and out

account.signed_in.in_transaction = [identity.find_player]  # which merges the browser's guest
account.signed_in.after_commit = [lambda _user, browser: pushes.close_browser_sockets(browser)]
account.signed_out.in_transaction = [subscriptions.signed_out]
account.signed_out.after_commit = [pushes.close_browser_sockets]
account.sessions_revoked.in_transaction = [subscriptions.sessions_revoked]
account.sessions_revoked.after_commit = [pushes.close_account_sockets]
account.email_changed.in_transaction = [mailboxes.forget_old_address]

account.guest_merging.in_transaction = [
    lambda guest, _account: tournament_data.hold_pairing(guest),
    room_data.hand_over_seats,  # Early, because the seats say whose each game now is.
    archive_data.hand_over_games,
    lambda guest, _account: matching.leave(guest.pk),
    notice_data.hand_over,
    subscriptions.hand_over,
    chat_data.hand_over,
    moderation_data.hand_over,
    practice_data.hand_over,
    tournament_data.hand_over,
    watching.keep_opt_out,
    puzzle_data.merge,
]
account.guest_merging.after_commit = [
    lambda guest, _account: pushes.close_player_sockets(guest),
    lobby_pushes.guest_merged,
]

# Friends

account.relation_changed.in_transaction = [challenges.cancel_unless_friends]
account.relation_changed.after_commit = [lobby_pushes.relation_changed]

# Deleting an account

account.account_deleting.in_transaction = [
    deletion.begin,  # which erases the first batch
    lobby_pushes.account_deleting,  # It must look up the friends while they are still stored.
]
account.player_erasing.in_transaction = [
    tournament_data.hold_pairing,
    room_data.leave_rooms,  # Early, so that the games that it resigns are still rated.
    rating_data.forget_rating,
    archive_data.delete_imported_games,
    matching.forget_player,
    notice_data.forget,
    subscriptions.forget,
    chat_data.forget,
    moderation_data.forget,
    practice_data.forget,
    tournament_data.forget,
    puzzle_data.forget,
]
account.player_erasing.after_commit = [pushes.close_player_sockets]

# What a player can download, and what others see of them

account.download_parts = [
    download.describe_account,
    room_data.collect_games,
    rating_data.collect_rating,
    archive_data.collect_imported_games,
    notice_data.collect,
    subscriptions.collect,
    chat_data.collect,
    moderation_data.collect,
    practice_data.collect,
    tournament_data.collect,
    puzzle_data.collect,
]
account.profile_cards = [profile_card.render]
