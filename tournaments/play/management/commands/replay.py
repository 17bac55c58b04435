from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from engine.core import records
from engine.core.errors import Malformed
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from foundation.commands import Answer, AnsweringCommand
from foundation.errors import Unreadable
from foundation.files.text import decode, read_path
from foundation.wording import printable


class Command(AnsweringCommand):
    help = "Check a game record by playing it again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def answer(self, **options: Any) -> Answer:
        source = read_path(options["file"], max_bytes=records.MAX_BYTES)
        try:
            record = records.decode(decode(source), RULE_SETS)
            result = replay(RULE_SETS[record.rules], record)
        except Malformed as error:
            raise Unreadable(source.name, str(error)) from None
        outcome, fault = result.outcome, result.first_illegal
        winner = outcome.winner if outcome else None
        if fault:
            line = printable(f"Invalid at action {fault.index}: {fault.message} ({fault.rule})")
        elif outcome is None:
            line = "Valid, but it stops before the game ends."
        else:
            ending = f"The result: {outcome.result}" if winner is None else f"Side {winner} wins"
            line = f"Valid. {ending} ({outcome.rule})."
        if not fault and record.outcome not in (None, outcome):
            self.stderr.write("Warning: the record states an outcome that its actions do not lead to.")
        return Answer({"valid": not fault, "winner": winner, "first_illegal": fault}, [line], yes=not fault)
