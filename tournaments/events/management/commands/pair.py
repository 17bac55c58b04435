from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from foundation.commands import Answer
from foundation.errors import Refused
from foundation.files.text import read_path
from foundation.wording import printable
from tournaments.events import players_file
from tournaments.events.management.results_command import (
    ResultsCommand,
    players_in,
    ranked,
    rounds_at,
    tabulated,
)
from tournaments.events.results_file import Names
from tournaments.swiss.pairing import pair
from tournaments.swiss.results import Player


class Command(ResultsCommand):
    help = "Pair the round that follows a results file, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--players",
            type=Path,
            metavar="FILE",
            help="Who plays, one name a line. By default, those in the last round.",
        )

    def answer(self, **options: Any) -> Answer:
        rounds = rounds_at(options["results"])
        known = players_in(*rounds)
        playing = self.listed(options["players"], known) if options["players"] else players_in(*rounds[-1:])
        if not playing:
            raise Refused(f"{options['results']} has no results. To pair round one, give --players.")
        table = [row for row in ranked(known | playing, rounds, options) if row.player in playing]
        pairings = pair(table, seed=options["seed"])
        if rematches := [str(number) for number, each in enumerate(pairings, 1) if each.is_rematch]:
            self.stderr.write(f"Warning: no pairing is without a rematch. See table {', '.join(rematches)}.")
        rows = [(number, each.a, each.b) for number, each in enumerate(pairings, 1)]
        return tabulated("pairings", ("table", "player_a", "player_b"), rows)

    def listed(self, path: Path, known: set[Player]) -> set[Player]:
        source = read_path(path, max_bytes=players_file.MAX_BYTES)
        listed = players_file.read_players(source, Names(map(str, known)))
        if known and (late := [name for name in listed if name not in known]):
            self.stderr.write(
                printable(f"Warning: paired as late entrants, on no points: {', '.join(late)}.")
            )
        return set(listed)
