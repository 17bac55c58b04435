"""Making a seat's view of the table."""

from functools import lru_cache

from engine.buddyfight import battle
from engine.buddyfight.abilities import queries
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.figures import figure, keywords_with
from engine.buddyfight.abilities.pronouns import at_hand
from engine.buddyfight.addresses import address, key_for
from engine.buddyfight.cards import Card, Face
from engine.buddyfight.fight import Battle
from engine.buddyfight.pending import Play, Ref
from engine.buddyfight.printed import UNKNOWN_CARD, Printed
from engine.buddyfight.state import Table
from engine.buddyfight.views import BattleView, CardView, PlayerView, PlayView, ThreatView, View
from engine.buddyfight.zones import DROP, FLAG, SET


def view_of(table: Table, seat: int | None, open_hands: tuple[int | None, ...]) -> View:
    return View(
        seat=seat,
        turn=table.turn,
        turn_seat=table.turn_seat,
        phase=table.phase,
        deciding=table.decision.seat if table.decision else None,
        acts_used=table.this_turn.acts,
        plays_made=table.this_turn.plays,
        deck_list=() if seat is None else table.box.lists[seat],
        players=(_player(table, 0, 0 in open_hands), _player(table, 1, 1 in open_hands)),
        battle=_battle(table, table.battle) if table.battle else None,
        plays=_plays(table, open_hands) if table.plays else (),
        threat=_threat(table) if table.threats else None,
        shown=_shown(table, open_hands) if table.frames else (),
        that=_spots(table, table.frame.that) if table.frames else (),
        ties=table.this_turn.ties,
    )


def _player(table: Table, seat: int, is_open: bool) -> PlayerView:
    player = table.players[seat]
    areas: dict[str, CardView] = {}
    for area, card in player.areas.items():
        if card:
            areas[area] = _card(table, card, is_open)
    sets = player.piles[SET]
    return PlayerView(
        flag=player.piles[FLAG][0].printed,
        buddy=player.buddy.printed,
        buddy_called=player.has_buddy_called,
        life=player.life,
        areas=areas,
        set_spells=_printed(sets) if sets else (),
        set_souls=tuple([_soul(table, card, is_open) for card in sets]) if sets else (),
        lasting=_lasting(table, seat) if table.lingering else (),
        hand=_printed(player.hand) if is_open else (),
        hand_size=len(player.hand),
        gauge=len(player.gauge),
        deck_size=len(player.deck),
        drop=_printed(player.piles[DROP]),
    )


def _lasting(table: Table, seat: int) -> tuple[t.Auto | t.Cont | t.Rule, ...]:
    return tuple([each.ability for each in table.in_force() if each.context.seat == seat])


def _printed(cards: list[Card]) -> tuple[Printed, ...]:
    return tuple([card.printed for card in cards])


def _soul(table: Table, host: Card, is_open: bool) -> tuple[Printed, ...]:
    if host not in table.souls:
        return ()
    seat = host.owner if is_open else None
    return tuple([card.printed if key_for(table, seat, card) else UNKNOWN_CARD for card in table.souls[host]])


def _card(table: Table, card: Card, is_open: bool) -> CardView:
    given, is_rested = queries.grants(table, card), card in table.rested
    if not (given or card in table.souls or card in table.this_turn.stands):
        return _as_printed(card.face, is_rested)
    return CardView(
        card=card.printed,
        power=figure(card, "power", given),
        critical=figure(card, "critical", given),
        defense=figure(card, "defense", given),
        size=figure(card, "size", given),
        keywords=tuple(sorted(keywords_with(card, given))),
        rested=is_rested,
        stands_used=table.this_turn.stands.get(card, 0),
        soul=_soul(table, card, is_open),
        grants=tuple(given),
    )


@lru_cache(maxsize=4096)
def _as_printed(face: Face, is_rested: bool) -> CardView:
    card, keywords = face.printed, tuple(sorted(face.keywords))
    return CardView(card, card.power, card.critical, card.defense, card.size, keywords, is_rested, 0, (), ())


def _spots(table: Table, refs: tuple[Ref, ...]) -> tuple[tuple[int, str], ...]:
    return tuple(
        [(card.owner, address(table, card)) for card in at_hand(table, refs) if table.is_on_field(card)]
    )


def _threat(table: Table) -> ThreatView:
    threat = table.threats[-1]
    occurrence = threat.occurrence
    cards = _spots(table, occurrence.subjects)
    return ThreatView(occurrence.event, occurrence.seat, threat.amount or None, cards)


def _shown(table: Table, open_hands: tuple[int | None, ...]) -> tuple[Printed, ...]:
    context = table.frame
    may_see = context.shown_to_all or context.seat in open_hands
    return _printed(at_hand(table, context.shown)) if may_see else ()


def _battle(table: Table, fight: Battle) -> BattleView:
    return BattleView(
        attackers=tuple([table.place[card.index] for card in fight.attackers]),
        target=fight.aimed_at,
        power=battle.attack_power(table, fight),
        critical=battle.attack_critical(table, fight),
        defense=battle.defense(table, fight),
        nullified=fight.is_nullified,
        has_struck=fight.has_struck,
    )


def _plays(table: Table, open_hands: tuple[int | None, ...]) -> tuple[PlayView, ...]:
    return tuple([_play(table, play, play.action.seat in open_hands) for play in table.plays])


def _play(table: Table, play: Play, is_open: bool) -> PlayView:
    action, card, that = play.action, play.this.card, play.target
    target = (that.card.owner, address(table, that.card)) if that and table.is_current(that) else None
    soul = () if table.is_on_field(card) else _soul(table, card, is_open)
    return PlayView(action.seat, action.do, card.printed, action.ability, action.to, target, soul)
