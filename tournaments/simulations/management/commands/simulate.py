import argparse
import sys
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser
from django.utils import timezone

from decks.builder.contents import Contents, require_automated
from decks.builder.reading import read_deck, read_deck_file
from decks.formats.models import Format
from engine.bots.batches import play_batches
from engine.bots.players import BOTS
from engine.bots.runs import Run, Tally
from engine.rulesets import RULE_SETS
from foundation.commands import Answer, AnsweringCommand, up_to
from foundation.errors import Refused
from foundation.wording import counted, printable
from tournaments.events.models import new_seed
from tournaments.play.contests import rule_set_for

MAX_GAMES = 10_000_000
MAX_JOBS = 256


def two_bots(text: str) -> tuple[str, str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not set(names) <= BOTS.keys():
        raise argparse.ArgumentTypeError(f"give two of {', '.join(BOTS)}, such as standard,random")
    return names[0], names[-1]


class Command(AnsweringCommand):
    help = "Have bots play decks against each other."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("decks", nargs="*", type=Path, metavar="DECK", help="With none, starter decks.")
        parser.add_argument("--format", required=True, metavar="SLUG")
        parser.add_argument("--games", type=up_to(MAX_GAMES), default=100, metavar="N")
        parser.add_argument("--seed", metavar="S", help="Any text. By default a new one, which is reported.")
        parser.add_argument("--bots", type=two_bots, default=("standard", "standard"), metavar="A,B")
        parser.add_argument("--jobs", type=up_to(MAX_JOBS), default=1, metavar="N", help="Processes to use.")
        parser.add_argument("--hands", choices=["open", "closed"], default="open", help="Of partners.")
        parser.add_argument("--record", type=Path, metavar="DIR", help="Write one record a game here.")

    def answer(self, **options: Any) -> Answer:
        format_, today = Format.objects.named(options["format"]), timezone.localdate()
        named = _read_decks(format_, options["decks"])
        require_automated([contents for _, contents in named])
        problems = [f"{name}: {p.message}" for name, each in named for p in each.verdict(today).problems]
        if problems:
            return Answer({"error": "A deck is not legal.", "problems": problems}, problems, yes=False)
        for caveat in dict.fromkeys(caveat for _, contents in named for caveat in contents.caveats):
            self.stderr.write(f"Warning: {caveat}")
        seed = new_seed()[:16] if options["seed"] is None else printable(options["seed"])
        decks = tuple(contents.for_engine(name, today) for name, contents in named)
        run = Run(rule_set_for(format_, options["hands"]), decks, options["bots"], seed)
        tally = self._play(run, options["games"], options["jobs"], options["record"])
        return Answer(msgspec.structs.asdict(tally) | {"seed": seed}, _summary(run, tally))

    def _play(self, run: Run, games: int, jobs: int, folder: Path | None) -> Tally:
        tally = Tally()
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                if any(folder.glob("game-*.json")):
                    self.stderr.write(
                        f"Warning: {folder} holds records already; those with the same numbers are replaced."
                    )
            for batch in play_batches(run, games, processes=jobs, record_to=folder):
                tally += batch
                if sys.stderr.isatty():
                    sys.stderr.write(f"\r{tally.games:,} of {games:,} games" + "\n" * (tally.games == games))
        except OSError as error:
            raise Refused(f"{error.filename}: the records cannot be written. {error.strerror}.") from None
        return tally


def _read_decks(format_: Format, paths: list[Path]) -> list[tuple[str, Contents]]:
    if not format_.rule_set:
        raise Refused(f"The engine does not play {format_.slug}.")
    seats = len(RULE_SETS[format_.rule_set].seating.seats)
    if not paths:
        return [(deck.name, read_deck(deck.text, format_)) for deck in format_.of_game.starter_decks[:seats]]
    if len(paths) != seats:
        raise Refused(
            f"{format_.slug} takes {seats} deck files, or none for starter decks; not {len(paths)}."
        )
    return [(printable(path.stem), read_deck_file(path, format_)) for path in paths]


def _summary(run: Run, tally: Tally) -> list[str]:
    teams = RULE_SETS[run.rules].seating.teams
    lines = [f"{counted(tally.games, 'game')} with seed {run.seed}:"]
    for team, bot, wins in zip(teams, run.bots, tally.wins, strict=True):
        names = " and ".join(run.decks[seat].name for seat in team)
        lines.append(f"  {names}, played by {bot}: {counted(wins, 'win')} ({wins / tally.games:.1%})")
    return [*lines, f"  Drawn: {tally.draws}. Unfinished: {tally.unfinished}."]
