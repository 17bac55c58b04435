from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate

from cardsite.set_up import is_migrated
from decks.cards.importing import load_starter_cards
from decks.formats.shipped import load_shipped_formats
from decks.rulings.shipped import load_shipped_rulings


class Command(migrate.Command):
    help = "Bring the database up to date, and load the starter cards, formats and rulings that ship."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        only_looked = options["plan"] or options["check_unapplied"]
        if not only_looked and is_migrated():
            load_shipped_data()


def load_shipped_data() -> None:
    call_command("createcachetable", verbosity=0)
    load_starter_cards()
    load_shipped_formats()
    load_shipped_rulings()
