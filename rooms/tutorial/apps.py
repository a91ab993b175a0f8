from django.apps import AppConfig


class TutorialConfig(AppConfig):
    name = "rooms.tutorial"
    label = "tutorial"
