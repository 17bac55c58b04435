"""All that one seat may know. Cards appear as their faces, so no identity can be tracked."""

from msgspec import Struct

from engine.farmilliar.abilities.trees import Trait
from engine.farmilliar.faces import Face


class PieceView(Struct, frozen=True):
    seat: int
    label: str
    face: Face
    strength: int
    endurance: int  # what is left
    damage: int
    marks: tuple[str, ...]
    attacked: bool
    borne: tuple[Face, ...]
    used: tuple[Face, ...]  # of itself and what it bears, those activated this turn
    given: tuple[tuple[Trait, int], ...]  # each with the last turn for which it lasts


class PlayerView(Struct, frozen=True):
    field: tuple[PieceView, ...]
    hand: tuple[Face, ...]  # of another seat, only the cards that were shown
    hand_size: int
    deck_size: int
    graveyard: tuple[Face, ...]
    casting: tuple[Face, ...]
    tokens: tuple[Face, ...]
    lost_tokens: tuple[Face, ...]


class View(Struct, frozen=True):
    seat: int | None
    turn: int
    turn_seat: int
    phase: str
    summons_left: int
    raided: bool
    moves: int
    quiet_turns: int
    deciding: int | None  # whose move it is, which everybody may know
    players: tuple[PlayerView, ...]
    fight: tuple[PieceView, ...]  # attacker and target, while the attack's abilities resolve
