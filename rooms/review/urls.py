from django.urls import path

from rooms.review.views import review, try_moves

urlpatterns = [
    path("game/<slug:code>/review/", review.page, name="review"),
    path("game/<slug:code>/review/start/", review.start, name="start-review"),
    path("game/<slug:code>/review/progress/", review.progress, name="review-progress"),
    path("review/position/", try_moves.position, name="review-position"),
    path("review/opinion/", try_moves.opinion, name="review-opinion"),
    path("review/lines/", try_moves.best_lines, name="review-lines"),
    path("review/walls/", try_moves.walls, name="review-walls"),
    path("review/play-on/", try_moves.play_on, name="play-on"),
]
