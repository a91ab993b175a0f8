from django.urls import path

from rooms.practice.views import mistakes, overview, tactics

urlpatterns = [
    path("practice/", overview.practice, name="practice"),
    path("practice/ladder/", overview.play_rung, name="play-rung"),
    path("practice/tactics/", tactics.next_tactic, name="next-tactic"),
    path("practice/tactics/<slug:code>/", tactics.page, name="tactic"),
    path("practice/tactics/<slug:code>/move/", tactics.move, name="tactic-move"),
    path("practice/tactics/<slug:code>/hint/", tactics.hint, name="tactic-hint"),
    path("game/<slug:code>/next-step/", overview.next_step, name="next-step"),
    path("game/<slug:code>/mistakes/", mistakes.begin, name="learn-from-mistakes"),
    path("game/<slug:code>/mistakes/<int:number>/", mistakes.page, name="mistake"),
    path("game/<slug:code>/mistakes/<int:number>/move/", mistakes.move, name="mistake-move"),
    path("game/<slug:code>/mistakes/<int:number>/hint/", mistakes.hint, name="mistake-hint"),
]
