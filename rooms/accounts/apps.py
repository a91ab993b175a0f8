from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "rooms.accounts"
    label = "accounts"
