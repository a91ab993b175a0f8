from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "rooms.accounts"
    label = "accounts"

    def ready(self) -> None:
        from rooms.accounts import receivers  # noqa: F401
