"""The conventions of every command: exit status, --json, and messages without tracebacks."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from engine.core.errors import EngineError
from foundation.errors import Refused
from foundation.wording import printable

NO = 1
UNUSABLE = 2


def up_to(most: int, least: int = 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a number from {least} to {most:,}")
        return int(text)

    return number


def as_json_error(message: str) -> str:
    return msgspec.json.encode({"error": printable(message.replace("\n", " "))}).decode()


class Answer(msgspec.Struct):
    data: object
    lines: list[str]
    yes: bool = True


class AnsweringCommand(BaseCommand):
    """Exits with 0 for yes, 1 for no, and 2 for input that cannot be used."""

    requires_system_checks = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="Print one JSON object.")
        return parser

    def answer(self, **options: Any) -> Answer:
        raise NotImplementedError

    def handle(self, *args: str, **options: Any) -> None:
        try:
            answer = self.answer(**options)
        except (Refused, EngineError) as error:
            message = printable(str(error))
            if options["json"]:
                self.stdout.write(as_json_error(message))
            raise CommandError(message, returncode=UNUSABLE) from None
        self.stdout.write(
            msgspec.json.encode(answer.data).decode() if options["json"] else "\n".join(answer.lines)
        )
        if not answer.yes:
            sys.exit(NO)
