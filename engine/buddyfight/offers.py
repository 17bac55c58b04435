"""The calls, equips, casts and Acts that are open to a player, at a prompt or by an effect."""

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.queries import finds
from engine.buddyfight.addresses import address, card_of, host_address, key_for
from engine.buddyfight.cards import ACT, BUDDY_CALL, CALL, CAST, EQUIP, Card, CardAct, Face
from engine.buddyfight.legality import (
    BY_EFFECT,
    act_obstacle,
    buddy_areas,
    buddy_call_obstacle,
    call_obstacle,
    cast_obstacle,
    equip_obstacle,
)
from engine.buddyfight.needs import Needs
from engine.buddyfight.pending import Context
from engine.buddyfight.players import Player
from engine.buddyfight.printed import MONSTERS, SPELLS
from engine.buddyfight.prompts import ATTACKING, DEFENDING, ONLY_A_PASS, PASSES
from engine.buddyfight.state import Table
from engine.buddyfight.zones import BUDDY, CENTRE, DECLARED, DROP, FLAG, HAND, MONSTER_AREAS, SOUL
from engine.core.messages import Action, Decision


def decision(table: Table, seat: int, prompt: str) -> Decision:
    """At the prompt MAIN, FINAL, COUNTER or RESPOND. Its last option is to pass."""
    box, player = table.box, table.players[seat]
    occasion = prompt if table.battle is None else ATTACKING if seat == table.turn_seat else DEFENDING
    usable = box.usable[occasion]
    found = [] if usable.isdisjoint(player.hand) else _from_hand(table, player, usable, prompt)
    if prompt in box.prompts_on_mat[seat]:
        found += _on_mat(table, seat, prompt)
    if not found:
        return ONLY_A_PASS[prompt][seat]
    found.append(PASSES[seat])
    return Decision(seat, prompt, tuple(found))


def _from_hand(table: Table, player: Player, usable: frozenset[Card], prompt: str) -> list[Action]:
    buddy = None if player.has_buddy_called else player.piles[BUDDY][0]
    has_laws = table.box.has_laws_on_plays
    found: list[Action] = []
    weighed: list[Face] = []
    for card in player.hand:
        if card not in usable or (face := card.face) in weighed:
            continue
        weighed.append(face)
        if prompt not in face.prompts:
            plays: tuple[Action, ...] = ()
        elif has_laws:
            plays = _plays(table, card, prompt)
        elif face.asks_only_gauge:
            plays = face.plays if face.needs.gauge <= len(player.gauge) else ()
        elif not _meets(table, card.owner, face.needs):
            plays = ()
        elif face.is_simple:
            lacks_target = face.target is not None and not finds(table, face.target, table.context(card))
            plays = () if lacks_target else face.plays
        else:
            plays = _plays(table, card, prompt)
        if buddy and (face.stands_in or card.name == buddy.name):
            swaps = _buddy_calls(table, card, buddy, prompt)
            plays = swaps + plays if card.kind == "item" else plays + swaps
        found += plays
        if face.has_other_uses:
            found += _other_uses(table, card, prompt)
    return found


def _meets(table: Table, seat: int, needs: Needs, is_from_hand: bool = True) -> bool:
    """A card that is played from the hand cannot be discarded to pay for itself."""
    player = table.players[seat]
    return not (
        (needs.empty_centre and player.areas[CENTRE] is not None)
        or not needs.least_life <= player.life <= needs.most_life
        or table.players[1 - seat].life > needs.most_opposing_life
        or len(player.gauge) < needs.gauge
        or (needs.discards and len(player.hand) - is_from_hand < needs.discards)
        or (needs.battle and (table.battle is None or (needs.opposing_turn and table.turn_seat == seat)))
    )


def _plays(table: Table, card: Card, prompt: str) -> tuple[Action, ...]:
    """Of a card in the hand, at one of its prompts."""
    face = card.face
    if card.kind in SPELLS:
        return () if cast_obstacle(table, card, prompt) else face.plays
    if card.kind == "item":
        return () if equip_obstacle(table, card, prompt) else face.plays
    if face.minds_area or table.box.has_laws_on_plays:
        return tuple([call for call in face.plays if not call_obstacle(table, card, call.to, prompt)])
    return () if call_obstacle(table, card, CENTRE, prompt) else face.plays


