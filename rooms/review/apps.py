from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "rooms.review"
    label = "review"
