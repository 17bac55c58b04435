"""One drafted deed as an effect or a cost."""

from msgspec import structs

from engine.core.reading.grammar import Unfit
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import WHICH_ONE
from engine.farmilliar.faces import ATTACHABLE
from engine.farmilliar.reader import drafts as d
from engine.farmilliar.reader.references import References

NO_NESTING = "One “if”, “may”, coin or die cannot be inside another. Give each its own sentence."
HOW_LONG = (
    "Say how long this lasts: “this turn”, “until your next turn” or “permanently”. "
    "An ability that is always on needs a line of its own, on a card that stays in play."
)


def effect_of(deed: d.Deed, refs: References) -> t.Plain:
    if isinstance(deed, d.Told):
        return _told(deed, refs)
    if isinstance(deed, d.Dealt):
        damage = t.Damage(deed.target, deed.amount, deed.per)
        effect = effect_of(damage, refs)
        refs.has_two_subjects = refs.last != refs.home
        return effect
    if isinstance(deed, t.Untargeted):
        refs.is_in_doubt |= isinstance(deed, t.OnCards)
        if isinstance(deed, t.Recover | t.Revive | t.Search):
            refs.last = None
        return deed
    if isinstance(deed, d.AttachTo):
        raise Unfit("A Charm, a Curse or an Item is attached as it is played, and no other card is.")
    if not isinstance(deed, d.Aimed):
        raise Unfit(NO_NESTING)
    is_object = isinstance(deed.target, d.Pronoun) and not deed.target.is_subject
    if is_object and refs.is_in_doubt and isinstance(deed, t.Harmful | d.ToYourHand):
        raise Unfit(WHICH_ONE)
    if isinstance(deed, t.Destroy | d.Sacrifice | t.SendHome | d.ToYourHand):
        return _removal(deed, refs)
    target = refs.resolve(deed.target)
    if isinstance(deed, d.Gift):
        return t.Give(target, deed.traits, _duration(deed, target, refs))
    if isinstance(deed, t.Pick):
        if not isinstance(target, t.Choose):
            raise Unfit("Only one Farmilliar of several can be chosen, such as “an enemy”.")
        refs.note_picked()
    return structs.replace(deed, target=target)


def cost_of(deed: d.Deed, refs: References) -> t.Cost:
    cost = effect_of(d.Sacrifice(deed.target) if isinstance(deed, t.Destroy) else deed, refs)
    if not isinstance(cost, t.Cost):
        raise Unfit("A cost is discarding, sacrificing, taking damage or destroying this card.")
    return cost


def _told(told: d.Told, refs: References) -> t.Plain:
    if told.pronoun == "they" and not refs.is_about_the_opponent:
        raise Unfit("It is not clear who “they” are. Say “your opponent” or “each player”.")
    if told.pronoun == "its-owner" and refs.side_of(refs.resolve(d.Pronoun("one", True))) != "opponent":
        raise Unfit("It is not clear who its owner is. Say “you” or “your opponent”.")
    return effect_of(told.deed, refs)


def _removal(deed: t.Destroy | d.Sacrifice | t.SendHome | d.ToYourHand, refs: References) -> t.Plain:
    last, target = refs.last, refs.resolve(deed.target)
    refs.note_removed(target)
    is_this_card = target == t.This()
    if isinstance(deed, t.SendHome | d.ToYourHand):
        if is_this_card and refs.happens == t.Happens("dies", refs.home):
            return effect_of(t.Retrieve(), refs)
        if isinstance(deed, d.ToYourHand) and refs.side_of(target) != "you":
            raise Unfit("Only a card of yours goes to your hand. Say “one of your” or “to its owner's hand”.")
        return t.SendHome(target)
    if is_this_card and refs.kind in ATTACHABLE:
        refs.last = last
        return effect_of(t.Spend(), refs)
    if isinstance(deed, t.Destroy):
        return t.Destroy(target)
    if isinstance(target, t.Choose) and target.among.whose == "each":
        target = structs.replace(target, among=structs.replace(target.among, whose="you"))
    if not isinstance(target, t.This | t.Bearer | t.Choose):
        raise Unfit("You can sacrifice “this”, “the bearer” or a number of your Farmilliars.")
    return t.Sacrifice(target)


def _duration(gift: d.Gift, target: t.Selector, refs: References) -> t.Duration:
    if gift.span is None:
        raise Unfit(HOW_LONG)
    if gift.span != "next-turn":
        return gift.span
    # On your turn, keeping an enemy from attacking from now on is keeping it from attacking next turn.
    if gift.traits == (t.CannotAttack(),) and refs.side_of(target) == "opponent" and refs.is_your_turn:
        return "your-next-turn"
    raise Unfit("A gift begins at once. Say “until your next turn”.")
