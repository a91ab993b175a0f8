from django.urls import path

from rooms.review.views import review, trying

urlpatterns = [
    path("game/<slug:code>/review/", review.page, name="review"),
    path("game/<slug:code>/review/start/", review.start, name="start-review"),
    path("game/<slug:code>/review/progress/", review.progress, name="review-progress"),
    path("review/position/", trying.position, name="review-position"),
    path("review/opinion/", trying.opinion, name="review-opinion"),
    path("review/play-on/", trying.play_on, name="play-on"),
]
