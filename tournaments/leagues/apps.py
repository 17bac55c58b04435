from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "tournaments.leagues"

    def ready(self) -> None:
        # It registers hooks that workers need, and they load no routes.
        import_module("tournaments.leagues.legs")
