from django.urls import path

from puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("", views.puzzle_list, name="list"),
    path("daily/", views.play_daily, name="daily"),
    path("play/<slug:slug>/", views.play, name="play"),
    path("attempt/<int:version_id>/<slug:scope>/", views.attempt, name="attempt"),
]
