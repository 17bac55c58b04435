"""Physical cards, with their abilities sorted for use. Nothing here is changed once it is made."""

from functools import lru_cache
from typing import Final, TypeVar

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.phrases import DROP_A_SOUL
from engine.buddyfight.needs import Needs
from engine.buddyfight.printed import IMPACTS, MONSTERS, SPELLS, Flag, Printed
from engine.buddyfight.prompts import ATTACKING, COUNTER, DEFENDING, FINAL, MAIN, RESPOND
from engine.buddyfight.zones import HAND, MAX_SIZE, MONSTER_AREAS
from engine.core.messages import Action
from engine.core.trees import nodes_in

A = TypeVar("A")

CALL: Final = "call"
BUDDY_CALL: Final = "buddy-call"
EQUIP: Final = "equip"
CAST: Final = "cast"
ACT: Final = "act"

IN_YOUR_FINAL_PHASE: Final = t.During("you", "final")  # as a condition, it lets anything be played there


def abilities_of(printed: Printed, kind: type[A]) -> list[A]:
    return [ability for ability in printed.abilities if isinstance(ability, kind)]


def ability_of(printed: Printed, kind: type[A]) -> A | None:
    for ability in printed.abilities:
        if isinstance(ability, kind):
            return ability
    return None


def _cues(tree: object) -> tuple[t.Trigger, ...]:
    """The events at which something may be played out of turn."""
    return tuple([node.to for node in nodes_in(tree) if isinstance(node, t.Responding)])


def _prompts(*, main: bool, final: bool, is_counter: bool, is_cued: bool) -> frozenset[str]:
    """Those at which the time can be right for a play."""
    is_timely = {MAIN: main, FINAL: final, COUNTER: is_counter or is_cued, RESPOND: is_cued}
    return frozenset([prompt for prompt in is_timely if is_timely[prompt]])


class CardAct:
    """An Act of a card, with what can be told of it beforehand."""

    __slots__ = ("ability", "cues", "is_simple", "needs", "needs_soul", "number", "prompts")

    def __init__(self, number: int, act: t.Act) -> None:
        self.number = number
        self.ability = act
        self.cues = _cues(act)
        self.needs = Needs(act.cost, act.conditions, act.target)
        self.needs_soul = DROP_A_SOUL in act.cost
        terms = (self.cues, act.once_per_turn, act.once_as, act.home)
        # On the field, only its `prompts`, its `needs` and its target bear on it.
        self.is_simple = self.needs.are_all and not any(terms)
        is_late = IN_YOUR_FINAL_PHASE in act.conditions
        self.prompts = _prompts(main=True, final=is_late, is_counter=act.counter, is_cued=bool(self.cues))


