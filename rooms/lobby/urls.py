from django.urls import path

from rooms.accounts import friends
from rooms.lobby import views

_CHANGES = [
    friends.request,
    friends.accept,
    friends.decline,
    friends.remove,
    friends.block,
    friends.unblock,
]

urlpatterns = [
    path("friends/", views.friends_page, {"template": "lobby/friends.html"}, name="friends"),
    path(
        "friends/lists/",
        views.friends_page,
        {"template": "lobby/_lists.html"},
        name="friend-lists",
    ),
    *(
        path(
            f"friends/<slug:username>/{change.__name__}/",
            views.change_relation,
            {"change": change},
            name=f"friend-{change.__name__}",
        )
        for change in _CHANGES
    ),
    path("friends/<slug:username>/challenge/", views.challenge, name="challenge"),
    path("challenges/<slug:code>/cancel/", views.cancel_challenge, name="cancel-challenge"),
    path("quick-match/", views.quick_match, name="quick-match"),
    path("next-game/", views.next_game, name="next-game"),
]
