from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "rooms.ratings"
    label = "ratings"

    def ready(self) -> None:
        from rooms.ratings import receivers  # noqa: F401
