"""What the commands that work from a results file share."""

import re
from argparse import ArgumentTypeError
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from foundation.commands import Answer, AnsweringCommand
from foundation.files.delimited import as_csv
from foundation.files.text import read_path
from tournaments.events import results_file
from tournaments.swiss.results import Player, Result
from tournaments.swiss.standings import SYSTEMS, THIRD, Standing, standings

_FRACTION = re.compile(r"\d{0,9}\.?\d{1,20}|\d{1,9}/[1-9]\d{0,8}")


class ResultsCommand(AnsweringCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("results", type=Path, metavar="RESULTS")
        parser.add_argument("--tiebreaks", choices=SYSTEMS, default="omw")
        parser.add_argument(
            "--floor", type=_floor, default=THIRD, metavar="F", help="The least win rate. By default 1/3."
        )
        parser.add_argument("--seed", default="0", metavar="S", help="Decides what is otherwise equal.")


def _floor(text: str) -> Fraction:
    if not _FRACTION.fullmatch(text) or Fraction(text) > 1:
        raise ArgumentTypeError("give a number from 0 to 1, such as 0.33 or 1/3.")
    return Fraction(text)


def rounds_at(path: Path) -> list[list[Result]]:
    return results_file.read_results(read_path(path, max_bytes=results_file.MAX_BYTES))


def players_in(*rounds: list[Result]) -> set[Player]:
    return {player for result in chain(*rounds) for player in (result.a, result.b) if player is not None}


def ranked(
    players: Iterable[Player], rounds: list[list[Result]], options: Mapping[str, Any]
) -> list[Standing]:
    return standings(
        players, chain(*rounds), system=options["tiebreaks"], seed=options["seed"], floor=options["floor"]
    )


def tabulated(name: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Answer:
    lines = as_csv([columns, *rows]).removeprefix("\ufeff").splitlines()
    return Answer({name: [dict(zip(columns, row, strict=True)) for row in rows]}, lines)
