from importlib import import_module

from django.apps import AppConfig


class RulingsConfig(AppConfig):
    name = "decks.rulings"

    def ready(self) -> None:
        import_module("decks.rulings.renaming")  # commands and workers import cards without the routes
