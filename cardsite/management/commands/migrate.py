from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection

from cardsite.backups import schema
from cardsite.backups.databases import database
from cardsite.backups.saving import kept_copy
from cardsite.release import record_release
from cardsite.set_up import is_migrated, stamp_the_database
from decks.cards.importing import load_starter_cards
from decks.formats.shipped import load_shipped_formats
from decks.rulings.shipped import load_shipped_rulings
from foundation.commands import UNUSABLE
from foundation.errors import Refused


class Command(migrate.Command):
    help = "Bring the database up to date, and load the starter cards, formats and rulings that ship."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        try:
            if not options["prune"]:
                schema.require_known_database()
            # A restore has its own transaction, and its own copy.
            if (options["app_label"] or not is_migrated()) and not connection.in_atomic_block:
                self._migrate_safely(*args, **options)
            else:
                self._migrate(*args, **options)
        except Refused as error:
            raise CommandError(str(error), returncode=UNUSABLE) from None

    def _migrate_safely(self, *args: Any, **options: Any) -> None:
        # Any command may bring this about, while an earlier release still writes to the tables that it knows.
        if settings.EMBEDDED_DATABASE and schema.applied() and database().is_in_use():
            raise Refused(
                f"{settings.EMBEDDED_DATABASE} must be migrated, but it is in use. "
                "Stop the site, its workers and any other client first."
            )
        copy = None
        with ExitStack() as until_committed, database().all_or_nothing():
            if settings.EMBEDDED_DATABASE and schema.applied():
                copy = until_committed.enter_context(kept_copy("before-upgrade"))
            try:
                self._migrate(*args, **options)
            except Exception:
                self.stderr.write("The database could not be migrated, and stays as it was.")
                raise
        if copy:
            self.stderr.write(f"The database as it was before this upgrade is in {copy}.", style_func=str)

    def _migrate(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if is_complete := is_migrated():
            load_shipped_data()
        stamp_the_database(is_set_up=is_complete)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        schema.settle(action)
        super().migration_progress_callback(action, migration, fake)


def load_shipped_data() -> None:
    load_starter_cards()
    load_shipped_formats()
    load_shipped_rulings()
    record_release()
