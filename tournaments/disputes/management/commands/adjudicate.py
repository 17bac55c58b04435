import sys
from pathlib import Path
from typing import Any, Final

from django.core.management.base import CommandParser

from decks.rulings.card_names import CardNames
from decks.rulings.proofs import library_for
from engine.bots.estimates import DEFAULT_PLAYOUTS, MAX_PLAYOUTS, NOTE, Estimate, Playouts
from engine.core import positions, records
from engine.core.errors import IllegalEntry, Malformed, NoSuchCard
from engine.core.files import format_of
from engine.core.game import MAX_ACTIONS
from engine.rulesets import RULE_SETS
from foundation.commands import Answer, AnsweringCommand, up_to
from foundation.errors import Unreadable
from foundation.files.text import decode, read_path
from foundation.wording import counted, printable
from tournaments.disputes.examining.wording import warnings_about
from tournaments.play.story import site_game_of

_BATCH: Final = 50


class Command(AnsweringCommand):
    help = "Estimate who would win a position or an unfinished game, by having bots finish it many times."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="A position or a game record.")
        parser.add_argument(
            "--after", type=up_to(MAX_ACTIONS, least=0), metavar="N", help="Take only its first N actions."
        )
        parser.add_argument("--games", type=up_to(MAX_PLAYOUTS), default=DEFAULT_PLAYOUTS, metavar="N")
        parser.add_argument("--seed", default="0", metavar="S", help="Any text.")

    def answer(self, **options: Any) -> Answer:
        source, seed = read_path(options["file"], max_bytes=records.MAX_BYTES), printable(options["seed"])
        try:
            playouts = _playouts_of(decode(source), seed, options["after"])
            estimate = _played(playouts, options["games"])
        except Malformed as error:
            raise Unreadable(source.name, str(error)) from None
        except IllegalEntry as error:
            message = printable(f"{source.name}: {error}")
            return Answer({"error": message, "index": error.index, "rule": error.rule}, [message], yes=False)
        warnings = list(warnings_about(playouts))
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}")
        data = {
            "win_chance": estimate.win_chance,
            "interval": estimate.interval,
            "favourite": estimate.favourite,
            **{name: getattr(estimate, name) for name in ("games", "wins", "draws", "unfinished")},
            "seed": seed,
            "note": NOTE,
            "warnings": warnings,
        }
        return Answer(data, _summary(estimate, seed))


def _playouts_of(text: str, seed: str, after: int | None) -> Playouts:
    kind = format_of(text, "position or game record")
    if kind == records.RECORD.format:
        record = records.decode(text, RULE_SETS)
        return Playouts.of_record(RULE_SETS[record.rules], record, seed, after)
    if kind == positions.POSITION.format:
        return _of_position(positions.decode(text, RULE_SETS), seed, after)
    raise Malformed(f"Its `format` is neither “{positions.POSITION.format}” nor “{records.RECORD.format}”.")


def _of_position(position: positions.AnyPosition, seed: str, after: int | None) -> Playouts:
    game = site_game_of(position.rules)
    try:
        return Playouts.of_position(RULE_SETS[position.rules], position, seed, library_for(game), after)
    except NoSuchCard as error:  # the engine's own hint knows only the starter cards
        if hint := CardNames(game).hint(error.key):
            raise NoSuchCard(error.place, error.key, hint) from None
        raise


def _played(playouts: Playouts, games: int) -> Estimate:
    estimate = Estimate()
    while estimate.games < games:
        estimate = playouts.extended(estimate, min(_BATCH, games - estimate.games))
        if sys.stderr.isatty():
            sys.stderr.write(f"\r{estimate.games:,} of {games:,} playouts" + "\n" * (estimate.games == games))
    return estimate


def _summary(estimate: Estimate, seed: str) -> list[str]:
    lines = [f"{counted(estimate.games, 'playout')} with seed {seed}:"]
    for side, chance in enumerate(estimate.win_chance):
        low, high = estimate.interval_of(side)
        lines.append(f"  Side {side} wins {chance:.1%} (95% interval: {low:.1%} to {high:.1%})")
    lines.append(f"  Drawn: {estimate.draws}. Unfinished: {estimate.unfinished}.")
    call = (
        "Too close to call." if estimate.favourite is None else f"Side {estimate.favourite} is the favourite."
    )
    return [*lines, call, NOTE]
