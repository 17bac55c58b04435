from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardsite.backups.restoring import restore
from foundation.commands import Answer, AnsweringCommand


class Command(AnsweringCommand):
    help = "Make this site the one in a backup, from this release or an earlier one. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="Even if it has data. A copy is kept.")

    def answer(self, **options: Any) -> Answer:
        restored = restore(options["file"], replace=options["replace"])
        for repair in restored.repaired:
            self.stderr.write(repair)
        made_at, copy = restored.header.made_at, restored.safety_copy
        lines = [f"Restored {restored.rows:,} rows, as they were on {made_at:%Y-%m-%d at %H:%M} UTC."]
        if copy:
            lines.append(f"What they replaced is in {copy}.")
        data = {
            "rows": restored.rows,
            "made_at": made_at,
            "release": restored.header.release,
            "repaired": restored.repaired,
            "safety_copy": copy and str(copy),
        }
        return Answer(data, lines)
