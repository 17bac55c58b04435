from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from decks.games.registry import GAMES
from decks.rulings.sheets import export_rulings
from foundation.accounts.actors import SYSTEM
from foundation.commands import Answer, AnsweringCommand
from foundation.errors import Refused
from foundation.wording import counted


class Command(AnsweringCommand):
    help = "Write the rulings to a CSV file that imports again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--game", choices=list(GAMES), help="Only those of this game.")

    def answer(self, **options: Any) -> Answer:
        text, count = export_rulings(game=GAMES.get(options["game"]), by=SYSTEM)
        try:
            options["file"].write_bytes(text.encode())
        except OSError as error:
            raise Refused(f"{options['file']} cannot be written: {error.strerror}.") from None
        return Answer({"exported": count}, [f"Exported {counted(count, 'ruling')} to {options['file']}."])
