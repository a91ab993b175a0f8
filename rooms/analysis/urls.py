from django.urls import path

from rooms.analysis import views

urlpatterns = [
    path("analysis/", views.page, name="analysis"),
    path("analysis/read/", views.read, name="analysis-read"),
]
