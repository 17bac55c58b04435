from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from decks.cards import importing
from decks.cards.reading import sources_at
from decks.games.registry import GAMES
from foundation.accounts.actors import SYSTEM
from foundation.commands import Answer, AnsweringCommand


class Command(AnsweringCommand):
    help = "Import card files into the library. An unreadable file changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="A JSON file, or a folder of them."
        )
        parser.add_argument("--game", required=True, choices=list(GAMES))
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")

    def answer(self, **options: Any) -> Answer:
        read = importing.read_files(GAMES[options["game"]], sources_at(options["paths"]))
        report = importing.import_cards(read=read, dry_run=options["dry_run"], by=SYSTEM)
        return Answer(
            report,
            [
                *(f"Repaired: {remark}" for remark in report.repaired),
                *(f"Doubtful: {remark}" for remark in report.warnings),
                *(f"Rejected: {remark}" for remark in report.rejected),
                f"{'Dry run. ' if report.dry_run else ''}Printings: {report.created} created, "
                f"{report.updated} updated, {report.unchanged} unchanged. Rejected: {len(report.rejected)}.",
            ],
        )
