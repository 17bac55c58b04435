"""Records that bots have played, and the same as games of the site."""

import json
from functools import cache

from engine.bots.players import BOTS, play_out
from engine.core import records
from engine.core.game import start
from engine.core.randomness import derive
from engine.core.records import Rewind, record_of
from engine.core.replay import game_after
from engine.rulesets import RULE_SETS
from foundation.files.text import Source
from tests.engine.soak import probe_of
from tournaments.play.models import GamePlayer, PlayedGame
from tournaments.play.services import store_game

NAMES = ("Ann", "Bob", "Cy", "Di")


@cache
def played(name="vanguard", rewinds=()):
    """Each rewind is (how many actions had been taken, how many were kept)."""
    rules, seed, made = RULE_SETS[name], derive("replays", name), []
    pool = probe_of(name).DECKS
    decks = [pool[seat % len(pool)] for seat in rules.seating.seats]
    game, bot = start(rules, decks, seed), BOTS["standard"](rules, seed)
    for taken, kept in rewinds:
        while len(game.state.actions) < taken:
            game.apply(bot.choose(lambda game=game: game.view(game.decision.seat), game.decision))
        made.append(Rewind(kept, derive(seed, "rewind", taken), tuple(game.state.actions[kept:])))
        game = game_after(rules, record_of(game, decks, seed, None, made), kept)
    play_out(game, ("standard", "standard"), seed)
    return record_of(game, decks, seed, None, made)


def document_of(record):
    return json.loads(records.encode(record))


def as_file(document):
    return Source("game.json", json.dumps(document).encode())


def stored(record, users=(), seats=(), **fields):
    """As a game played online. `users`, or an event's `seats`, take the engine's seats from 0."""
    users, seats = dict(enumerate(users)), dict(enumerate(seats))
    players = [
        GamePlayer(number=number, name=NAMES[number], user=users.get(number), seat=seats.get(number))
        for number in range(len(record.decks))
    ]
    return store_game(PlayedGame(origin="online", **fields), record, players)
