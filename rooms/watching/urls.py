from django.urls import path

from rooms.watching import views

urlpatterns = [path("watch/", views.watch, name="watch")]
