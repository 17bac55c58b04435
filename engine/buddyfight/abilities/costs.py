"""What a play costs, and whether a cost can be paid in full (B20). The interpreter pays it."""

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.laws import covers, laws_for
from engine.buddyfight.abilities.queries import fits, hold, how_many
from engine.buddyfight.abilities.reach import is_immune, is_in_reach, parts_of, pool
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context
from engine.buddyfight.state import Table
from engine.buddyfight.zones import HAND

Cost = tuple[t.Effect, ...]
CardPayment = t.Put | t.Destroy | t.Rest | t.Reveal


def due(table: Table, cost: Cost, context: Context) -> Cost:
    """With each If replaced by the branch that holds."""
    for at, part in enumerate(cost):
        if isinstance(part, t.If):
            branch = part.then if hold(table, part.conditions, context) else part.otherwise
            return cost[:at] + due(table, branch + cost[at + 1 :], context)
    return cost


def cost_of(table: Table, card: Card, of: str, context: Context, shown: Card) -> Cost:
    """Of calling, casting or equipping the card. The one `shown` for it is another only in a buddy call."""
    printed = card.face.transform.cost if card.face.transform and of == "equip" else card.face.cost
    if not printed:
        return ()
    cost = due(table, printed, context)
    if not table.box.has_laws_on_plays:
        return cost
    discounts = [
        law
        for law, source in laws_for(table, card.owner, t.Discount)
        if law.of == of
        and covers(table, law.match, card, source)
        and not (law.from_hand and table.place[shown.index] != HAND)
    ]
    return _discounted(cost, discounts) if discounts else cost


def _discounted(cost: Cost, discounts: list[t.Discount]) -> Cost:
    off, spares_life = sum(law.gauge for law in discounts), any(law.all_life for law in discounts)
    parts: list[t.Effect] = []
    for part in cost:
        if isinstance(part, t.PayGauge):
            parts.append(t.PayGauge(max(0, part.count - off)))
            off = max(0, off - part.count)
        elif not (spares_life and isinstance(part, t.PayLife)):
            parts.append(part)
    return tuple(parts)


def unpaid_part(
    table: Table, cost: Cost, context: Context, spoken_for: tuple[Card, ...] = ()
) -> t.Payment | None:
    """The first part that cannot be paid along with those before it, and without the cards `spoken_for`."""
    if not cost:
        return None
    player = table.players[context.seat]
    gauge, life, deck = len(player.gauge), player.life, len(player.deck)
    claims = _Claims(spoken_for)
    for part in due(table, cost, context):
        can_pay = True
        if isinstance(part, t.PayGauge):
            gauge -= part.count
        elif isinstance(part, t.PayLife):
            life -= part.count
        elif isinstance(part, t.OnTopOf):
            under = player.areas.get(context.playing or "")
            can_pay = under is not None and fits(table, under, part.match, context) and claims.add([under], 1)
        elif isinstance(part, CardPayment):
            can_pay = _claim(table, part, context, claims)
            deck -= how_many(table, part.target.count, context) if isinstance(part.target, t.Top) else 0
        if not can_pay or gauge < 0 or life < 0 or deck < 0:
            assert isinstance(part, t.Payment)
            return part
    return None


def payers(table: Table, payment: t.CardEffect, cards: list[Card], context: Context) -> list[Card]:
    return [
        card
        for card in cards
        if is_in_reach(table, payment, card, context) and not is_immune(table, payment, card, context)
    ]


def _claim(table: Table, payment: CardPayment, context: Context, claims: "_Claims") -> bool:
    is_consuming = isinstance(payment, (t.Put, t.Destroy))
    for part in parts_of(payment.target):
        selected = pool(table, part, context)
        cards = payers(table, payment, selected, context)
        if isinstance(part, t.Choose):
            count = 0 if part.up_to or part.count is None else how_many(table, part.count, context)
            is_met = claims.add(cards, count)
        elif isinstance(part, t.Cards):
            is_met = True
            for card in cards if is_consuming else ():
                claims.add([card], 1)
        else:
            is_met = len(cards) == len(selected) and (bool(cards) or isinstance(part, t.Top))
            is_met = is_met and (not is_consuming or all(claims.add([card], 1) for card in cards))
        if not is_met:
            return False
    return True


class _Claims:
    """Gives each claim a card of its own, moving earlier claims to other cards where that helps."""

    __slots__ = ("holder",)

    def __init__(self, spoken_for: tuple[Card, ...]) -> None:
        self.holder: dict[Card, list[Card]] = {card: [] for card in spoken_for}  # what else would do for it

    def add(self, cards: list[Card], count: int) -> bool:
        if count > len(cards):
            return False
        while count and self._seat(cards, set()):
            count -= 1
        return not count

    def _seat(self, cards: list[Card], tried: set[Card]) -> bool:
        for card in cards:
            if card not in self.holder:
                self.holder[card] = cards
                return True
        for card in cards:
            if card not in tried:
                tried.add(card)
                if self._seat(self.holder[card], tried):
                    self.holder[card] = cards
                    return True
        return False
