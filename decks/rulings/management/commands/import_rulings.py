from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from decks.games.registry import GAMES
from decks.rulings.importing import Plan, import_rulings
from decks.rulings.sheets import MAX_BYTES
from foundation.accounts.actors import SYSTEM
from foundation.commands import Answer, AnsweringCommand
from foundation.files.text import read_path


class Command(AnsweringCommand):
    help = "Import a file of rulings. An unreadable file changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="CSV, a workbook or JSON.")
        parser.add_argument("--game", choices=list(GAMES), help="That of the rows which name none.")
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")

    def answer(self, **options: Any) -> Answer:
        plan = Plan(read_path(options["file"], max_bytes=MAX_BYTES), game=GAMES.get(options["game"]))
        report = import_rulings(plan=plan, dry_run=options["dry_run"], by=SYSTEM)
        return Answer(report, report.lines())
