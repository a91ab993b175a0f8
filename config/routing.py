"""Socket routes."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from rooms.chat.consumers import ChatRoomConsumer
from rooms.lobby.consumers import QuickMatchConsumer, SiteConsumer
from rooms.realtime.player_consumer import UnknownRouteConsumer
from rooms.tournaments.consumers import TournamentConsumer
from rooms.watching.consumers import WatchConsumer

# Django's stubs expect a view where Channels takes a consumer.
_route: Any = path
_rest: Any = re_path

# A consumer reads the session itself: Channels' middleware has one database thread for all sockets.
sockets = CookieMiddleware(
    URLRouter(
        [
            _route("ws/room/<slug:code>/", ChatRoomConsumer.as_asgi()),
            _route("ws/site/", SiteConsumer.as_asgi()),
            _route("ws/quick-match/", QuickMatchConsumer.as_asgi()),
            _route("ws/tournament/<slug:code>/", TournamentConsumer.as_asgi()),
            _route("ws/watch/", WatchConsumer.as_asgi()),
            _rest("", UnknownRouteConsumer.as_asgi()),
        ]
    )
)
