from django.urls import include, path

from rooms.tournaments.views import entering, organising, pages

_OF_ONE = [
    path("", pages.tournament, name="tournament"),
    path("projector/", pages.projector, name="tournament-projector"),
    path("state/", pages.state, name="tournament-state"),
    path("results.csv", pages.download_results, name="tournament-results"),
    path("games.txt", pages.download_games, name="tournament-games"),
    path("join/", entering.join, name="join-tournament"),
    path("sit-out/", entering.sit_out, name="sit-out"),
    path("withdraw/", entering.withdraw, name="withdraw"),
    path("start/", organising.start, name="start-tournament"),
    path("end/", organising.end, name="end-tournament"),
    path("manage/", organising.manage, name="manage-tournament"),
    path("round/<int:number>/start/", organising.start_round, name="start-round"),
    path("round/<int:number>/board/<int:board>/", organising.result, name="set-result"),
    path("player/<int:entrant>/remove/", organising.remove, name="remove-entrant"),
    path("player/<int:entrant>/let-back-in/", organising.let_back_in, name="let-back-in"),
]

urlpatterns = [
    path("tournament/", pages.mine, name="tournaments"),
    path("tournament/new/", organising.new, name="new-tournament"),
    path("tournament/<slug:code>/", include(_OF_ONE)),
]
