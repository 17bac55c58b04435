"""Reading a card's trees into its profile, once, and a view into an outlook."""

from math import fsum
from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import ATTACHABLE, CURSE, FARMILLIAR, Face
from engine.farmilliar.strategy.effects import effects_worth
from engine.farmilliar.strategy.lasting import (
    attachment_worth,
    constant_worth,
    resolving_worth,
    saves,
    times_expected,
)
from engine.farmilliar.strategy.outlook import Outlook
from engine.farmilliar.strategy.profiles import LOSES, NO_TRICKS, TIES, WINS, Profile, Tricks
from engine.farmilliar.strategy.typical import TYPICAL, newcomer
from engine.farmilliar.strategy.units import Unit
from engine.farmilliar.views import PlayerView, View

_MOST_PROFILES: Final = 4_096
_SOME_USE: Final = 0.6  # of an ability that does nothing on the typical table
_RESULTS: Final = {"wins": WINS, "ties": TIES, "loses": LOSES}
_ATTACKING: Final = ("attacks", "attacks-farmilliar", "fights")
_DEFENDING: Final = ("attacked", "fights")
_RAIDING: Final = ("attacks", "attacks-player", "raids")

# By identity, since hashing a face walks its trees. A profile keeps its face alive, so no id is used again.
_profiles: Final[dict[int, Profile]] = {}


def outlook_of(view: View, seat: int) -> Outlook:
    return Outlook(view, seat, units_of(view.players[seat], 1), units_of(view.players[1 - seat], -1))


def units_of(player: PlayerView, sign: int) -> list[Unit]:
    units = []
    for piece in player.field:
        unit = Unit(piece, sign, _profiles.get(id(piece.face)) or profile_of(piece.face))
        for face in piece.borne:
            unit.bear(profile_of(face))
        units.append(unit)
    return units


def profile_of(face: Face) -> Profile:
    profile = _profiles.get(id(face))
    if profile is None:
        if len(_profiles) >= _MOST_PROFILES:
            _profiles.clear()
        profile = _profiles[id(face)] = _studied(face)
    return profile


def _studied(face: Face) -> Profile:
    profile = Profile(face)
    if face.kind == FARMILLIAR:
        home = Unit(newcomer(face, 0), 1, profile)
        own = [
            each
            for each in face.abilities
            if isinstance(each, t.Constant) and isinstance(each.target, t.This)
        ]
        profile.promise = home.worth + fsum([constant_worth(TYPICAL, each, home) for each in own])
        for ability in face.abilities:
            _note(profile, ability, home)
        profile.promise += profile.talent
    elif face.kind in ATTACHABLE:
        home = (TYPICAL.foes if face.kind == CURSE else TYPICAL.own)[0]
        profile.promise = attachment_worth(TYPICAL, face, home)
        for ability in face.abilities:
            _note(profile, ability, home)
    else:
        instants = [each for each in face.abilities if isinstance(each, t.Instant)]
        profile.promise = fsum([resolving_worth(TYPICAL, each, None) for each in instants])
    return profile


def _note(profile: Profile, ability: t.Ability, home: Unit) -> None:
    if isinstance(ability, t.Constant):
        _note_constant(profile, ability, home)
    elif isinstance(ability, t.Triggered):
        _note_triggered(profile, ability, home)
    elif isinstance(ability, t.Activated):
        profile.talent += home.sign * max(resolving_worth(TYPICAL, ability, home), 2 * _SOME_USE)
    elif isinstance(ability, t.LastChance):
        profile.talent += 1.5 if saves(ability) else _SOME_USE
        if saves(ability):
            _tricks_of(profile).spare_lives += 2


def _note_constant(profile: Profile, ability: t.Constant, home: Unit) -> None:
    if isinstance(ability.target, t.Each):
        profile.auras.append(ability)
        worth = constant_worth(TYPICAL, ability, home)
        profile.talent += home.sign * (0.5 * worth if worth else _SOME_USE)
        return
    for trait in ability.traits:
        if isinstance(trait, t.Strength):
            if isinstance(trait.per, t.Borne):
                profile.growth.append((trait.per.kind, t.Strength(trait.amount)))
            elif isinstance(ability.condition, t.Is) and ability.condition.state == "attacking":
                _tricks_of(profile).boost += trait.amount
            if trait.amount > 0 and (trait.per or ability.condition):
                profile.talent += _SOME_USE


def _note_triggered(profile: Profile, ability: t.Triggered, home: Unit) -> None:
    when, worth = ability.when, effects_worth(TYPICAL, ability.effects, home)
    if isinstance(when, t.Attached):
        return
    if isinstance(when, t.Comes):
        if when.player != "opponent":
            profile.reactions[when.event] = profile.reactions.get(when.event, ()) + ability.effects
        if when.player != "you":
            profile.provoked[when.event] = profile.provoked.get(when.event, 0.0) + worth
    elif not isinstance(when.who, t.Each):
        if when.event == "summoned":
            profile.arrival += ability.effects
            profile.welcome += worth
            return
        if when.event == "dies":  # its loss is the less, though the card is the better for it
            profile.talent -= home.sign * 0.4 * worth
            profile.promise += 0.7 * worth if profile.face.kind == FARMILLIAR else 0.0
            return
        _note_fighting(_tricks_of(profile), when.event, ability.effects, home.sign * worth)
    profile.talent += home.sign * (times_expected(when, 2) * worth if worth else 2 * _SOME_USE)


def _note_fighting(tricks: Tricks, event: str, effects: tuple[t.Effect, ...], worth: float) -> None:
    if event in _ATTACKING:
        tricks.on_attack += worth
    if event in _RAIDING:
        tricks.on_raid += worth
    if event == "damaged":
        tricks.on_harm += worth
    for effect in effects:
        if (
            isinstance(effect, t.Give)
            and isinstance(effect.target, (t.This, t.Bearer))
            and event in _ATTACKING
        ):
            tricks.boost += sum([trait.amount for trait in effect.traits if isinstance(trait, t.Strength)])
        elif isinstance(effect, (t.Damage, t.Destroy)) and isinstance(effect.target, t.Foe):
            damage = effect.amount if isinstance(effect, t.Damage) else t.MAX_FIGURE
            for name, result in _RESULTS.items():
                tricks.stings[result] += damage if event == name or event in _ATTACKING else 0
                tricks.parries[result] += damage if event == name or event in _DEFENDING else 0


def _tricks_of(profile: Profile) -> Tricks:
    if profile.tricks is NO_TRICKS:
        profile.tricks = Tricks()
    return profile.tricks
