"""A typical table in the middle of a game, on which a card is weighed when the real one cannot tell."""

from typing import Final

from engine.farmilliar.abilities.phrases import charm, curse, farmilliar, item, spell
from engine.farmilliar.faces import Face
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.farmilliar.state import FINISHING
from engine.farmilliar.strategy.outlook import Outlook
from engine.farmilliar.strategy.profiles import Profile
from engine.farmilliar.strategy.units import Unit
from engine.farmilliar.views import PieceView, PlayerView, View

_BODY: Final = farmilliar("", 3, 3)
_ATTACHMENTS: Final = (charm(""), curse(""), item(""))


def newcomer(face: Face, seat: int) -> PieceView:
    return PieceView(seat, "", face, face.strength, face.endurance, 0, (), False, (), (), ())


def _player(seat: int) -> PlayerView:
    veteran = PieceView(seat, "", _BODY, 3, 2, 1, (), False, _ATTACHMENTS, (), ())
    return PlayerView(
        field=(newcomer(_BODY, seat), veteran),
        hand=(_BODY, spell("")),
        hand_size=2,
        deck_size=20,
        graveyard=(_BODY, spell(""), *_ATTACHMENTS),
        casting=(),
        tokens=LIFE_TOKENS[1:],
        lost_tokens=LIFE_TOKENS[:1],
    )


def _outlook() -> Outlook:
    players = (_player(0), _player(1))
    view = View(
        seat=0,
        turn=8,
        turn_seat=0,
        phase=FINISHING,
        summons_left=1,
        raided=False,
        moves=0,
        quiet_turns=0,
        deciding=0,
        players=players,
        fight=(),
    )
    own = [Unit(piece, 1, Profile(_BODY)) for piece in players[0].field]
    return Outlook(view, 0, own, [Unit(piece, -1, Profile(_BODY)) for piece in players[1].field])


TYPICAL: Final = _outlook()
