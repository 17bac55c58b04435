from importlib import import_module

from django.apps import AppConfig

from foundation import lookups


class CardsiteConfig(AppConfig):
    name = "cardsite"

    def ready(self) -> None:
        lookups.register()
        # Makes ours the app that jobs are sent through.
        import_module("cardsite.celery")
        import_module("cardsite.checks")
