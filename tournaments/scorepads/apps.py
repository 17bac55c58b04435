from importlib import import_module

from django.apps import AppConfig


class ScorepadsConfig(AppConfig):
    name = "tournaments.scorepads"

    def ready(self) -> None:
        import_module("tournaments.scorepads.wiring")
