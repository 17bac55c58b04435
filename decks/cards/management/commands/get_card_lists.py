from typing import Any

from django.core.management.base import CommandParser

from decks.cards.importing import import_cards
from decks.cards.public_lists import plan_public_lists
from decks.games.registry import GAMES
from foundation.accounts.actors import SYSTEM
from foundation.commands import Answer, AnsweringCommand


class Command(AnsweringCommand):
    help = "Download the public card lists at their pinned commits, and import them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", choices=list(GAMES), help="By default, every game that has such lists.")
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")

    def answer(self, **options: Any) -> Answer:
        def progress(percent: int, note: str) -> None:
            if self.stderr.isatty():
                self.stderr.write(f"\r\033[K{percent}% {note}\r", style_func=str, ending="")

        games = [GAMES[options["game"]]] if options["game"] else GAMES.values()
        plans = plan_public_lists(games, dry_run=options["dry_run"], progress=progress)
        report = import_cards(plans=plans, by=SYSTEM)
        return Answer(report, report.lines())
