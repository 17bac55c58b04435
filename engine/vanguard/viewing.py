"""Building the view of a table, from which all that a seat may not know is left out."""

from typing import cast

from engine.core.messages import Decision
from engine.core.trees import Node
from engine.vanguard import figures
from engine.vanguard.abilities.granting import grants
from engine.vanguard.abilities.trees import CannotBeHit, Critical, Grant, Power, Shield
from engine.vanguard.cards import Card
from engine.vanguard.references import Ref
from engine.vanguard.sides import Battle, Player
from engine.vanguard.state import Table
from engine.vanguard.units import UNKNOWN_UNIT, Unit
from engine.vanguard.views import BattleView, PlayerView, TargetView, UnitView, View
from engine.vanguard.zones import BIND, DECK, DROP, SOUL, TRIGGER


def view_of(table: Table, seat: int | None) -> View:
    if seat is None:
        return _view(table, None, ())
    return _view(table, seat, table.seating.team_of(seat) if table.mode.open_hands else (seat,))


def open_view_of(table: Table) -> View:
    return _view(table, None, table.seating.seats)


def _view(table: Table, seat: int | None, open_hands: tuple[int, ...]) -> View:
    seating = table.seating
    return View(
        seat=seat,
        teams=seating.teams,
        facing=seating.facing,
        turn=table.turn,
        turn_seat=table.turn_seat,
        phase=table.phase,
        may_attack=table.turn >= table.mode.first_attack_turn,
        lethal_damage=table.mode.lethal_damage,
        deciding=table.decision.seat if table.decision else None,
        players=tuple([_player(table, each, seat, each in open_hands) for each in seating.seats]),
        battle=_battle(table, table.battle) if table.battle else None,
        battles=table.battles,
        actions_this_turn=len(table.actions) - table.turn_began,
    )


def _player(table: Table, seat: int, viewer: int | None, is_open: bool) -> PlayerView:
    player, own = table.players[seat], seat == viewer
    piles = player.piles
    face_up_damage, face_down_damage = _by_face(table, player.damage)
    bind, face_down_bind = _by_face(table, piles[BIND])
    sees_all = own or (is_open and viewer is None)  # an open partner shares the hand, and no more (T11)
    return PlayerView(
        _circles(table, player, own),
        _locked(table, player.locked) if player.locked else {},
        _has_used_legion(table, player.vanguard) if table.spent else False,
        _units(player.hand) if is_open else _revealed(player),
        hand_size=len(player.hand),
        deck_size=len(player.deck),
        found=_found(table, seat) if own else (),
        face_up_damage=face_up_damage,
        face_down_damage=face_down_damage,
        soul=_units(piles[SOUL]),
        drop=_units(piles[DROP]),
        bind=bind,
        trigger=_units(piles[TRIGGER]),
        guardians=_units(player.guardians),
        face_down_bind=face_down_bind if sees_all else (UNKNOWN_UNIT,) * len(face_down_bind),
        looking=_looking(table, seat) if own and table.looking else (),
    )


def _circles(table: Table, player: Player, own: bool) -> dict[str, UnitView]:
    circles = {}
    for circle, card in player.circles.items():
        if card is None:
            continue
        if card in table.face_down:
            if own:
                circles[circle] = _unit(table, card, [])
        elif card.open_to or card in table.modifiers or table.deleted:
            circles[circle] = _unit(table, card, grants(table, card, Node))
        else:
            circles[circle] = card.profile.rested if card in table.rested else card.profile.standing
    return circles


def _by_face(table: Table, cards: list[Card]) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
    """Those that are face up, and those that are face down."""
    if not cards:
        return (), ()
    up, down = [], []
    for card in cards:
        if card in table.face_down:
            down.append(card.unit)
        else:
            up.append(card.unit)
    return tuple(up), tuple(down)


def _revealed(player: Player) -> tuple[Unit, ...]:
    return tuple([player.in_hand(key).unit for key in sorted(player.revealed)]) if player.revealed else ()


def _locked(table: Table, locked: dict[str, Card]) -> dict[str, Unit]:
    return {circle: UNKNOWN_UNIT if card in table.face_down else card.unit for circle, card in locked.items()}


def _has_used_legion(table: Table, vanguard: Card) -> bool:
    this = table.ref(vanguard)
    return any(
        held.ability.is_legion and table.is_spent(this, held.ability, held.copy) for held in vanguard.acts
    )


def _looking(table: Table, seat: int) -> tuple[Unit, ...]:
    return _units([ref.card for ref in table.looking if ref.card.owner == seat and table.is_current(ref)])


def _found(table: Table, seat: int) -> tuple[Unit, ...]:
    decision = table.decision
    if decision is None or decision.prompt != "choose" or decision.seat != seat:
        return ()
    return _searched(table.players[seat], decision)


def _searched(player: Player, decision: Decision) -> tuple[Unit, ...]:
    """Cards that were revealed from another seat's deck can be on offer too, and are not among these."""
    keys = [option.card for option in decision.options if option.at == DECK and option.owner is None]
    return tuple([next(card.unit for card in player.deck if card.key == key) for key in keys])


def _units(cards: list[Card]) -> tuple[Unit, ...]:
    return tuple([card.unit for card in cards]) if cards else ()


def _unit(table: Table, card: Card, granted: list[Node]) -> UnitView:
    deleted = card in table.deleted
    power, critical = 0 if deleted else card.power, card.unit.critical
    traits = []
    for grant in granted:
        if isinstance(grant, Power):
            power += grant.amount
        elif isinstance(grant, Critical):
            critical += grant.amount
        elif not isinstance(grant, Shield):
            traits.append(cast("Grant", grant))
    return UnitView(card.unit, power, critical, card in table.rested, deleted, tuple(traits))


def _battle(table: Table, battle: Battle) -> BattleView:
    booster = battle.booster
    return BattleView(
        attacker=battle.attacker.place,
        booster=booster.place if booster and table.has_not_moved(booster) else None,
        attack=figures.attack_power(table, battle),
        critical=figures.critical(table, battle.attacker.card),
        drive_checks=figures.drive_checks(table, battle),
        targets=tuple([_target(table, battle, target) for target in battle.targets]),
        has_hit=battle.has_hit,
    )


def _target(table: Table, battle: Battle, target: Ref) -> TargetView:
    return TargetView(
        circle=target.place,
        defence=figures.defence_power(table, battle, target.card),
        guardians=_units(figures.guardians_of(table, battle, target.card)) if battle.guards else (),
        can_be_hit=table.has_not_moved(target) and not figures.has_trait(table, target.card, CannotBeHit),
    )
