from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from decks.cards.importing import import_cards, plan_import
from decks.cards.reading import CardFiles, files_at
from decks.games.registry import GAMES
from foundation.accounts.actors import SYSTEM
from foundation.commands import Answer, AnsweringCommand


class Command(AnsweringCommand):
    help = "Import card files into the library. An unreadable file changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="JSON, CSV, a workbook, SQLite, or a folder."
        )
        parser.add_argument("--game", required=True, choices=list(GAMES))
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")

    def answer(self, **options: Any) -> Answer:
        files = CardFiles(GAMES[options["game"]])
        for source, must_hold_cards in files_at(options["paths"]):
            files.read(source, must_hold_cards=must_hold_cards)
        report = import_cards(plans=[plan_import(files, dry_run=options["dry_run"])], by=SYSTEM)
        return Answer(report, report.lines())
