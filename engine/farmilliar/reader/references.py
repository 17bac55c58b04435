"""Which Farmilliar is meant by "this", "it" or "the attacker", going through an ability in order."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final

from msgspec import structs

from engine.core.reading.grammar import Unfit
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import HAS_LEFT, NO_FOE, WHICH_ONE, WITH_A_FOE
from engine.farmilliar.faces import ATTACHABLE, CHARM, CURSE, ITEM, SPELL, TOKEN
from engine.farmilliar.reader import drafts as d
from engine.farmilliar.reader.candidates import Candidate, Candidates

_ATTACKS: Final = ("attacks", "attacks-farmilliar")
# By role: the events in which the subject has it, and those in which its foe has.
_ROLES: Final[dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    "attacker": ((*_ATTACKS, "attacks-player", "raids"), ("attacked",)),
    "defender": (("attacked",), _ATTACKS),
    "winner": (("wins",), ("loses",)),
    "loser": (("loses",), ("wins",)),
    "killer": (("kills",), ()),
}
_EITHER: Final = (
    "Two Farmilliars could be meant. Say what happens to one before choosing the next, "
    "or say “the Farmilliar last chosen”."
)


class References:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.is_spell = kind in (SPELL, TOKEN)  # a token's bonus is read as one
        self.home: t.This | t.Bearer = t.Bearer() if kind in ATTACHABLE else t.This()
        self.happens: t.Happens | None = None
        self.names_foe = False
        self.is_about_the_opponent = False  # whether the trigger names that player
        self.is_your_turn = True  # for certain
        self.last: t.Selector | None = self.home  # what "it" or "they" would mean
        self.is_in_doubt = False  # whether "it" could also be the foe, or a card just drawn
        self.has_two_subjects = False  # whether "it" could also be the one that has just dealt damage
        self.chosen: t.Each | None = None  # the group from which `It` was chosen
        self.has_chosen = False  # in any branch so far
        self.candidates = Candidates()

    def set_off_by(self, happens: t.Happens, *, names_foe: bool) -> t.Happens:
        who = happens.who if isinstance(happens.who, t.Each) else self.own(happens.who)
        self.happens, self.names_foe = t.Happens(happens.event, who), names_foe
        self.last = None if names_foe else t.It() if isinstance(who, t.Each) else who
        self.is_in_doubt = happens.event in (*WITH_A_FOE, "kills")
        if isinstance(who, t.Each) and happens.event != "dies":
            self.candidates = Candidates(Candidate("trigger", who.whose))
        if names_foe and happens.event in WITH_A_FOE:
            self._note_foe()
        return self.happens

    def own(self, selector: t.Selector) -> t.This | t.Bearer:
        found = self.resolve(selector)
        if not isinstance(found, t.This | t.Bearer):
            raise Unfit("Here a card can speak only of the Farmilliar that has or bears it.")
        return found

    def condition(self, condition: t.Condition) -> t.Condition:
        if isinstance(condition, t.Is):
            return structs.replace(condition, who=self.own(condition.who))
        if isinstance(condition, d.ItIsAlone):
            self.own(d.Pronoun("one"))
            return t.NoneOf(condition.of)
        return condition

    def require_anchored(self, proviso: d.Provided, affected: Iterable[t.Selector]) -> None:
        """In "enemies can't attack while damaged", it is not this card that is damaged."""
        if proviso.dangles and any(each != self.home for each in affected):
            raise Unfit("Say which Farmilliar is asked about: “if this is damaged”, or “a damaged enemy”.")

    def resolve(self, selector: t.Selector) -> t.Selector:
        found = self.last = self._meaning(selector)
        if self.chosen and isinstance(found, t.It):
            self._require_no_rival(selector)
        self.is_in_doubt &= isinstance(selector, d.Pronoun)
        self.has_two_subjects &= isinstance(selector, d.Pronoun)
        if isinstance(found, t.Choose):
            self.chosen, self.has_chosen = found.among, True
            self.last = t.It() if found.count == 1 else None
            self.candidates = self.candidates.with_choice(found)
        elif isinstance(found, t.Foe):
            self._note_foe()
        return found

    def note_picked(self) -> None:
        """A Farmilliar is picked only to be spoken of, so no earlier one is meant any more."""
        self.candidates = Candidates(self.candidates.latest)

    def note_removed(self, target: t.Selector) -> None:
        self.candidates = self.candidates.without(target)

    def note_paid(self, cost: t.Cost) -> None:
        """For the reward, a Farmilliar that was chosen to pay has taken the place of any earlier `It`."""
        if isinstance(cost, t.Targeted) and isinstance(cost.target, t.Choose):
            self.last, self.chosen = None, cost.target.among
            self.candidates = self.candidates.with_choice(cost.target)
        if isinstance(cost, t.Sacrifice):
            self.note_removed(cost.target)

    @contextmanager
    def branch(self) -> Iterator[None]:
        """What a branch has spoken of may not have happened."""
        last, chosen, candidates = self.last, self.chosen, self.candidates
        yield
        self.candidates = candidates
        if (self.last, self.chosen) != (last, chosen):
            self.last, self.chosen = None, chosen

    def side_of(self, found: t.Selector) -> t.Whose:
        match found:
            case t.Each():
                return found.whose
            case t.Choose():
                return found.among.whose
            case t.It():
                group = self.chosen or self._subjects
                return group.whose if group else "each"
            case t.Foe():
                return "each" if self._subjects else "you" if self.kind == CURSE else "opponent"
        return "opponent" if self.kind == CURSE else "you"

    @property
    def _event(self) -> str:
        return self.happens.event if self.happens else ""

    @property
    def _subjects(self) -> t.Each | None:
        return self.happens.who if self.happens and isinstance(self.happens.who, t.Each) else None

    @property
    def _has_an_enemy_of_its_own(self) -> bool:
        """Whether "the enemy" means one even if none has been spoken of: the foe, or a Curse's bearer."""
        return not self._subjects and (self._event in WITH_A_FOE) != (self.kind == CURSE)

    def _note_foe(self) -> None:
        self.candidates = self.candidates.with_foe("you" if self.side_of(t.Foe()) == "you" else "opponent")

    def _require_no_rival(self, words: t.Selector) -> None:
        """They have been taken for the last choice, which is a guess if they fit another too."""
        rivals = self.candidates.rivals
        match words:
            case d.That(says_chosen=True):
                has_rival = any(each.origin == "choice" for each in rivals)
            case d.That() | d.Role(name="the"):
                has_rival = bool(rivals)
            case d.Role(name="enemy", points_back=points_back):
                has_rival = any(each.whose == "opponent" for each in rivals)
                has_rival |= self._has_an_enemy_of_its_own and not points_back
            case _:
                has_rival = False
        if has_rival:
            raise Unfit(HAS_LEFT if self.candidates.has_latest_left else _EITHER)

    def _meaning(self, selector: t.Selector) -> t.Selector:
        match selector:
            case d.ThisCard(called=called):
                if called not in (None, self.kind):
                    raise Unfit(f"This card is no {called.capitalize()}.")
                return t.This()
            case d.Unsaid() if self.has_chosen or (self._subjects and self._event != "dies"):
                raise Unfit(WHICH_ONE)
            case d.Home() | d.Unsaid():
                return self.home
            case d.Pronoun():
                return self._antecedent(selector)
            case d.That():
                is_the_foe = self.names_foe or (self._event in WITH_A_FOE and not self._subjects)
                if self.has_chosen or (self._subjects and not is_the_foe):
                    return t.It()
                return t.Foe() if is_the_foe else self._in_role("the")
            case d.LastChosen():
                if not self.chosen:
                    raise Unfit(WHICH_ONE)
                return t.It()
            case d.Role():
                return self._in_role(selector.name)
        return selector

    def _antecedent(self, pronoun: d.Pronoun) -> t.Selector:
        last = self.last
        if last is None or pronoun.number == ("one" if isinstance(last, t.Each) else "many"):
            raise Unfit(WHICH_ONE)
        if pronoun.is_subject and self.has_two_subjects and not isinstance(last, t.Each):
            raise Unfit("“It” could be either Farmilliar. Say “this” or “that Farmilliar”.")
        if isinstance(last, t.Each) and last != t.Each(last.whose, last.name, last.other):
            raise Unfit("The first effect may change which Farmilliars these are. Name them again.")
        return last

    def _in_role(self, role: d.RoleName) -> t.Selector:
        if role in _ROLES:
            as_subject, as_foe = _ROLES[role]
            if self._event in as_foe:
                return t.Foe()
            if self.happens and self._event in as_subject and not (self._subjects and self.chosen):
                return t.It() if self._subjects else self.happens.who
            raise Unfit(f"It is not clear which Farmilliar is the {role} here.")
        group = self.chosen or self._subjects
        if role == "enemy" and group:
            if group.whose == "opponent":
                return t.It()
        elif role == "enemy":
            if not self._has_an_enemy_of_its_own:
                raise Unfit(WHICH_ONE if self.kind == CURSE else NO_FOE)
            return t.Bearer() if self.kind == CURSE else t.Foe()
        elif role == "the" and group:
            return self._antecedent(d.Pronoun("one"))
        elif self.kind in {"cursed": (CURSE,), "yours": (CHARM, ITEM), "the": ATTACHABLE}[role]:
            return t.Bearer()
        raise Unfit(WHICH_ONE)
