from django.urls import path

from rooms.moderation import views

urlpatterns = [path("report/", views.report, name="report")]
