from importlib import import_module

from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "tournaments.online"

    def ready(self) -> None:
        import_module("tournaments.online.wiring")
