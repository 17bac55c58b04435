from importlib import import_module

from django.apps import AppConfig


class CardsiteConfig(AppConfig):
    name = "cardsite"

    def ready(self) -> None:
        # Makes ours the app that jobs are sent through.
        import_module("cardsite.celery")
