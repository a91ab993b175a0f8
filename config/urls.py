from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Wallpass"
handler400 = "config.error_pages.bad_request"
handler404 = "config.error_pages.not_found"
handler429 = "rooms.accounts.allauth_views.too_many_requests"

urlpatterns = [
    path("", include("rooms.urls")),
    path("", include("rooms.ratings.urls")),
    path("", include("rooms.archive.urls")),
    path("", include("rooms.review.urls")),
    path("", include("rooms.analysis.urls")),
    path("", include("rooms.practice.urls")),
    path("", include("rooms.tutorial.urls")),
    path("", include("rooms.accounts.urls")),
    path("", include("rooms.lobby.urls")),
    path("", include("rooms.notices.urls")),
    path("", include("rooms.notices.push_urls")),
    path("", include("rooms.chat.urls")),
    path("", include("rooms.moderation.urls")),
    path("", include("rooms.tournaments.urls")),
    path("", include("rooms.watching.urls")),
    path("puzzles/", include("puzzles.urls")),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]
