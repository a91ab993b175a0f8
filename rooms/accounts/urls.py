from django.urls import path

from rooms.accounts.preferences import save_preferences

urlpatterns = [path("preferences/", save_preferences, name="preferences")]
