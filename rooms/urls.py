from django.urls import path
from django.views.generic import TemplateView

from rooms.tutorial import views as tutorial
from rooms.views import home, room

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("tutorial/<slug:key>/", tutorial.try_moves, name="tutorial-try"),
    path("room/new/", home.new_room, name="new-room"),
    path("room/<slug:code>/", room.room, name="room"),
    path("room/<slug:code>/join/", room.join, name="join-room"),
    path("room/<slug:code>/close/", room.close, name="close-room"),
]
