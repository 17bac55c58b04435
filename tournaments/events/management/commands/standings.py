from typing import Any

from foundation.commands import Answer
from tournaments.events.management.results_command import (
    ResultsCommand,
    players_in,
    ranked,
    rounds_at,
    tabulated,
)
from tournaments.swiss.standings import SYSTEMS


class Command(ResultsCommand):
    help = "Print the standings of a results file, as CSV."

    def answer(self, **options: Any) -> Answer:
        rounds = rounds_at(options["results"])
        rows = [
            (rank, row.player, row.score, *map(float, row.tiebreaks))
            for rank, row in enumerate(ranked(players_in(*rounds), rounds, options), 1)
        ]
        return tabulated("standings", ("rank", "player", *SYSTEMS[options["tiebreaks"]].columns), rows)
