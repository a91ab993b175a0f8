from django.urls import path

from rooms.chat import views

urlpatterns = [path("nickname/", views.save_nickname, name="nickname")]
