"""What a card is worth to play now, and to hold."""

from typing import Final

from engine.core.messages import Action
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, Face
from engine.farmilliar.strategy.effects import effects_worth, is_targeted
from engine.farmilliar.strategy.lasting import attachment_worth, constant_worth, resolving_worth
from engine.farmilliar.strategy.outlook import CARD, Outlook
from engine.farmilliar.strategy.profiles import Profile
from engine.farmilliar.strategy.study import profile_of
from engine.farmilliar.strategy.typical import newcomer
from engine.farmilliar.strategy.units import Unit

_KEEP_AN_ATTACHMENT: Final = 1.0  # what it must be worth now, or it waits for a better bearer
# A Spell that would only replace itself is cast in search of a Farmilliar, and is otherwise kept.
_KEEP_A_SPELL: Final = 1.05 * CARD
_KEEP_A_SPELL_IN_NEED: Final = 0.95 * CARD
_AFTER_THE_SPELLS: Final = 0.1  # for a Curse, since they may kill its bearer


def play_worth(outlook: Outlook, action: Action) -> float:
    """Of anything but a summon. Above 0 if it is better than waiting."""
    if action.do == "activate":
        home = outlook.unit(action.at, opposing=action.owner is not None)
        face = home.seen.face if home.seen.face.key == action.card else keyed(home.seen.borne, action.card)
        ability = face.abilities[(action.ability or 0) - 1]
        assert isinstance(ability, t.Activated)
        return 0.0 if _can_wait(outlook, ability) else resolving_worth(outlook, ability, home)
    face = keyed(outlook.me.hand, action.card)
    # With no more cards to come, waiting gains little.
    patience = 1.0 if outlook.me.deck_size else 0.1
    if action.do == "attach":
        bearer = outlook.unit(action.to, opposing=face.kind == CURSE)
        gain = attachment_worth(outlook, face, bearer) + _set_off(outlook, f"plays-{face.kind}")
        gain -= _KEEP_AN_ATTACHMENT * patience
        return gain * _AFTER_THE_SPELLS if face.kind == CURSE else gain
    is_in_need = outlook.view.summons_left and not _farmilliars_in_hand(outlook)
    gain = _set_off(outlook, "casts") - (_KEEP_A_SPELL_IN_NEED if is_in_need else _KEEP_A_SPELL) * patience
    for ability in face.abilities:
        if isinstance(ability, t.Instant):
            if _can_wait(outlook, ability):
                return 0.0
            gain += resolving_worth(outlook, ability, None)
    return gain


def keyed(faces: tuple[Face, ...], key: str | None) -> Face:
    for face in faces:
        if face.key == key:
            return face
    raise LookupError(key)


def summon_worth(outlook: Outlook, profile: Profile) -> float:
    if not profile.arrival and not profile.auras:
        return profile.promise
    home = Unit(newcomer(profile.face, outlook.view.turn_seat), 1, profile)
    worth = profile.promise + 0.7 * effects_worth(outlook, profile.arrival, home)
    for aura in profile.auras:
        worth += 0.7 * constant_worth(outlook, aura, home)
    return worth


def instant_worth(outlook: Outlook, face: Face) -> float:
    """Nothing, unless its condition holds."""
    for ability in face.abilities:
        if isinstance(ability, t.Instant) and outlook.holds(ability.condition, None):
            return resolving_worth(outlook, ability, None)
    return 0.0


def holding_worth(outlook: Outlook, face: Face) -> float:
    profile = profile_of(face)
    if face.kind == FARMILLIAR:
        is_needed = len(outlook.own) + _farmilliars_in_hand(outlook) < 3
        return summon_worth(outlook, profile) + (2.0 if is_needed else 0.0)
    if face.kind in ATTACHABLE:
        bearers = outlook.foes if face.kind == CURSE else outlook.own
        now = max([attachment_worth(outlook, face, bearer) for bearer in bearers], default=0.0)
    else:
        now = instant_worth(outlook, face)
    # A card that names others does nothing on the typical table, and is taken to be an ordinary one.
    return max(now, 0.7 * (profile.promise or CARD))


def _farmilliars_in_hand(outlook: Outlook) -> int:
    count = 0
    for face in outlook.me.hand:
        if face.kind == FARMILLIAR:
            count += 1
    return count


def _can_wait(outlook: Outlook, ability: t.Activated | t.Instant) -> bool:
    """A Farmilliar attacks before it is sacrificed, unless that would help the attacks or end the game."""
    if not outlook.ready or not isinstance(ability.cost, t.Sacrifice) or len(outlook.opponent.tokens) <= 2:
        return False
    return not any(is_targeted(effect) for effect in ability.effects)


def _set_off(outlook: Outlook, event: str) -> float:
    """The worth of the abilities, on either side, that wait for the bot to play a kind of card."""
    if event not in outlook.awaited:
        total = 0.0
        for unit in outlook.own + outlook.foes:
            total += _response(outlook, event, unit.profile, unit, unit.sign)
            for face in unit.seen.borne:
                sign = -unit.sign if face.kind == CURSE else unit.sign
                total += _response(outlook, event, profile_of(face), unit, sign)
        outlook.awaited[event] = total
    return outlook.awaited[event]


def _response(outlook: Outlook, event: str, profile: Profile, home: Unit, sign: int) -> float:
    if sign < 0:
        return -profile.provoked.get(event, 0.0)
    return effects_worth(outlook, profile.reactions[event], home) if event in profile.reactions else 0.0
