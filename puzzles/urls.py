from django.urls import path

from puzzles.views import dailies, listing, play

app_name = "puzzles"
urlpatterns = [
    path("", listing.puzzle_list, name="list"),
    path("daily/", dailies.play_today, name="daily"),
    path("daily/archive/", dailies.past_days, name="archive"),
    path("daily/yesterday/", dailies.finish_yesterday, name="yesterday"),
    path("daily/<date:day>/", dailies.play_day, name="day"),
    path("daily/<date:day>/result/", dailies.result, name="result"),
    path("play/<slug:slug>/", play.play, name="play"),
    path("attempt/<int:version_id>/<slug:scope>/", play.attempt, name="attempt"),
]
