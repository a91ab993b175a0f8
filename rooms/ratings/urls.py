from django.urls import path

from rooms.ratings import views

urlpatterns = [path("leaderboard/", views.leaderboard, name="leaderboard")]