class Face:
    """What one seat's copies of a card have in common."""

    __slots__ = (
        "act_homes",
        "acts",
        "asks_only_gauge",
        "barred_areas",
        "buddy_calls",
        "charge",
        "conditions",
        "cost",
        "cues",
        "every_cue",
        "free_if",
        "has_fixed_price",
        "has_other_uses",
        "has_terms",
        "heeded",
        "holds_lifelinks",
        "is_allowed",
        "is_counter",
        "is_once_per_turn",
        "is_rationed",
        "is_set",
        "is_simple",
        "keywords",
        "lifelink",
        "memories",
        "minds_area",
        "named_keywords",
        "needs",
        "node_types",
        "occasions",
        "only_from_soul",
        "owner",
        "plays",
        "printed",
        "prompts",
        "prompts_on_mat",
        "restrictions",
        "spell",
        "standing",
        "stands_in",
        "target",
        "transform",
    )

    def __init__(self, owner: int, printed: Printed, flag: Flag) -> None:
        self.owner = owner
        self.printed = printed
        self.is_allowed = flag.allows(printed)
        abilities, numbered = printed.abilities, list(enumerate(printed.abilities, 1))
        nodes = tuple(nodes_in(abilities))

        # How it is played.
        cost = ability_of(printed, t.Cost)
        self.cost = cost.parts if cost else ()
        only_ifs = abilities_of(printed, t.OnlyIf)
        self.conditions = tuple([test for each in only_ifs for test in each.conditions])
        self.barred_areas = tuple([area for each in abilities_of(printed, t.NotTo) for area in each.areas])
        self.free_if = ability_of(printed, t.FreeIf)
        self.only_from_soul = ability_of(printed, t.OnlyFromSoul)
        self.spell = ability_of(printed, t.Spell)
        self.target = self.spell.target if self.spell else None
        self.transform = ability_of(printed, t.Transform)
        self.cues = _cues((self.conditions, self.spell))
        self.is_counter = self.spell.counter if self.spell else t.AsCounter() in abilities
        self.is_set = t.Set() in abilities
        self.is_once_per_turn = t.OncePerTurn() in abilities
        self.is_rationed = self.is_once_per_turn or printed.kind == "impact-monster"
        self.stands_in = t.StandsInForBuddy() in abilities

        # What it does.
        self.keywords: frozenset[str] = frozenset([a.name for a in abilities if isinstance(a, t.Keyword)])
        self.lifelink = ability_of(printed, t.Lifelink)
        self.holds_lifelinks = t.NullifyLifelink() in nodes
        self.acts = {n: CardAct(n, a) for n, a in numbered if isinstance(a, t.Act)}
        self.act_homes = {act.ability.home for act in self.acts.values()}
        self.standing = [(n, a) for n, a in numbered if isinstance(a, t.Cont | t.Rule | t.Auto)]
        self.every_cue = _cues(abilities)
        self.heeded = {node.event for node in nodes if isinstance(node, t.Trigger)}
        self.named_keywords = {node.name for node in nodes if isinstance(node, t.Keyword)}  # had or given
        self.restrictions = {node.what for node in nodes if isinstance(node, t.Can | t.Cannot | t.Never)}
        self.memories = [node.what for node in nodes if isinstance(node, t.Happened)]
        self.node_types: set[type] = {type(node) for node in nodes}

        # What need not be weighed costs no time.
        self.charge = Action(owner, "charge", printed.key)
        self.plays = self._plays()
        self.buddy_calls = tuple([Action(owner, BUDDY_CALL, printed.key, to=at) for at in MONSTER_AREAS])
        self.prompts = self._prompts_in_hand()
        self.prompts_on_mat = self._prompts_on_mat()
        self.needs = Needs(() if self.free_if else self.cost, self.conditions, self.target)
        self.occasions = self._occasions()
        self.has_terms = any((self.cost, self.conditions, self.transform, self.is_once_per_turn))
        self.has_other_uses = self.transform is not None or HAND in self.act_homes  # in the hand
        self.minds_area = bool(self.barred_areas) or t.OnTopOf in self.node_types
        self.is_simple = self._is_simple()
        costs_only_gauge = all(isinstance(part, t.PayGauge) for part in self.cost)
        self.has_fixed_price = costs_only_gauge and not (self.free_if or self.transform)
        has_demands = bool(self.conditions or self.target)
        self.asks_only_gauge = self.is_simple and self.has_fixed_price and not has_demands

    def _plays(self) -> tuple[Action, ...]:
        """From the hand, as what it is."""
        key, kind = self.printed.key, self.printed.kind
        if kind in MONSTERS:
            return tuple([Action(self.owner, CALL, key, to=area) for area in MONSTER_AREAS])
        if kind in SPELLS:
            return (Action(self.owner, CAST, key),)
        return (Action(self.owner, EQUIP, key),) if kind == "item" else ()

    def _prompts_in_hand(self) -> frozenset[str]:
        """For its `plays`."""
        if not (self.is_allowed and self.plays):
            return frozenset()
        is_impact = self.printed.kind in IMPACTS
        is_late = is_impact or IN_YOUR_FINAL_PHASE in self.conditions
        return _prompts(
            main=not is_impact, final=is_late, is_counter=self.is_counter, is_cued=bool(self.cues)
        )

    def _occasions(self) -> frozenset[str]:
        """On which it may have a use in the hand. Outside a battle, the occasion is the prompt."""
        uses = [(act.prompts, act.needs) for act in self.acts.values() if act.ability.home == HAND]
        uses.append((self.prompts, self.needs))
        in_peace = [prompt for prompts, needs in uses if not needs.battle for prompt in prompts]
        counters = [needs for prompts, needs in uses if COUNTER in prompts]
        attacking = [ATTACKING for needs in counters if not needs.opposing_turn]
        return frozenset(in_peace + attacking + [DEFENDING for _ in counters])

    def _prompts_on_mat(self) -> frozenset[str]:
        if self.only_from_soul or t.CastsFromSoul in self.node_types:
            return frozenset((MAIN, FINAL, COUNTER, RESPOND))
        prompts = frozenset([prompt for act in self.acts.values() for prompt in act.prompts])
        return prompts | self.prompts if self.transform else prompts

    def _is_simple(self) -> bool:
        """Whether only its `prompts`, its `needs`, its `target` and the laws in force bear on its `plays`."""
        terms = (self.cues, self.free_if, self.only_from_soul, self.is_rationed, self.minds_area)
        return self.needs.are_all and not any(terms) and self.printed.size <= MAX_SIZE


@lru_cache(maxsize=4096)
def face_of(owner: int, printed: Printed, flag: Flag) -> Face:
    return Face(owner, printed, flag)


class Card:
    """One copy. Where it is, and what befell it, is kept by the state."""

    __slots__ = ("face", "index", "key", "kind", "name", "owner", "printed", "size")

    def __init__(self, index: int, face: Face) -> None:
        self.index = index
        self.face = face
        self.owner = face.owner
        self.printed = face.printed
        self.key = face.printed.key
        self.kind = face.printed.kind
        self.name = face.printed.name
        self.size = face.printed.size  # as printed

    def __repr__(self) -> str:
        return f"<{self.key} of seat {self.owner}>"
