"""Making the bots' games a locked match's result."""

from engine.core import records
from foundation.accounts.actors import Actor
from tournaments.events import scores
from tournaments.events.models import Match, Source
from tournaments.events.results import decide
from tournaments.play.models import GamePlayer, PlayedGame
from tournaments.play.services import store_game
from tournaments.simulations.models import Roll
from tournaments.simulations.playing import PlayedContest
from tournaments.simulations.seeds import meeting_of, pairing_of


def store_contest(match: Match, played: PlayedContest, by: Actor) -> None:
    board, score = played.contest.board, played.score(match.round)
    scores.require_possible(match, board, score)
    decide(match, score, Source.SIMULATED, by, board=board)
    place = f"{match.round}, {match}" + (f", seat {board.number}" if board else "")
    _keep_roll(match, played, f"{place}: {scores.in_words(match, board, score)}")
    _store_games(match, played)


def _keep_roll(match: Match, played: PlayedContest, summary: str) -> None:
    roll = played.earlier or Roll(
        event=match.event,
        meeting=meeting_of(match),
        board=played.contest.number,
        best_of=match.round.best_of,
        revisions=[seat.revision_id for seat in played.seats],
        documents=[],
    )
    roll.documents += [records.encode(each).decode() for each in played.records[len(roll.documents) :]]
    roll.match, roll.pairing = match, pairing_of(match)
    roll.players = [seat.player_id for seat in played.seats]
    roll.seats = [seat.pk for seat in played.seats]
    roll.summary, roll.caveats = summary, played.caveats
    roll.save()


def _store_games(match: Match, played: PlayedContest) -> None:
    """Those of a result that was cleared keep their addresses."""
    place = {"match": match, "origin": PlayedGame.Origin.SIMULATED, "board": played.contest.number}
    earlier = PlayedGame.objects.filter(**place)
    players = [GamePlayer(number=n, name=str(seat), seat=seat) for n, seat in enumerate(played.seats)]
    for number, record in enumerate(played.records, 1):
        store_game(
            earlier.filter(number=number).first() or PlayedGame(number=number, **place), record, players
        )