def _buddy_calls(table: Table, shown: Card, buddy: Card, prompt: str) -> tuple[Action, ...]:
    seat, face = shown.owner, buddy.face
    if prompt not in face.prompts or not shown.face.is_allowed:
        return ()
    if face.is_simple and buddy.kind == "monster" and not table.box.has_laws_on_plays:
        return shown.face.buddy_calls if _meets(table, seat, face.needs) else ()
    areas = [area for area in buddy_areas(table, seat) if not buddy_call_obstacle(table, shown, area, prompt)]
    return tuple([Action(seat, BUDDY_CALL, shown.key, to=area) for area in areas])


def _other_uses(table: Table, card: Card, prompt: str) -> list[Action]:
    """Of a card in the hand."""
    acts = _acts(table, card, prompt)
    if card.face.transform and not equip_obstacle(table, card, prompt):
        return [Action(card.owner, EQUIP, card.key), *acts]
    return acts


def _on_mat(table: Table, seat: int, prompt: str) -> list[Action]:
    player = table.players[seat]
    found: list[Action] = []
    for card in player.field + player.piles[FLAG]:
        if prompt in card.face.prompts_on_mat:
            at = table.place[card.index]
            if card.face.transform and at in MONSTER_AREAS and not equip_obstacle(table, card, prompt):
                found.append(Action(seat, EQUIP, card.key, at))
            found += _acts(table, card, prompt)
        if card in table.souls:
            found += _from_soul(table, card, prompt)
    if table.box.buried_acts:
        buried = {card.key: card for card in player.piles[DROP][::-1] if card in table.box.buried_acts}
        found += [act for card in buried.values() for act in _acts(table, card, prompt)]
    return found


def _acts(table: Table, card: Card, prompt: str) -> list[Action]:
    seat, found = card.owner, []
    for act in card.face.acts.values():
        if prompt in act.prompts and _can_use(table, card, act, prompt):
            at, host = address(table, card), host_address(table, card)
            found.append(Action(seat, ACT, card.key, at, host, ability=act.number))
    return found


def _can_use(table: Table, card: Card, act: CardAct, prompt: str) -> bool:
    lacks_soul = act.needs_soul and card not in table.souls
    if lacks_soul or not _meets(table, card.owner, act.needs, is_from_hand=False):
        return False
    if act.is_simple and card.face.is_allowed and table.is_on_field(card):
        return act.ability.target is None or finds(table, act.ability.target, table.context(card))
    if (at := table.place[card.index]) in (HAND, DROP, SOUL):  # the copy that would be used
        host = host_address(table, card)
        card = card_of(table, Action(card.owner, ACT, card.key, at, host, ability=act.number))
    return not act_obstacle(table, card, act.number, prompt)


def _from_soul(table: Table, host: Card, prompt: str) -> list[Action]:
    seat, found = host.owner, []
    # The first copy of each, which is the one that an action means.
    for card in {card.key: card for card in table.souls[host][::-1] if key_for(table, seat, card)}.values():
        found += _acts(table, card, prompt)
        if card.kind in SPELLS and not cast_obstacle(table, card, prompt):
            found.append(Action(seat, CAST, card.key, SOUL, host_address(table, card)))
    return found


def ways_by_effect(table: Table, effect: t.Call | t.Cast | t.Equip, card: Card, by: Context) -> list[Action]:
    seat, at = card.owner, table.place[card.index]
    is_transforming = isinstance(effect, t.Equip) and at in MONSTER_AREAS
    if seat != by.seat or at in (DECLARED, BUDDY, FLAG) or (table.is_on_field(card) and not is_transforming):
        return []
    if isinstance(effect, t.Cast):
        can_cast = card.kind in SPELLS and not cast_obstacle(table, card, BY_EFFECT, free=effect.free)
        return [Action(seat, CAST, card.key, at)] if can_cast else []
    if isinstance(effect, t.Equip):
        can_equip = not equip_obstacle(table, card, BY_EFFECT, free=effect.free)
        return [Action(seat, EQUIP, card.key, at)] if can_equip else []
    own_area = table.place[by.this.card.index] if table.is_current(by.this) else None
    return [
        Action(seat, CALL, card.key, at, area)
        for area in MONSTER_AREAS
        if card.kind in MONSTERS
        and area in (effect.to or MONSTER_AREAS)
        and (area == own_area or not effect.on_this)
        and not call_obstacle(table, card, area, BY_EFFECT, free=effect.free)
    ]
