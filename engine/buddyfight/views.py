"""All that one seat may know (B1). Cards appear as they are printed, so no identity can be tracked."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from engine.buddyfight import battle
from engine.buddyfight.abilities import queries
from engine.buddyfight.cards import Card
from engine.buddyfight.printed import Printed
from engine.buddyfight.state import Battle, Play, Table
from engine.buddyfight.zones import DROP, FLAG, SET


class CardView(Struct, frozen=True):
    card: Printed
    power: int
    critical: int
    defense: int
    keywords: tuple[str, ...]
    rested: bool
    stands_used: int  # of Double or Triple Attack, this turn
    soul: tuple[Printed, ...]


class PlayerView(Struct, frozen=True):
    flag: Printed
    buddy: Printed  # the card in the buddy zone
    buddy_called: bool
    life: int
    areas: dict[str, CardView]
    set_spells: tuple[Printed, ...]
    hand: tuple[Printed, ...]  # empty for another seat
    hand_size: int
    gauge: int  # nobody sees its cards
    deck_size: int
    drop: tuple[Printed, ...]


class BattleView(Struct, frozen=True):
    attackers: tuple[str, ...]  # areas
    target: str  # an area, or FIGHTER
    power: int
    critical: int
    defense: int
    nullified: bool


class PlayView(Struct, frozen=True):
    """A play that is declared and not yet carried out."""

    seat: int
    do: str
    card: Printed
    ability: int | None
    to: str | None
    target: tuple[int, str] | None  # a seat and a place
    soul: tuple[Printed, ...]  # what its call cost has put under it


class View(Struct, frozen=True):
    seat: int | None
    turn: int
    turn_seat: int
    phase: str
    deciding: int | None  # whose move it is, which everybody may know
    acts_used: int  # this turn
    players: tuple[PlayerView, ...]
    battle: BattleView | None
    plays: tuple[PlayView, ...]


def view_of(table: Table, seat: int | None, open_hands: Collection[int | None]) -> View:
    return View(
        seat=seat,
        turn=table.turn,
        turn_seat=table.turn_seat,
        phase=table.phase,
        deciding=table.decision.seat if table.decision else None,
        acts_used=table.this_turn.acts,
        players=tuple([_player(table, each, each in open_hands) for each in table.seating.seats]),
        battle=_battle(table, table.battle) if table.battle else None,
        plays=tuple([_play(table, play) for play in table.plays]),
    )


def _player(table: Table, seat: int, is_open: bool) -> PlayerView:
    player = table.players[seat]
    return PlayerView(
        flag=player.piles[FLAG][0].printed,
        buddy=player.buddy.printed,
        buddy_called=player.has_buddy_called,
        life=player.life,
        areas={area: _card(table, card) for area, card in player.areas.items() if card},
        set_spells=_printed(player.piles[SET]),
        hand=_printed(player.hand) if is_open else (),
        hand_size=len(player.hand),
        gauge=len(player.gauge),
        deck_size=len(player.deck),
        drop=_printed(player.piles[DROP]),
    )


def _printed(cards: Sequence[Card]) -> tuple[Printed, ...]:
    return tuple([card.printed for card in cards]) if cards else ()


def _card(table: Table, card: Card) -> CardView:
    printed, is_plain = card.printed, not queries.grants(table, card)
    return CardView(
        card=printed,
        power=printed.power if is_plain else queries.power(table, card),
        critical=printed.critical if is_plain else queries.critical(table, card),
        defense=printed.defense if is_plain else queries.defense(table, card),
        keywords=tuple(sorted(card.keywords if is_plain else queries.keywords(table, card))),
        rested=card in table.rested,
        stands_used=table.this_turn.stands.get(card, 0),
        soul=_printed(table.souls.get(card, ())),
    )


def _battle(table: Table, fight: Battle) -> BattleView:
    return BattleView(
        attackers=tuple([table.place[card.index] for card in table.attackers()]),
        target=fight.aimed_at,
        power=battle.attack_power(table),
        critical=battle.attack_critical(table),
        defense=battle.defense(table, fight),
        nullified=fight.is_nullified,
    )


def _play(table: Table, play: Play) -> PlayView:
    action, card, that = play.action, play.context.this.card, play.context.that
    target = (that.card.owner, table.place[that.card.index]) if that and table.is_current(that) else None
    soul = () if table.is_on_field(card) else _printed(table.souls.get(card, ()))
    return PlayView(action.seat, action.do, card.printed, action.ability, action.to, target, soul)
