from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from cardsite.backups import schema
from cardsite.backups.emptiness import has_data
from cardsite.backups.saving import back_up
from cardsite.set_up import set_up_embedded_database
from foundation.commands import Answer, AnsweringCommand


class Command(AnsweringCommand):
    help = "Write the whole site to one file, which either database can restore. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="An earlier backup is replaced.")

    def answer(self, **options: Any) -> Answer:
        path = options["file"]
        # One that exists is not upgraded: an earlier release may be serving it.
        if settings.EMBEDDED_DATABASE and not schema.applied():
            set_up_embedded_database()
        rows = back_up(path)
        if not has_data(schema.tables_after(schema.applied())):
            self.stderr.write("This site has no data yet. Are CARDSITE_HOME and DATABASE_URL as the site's?")
        size = path.stat().st_size
        return Answer(
            {"file": str(path), "rows": rows, "bytes": size},
            [f"Backed up {rows:,} rows to {path} ({size / 1e6:,.1f} MB)."],
        )
