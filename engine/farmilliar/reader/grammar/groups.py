"""Which Farmilliars: "another damaged enemy with strength 3 or less", "the bearer", "it"."""

from itertools import pairwise
from typing import Any

from msgspec import structs

from engine.core.reading.grammar import Part, Unfit
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.reader import drafts as d
from engine.farmilliar.reader.grammar.words import (
    GRAMMAR,
    OPPONENT,
    OPPONENTS,
    SELF,
    THIS_ATTACHMENT,
    always,
    same,
)

Marks = dict[str, Any]  # fields of `Each`

adjective: Part[Marks] = GRAMMAR.part("adjective")
qualifier: Part[Marks] = GRAMMAR.part("qualifier")
noun: Part[Marks] = GRAMMAR.part("noun")
plural_noun: Part[Marks] = GRAMMAR.part("plural-noun")
single: Part[t.Each] = GRAMMAR.part("single")
plural: Part[t.Each] = GRAMMAR.part("plural")
group: Part[t.Each] = GRAMMAR.part("group")
every: Part[t.Each] = GRAMMAR.part("every")
choice: Part[t.Choose] = GRAMMAR.part("choice")
source: Part[t.Selector] = GRAMMAR.part("source")
particular: Part[t.Selector] = GRAMMAR.part("particular")
extreme: Part[t.Manner] = GRAMMAR.part("extreme")
target: Part[t.Selector] = GRAMMAR.part("target")
possessor: Part[t.Selector] = GRAMMAR.part("possessor")

_YOURS: Marks = {"whose": "you"}
_THEIRS: Marks = {"whose": "opponent"}
_CONTRADICTION = "These words ask two different things of one Farmilliar."
_ATTACHED = "(attached (to (it | them))? | equipped | on (it | them))"


def narrowed(each: t.Each, *all_marks: Marks) -> t.Each:
    anyone = t.Each("each")
    for marks in all_marks:
        for field, value in marks.items():
            if getattr(each, field) not in (getattr(anyone, field), value):
                raise Unfit(_CONTRADICTION)
        each = structs.replace(each, **marks)
    return each


def _described(before: tuple[Marks, ...], head: Marks, after: tuple[Marks, ...]) -> t.Each:
    if any("bearing" in one and "name" in other for one, other in pairwise(after)):
        raise Unfit("An attached card can be asked for by its kind, but not by its name.")
    return narrowed(t.Each("each"), *before, head, *after)


adjective.means(
    {
        "friendly | allied | ally | your own?": _YOURS,
        f"enemy | enemy's | opposing | opponent | {OPPONENTS}": _THEIRS,
        "other": {"other": True},
        "damaged | hurt | injured | wounded": {"damaged": True},
        "cursed": {"bearing": "curse"},
        "charmed": {"bearing": "charm"},
    }
)
noun.means({"farmilliar": {}, "enemy": _THEIRS, "ally | friend": _YOURS})
noun.add("{name}", lambda name: {"name": name})
plural_noun.means({"farmilliars": {}, "enemies": _THEIRS, "allies | friends": _YOURS})
plural_noun.add("{plural-name}", lambda name: {"name": name})

qualifier.means(
    {
        "that? you (control | have | own) | on your (side | field)": _YOURS,
        f"that? {OPPONENT} (controls | has | owns) | on {OPPONENTS} (side | field)": _THEIRS,
        "in play | on the (field | board | table)": {},
        "that (is | are) (damaged | hurt) | with damage": {"damaged": True},
    }
)
qualifier.add(f"(except | other than) ({SELF} | itself | this one)", always({"other": True}))
qualifier.add("(named | called) {name}", lambda name: {"name": name})
qualifier.add(
    f"(with | holding | bearing | that (bears | bear | has | have)) (a | an) {{attachable}} {_ATTACHED}?",
    lambda kind: {"bearing": kind},
)
for _pattern, _low, _high in (
    ("{number} _ or (less | lower | fewer)", None, 0),
    ("{number} _ or (more | higher | greater)", 0, None),
    ("(less | lower) than {number} _", None, -1),
    ("(more | higher | greater) than {number} _", 1, None),
    ("at most {number} _", None, 0),
    ("at least {number} _", 0, None),
    ("exactly? {number} _", 0, 0),
):
    _offsets = {"min_strength": _low, "max_strength": _high}
    _bare = _pattern.replace(" _", "")
    for _order in (f"a? strength of? {_bare}", f"{_bare} strength", _pattern.replace("_", "strength")):
        qualifier.add(
            f"(with | that (has | have)) {_order}",
            lambda figure, offsets=_offsets: {
                key: figure + by for key, by in offsets.items() if by is not None
            },
        )
qualifier.add(
    "with strength {number} to {number}", lambda low, high: {"min_strength": low, "max_strength": high}
)

single.add("{adjective}* {noun} {qualifier}*", _described)
plural.add("{adjective}* {plural-noun} {qualifier}*", _described)
group.add("{single}", same)
group.add("{plural}", same)

every.add("((all | each | every one | each one) of? )? the? {plural}", same)
every.add("(each | every) {single}", same)


@every.phrase("(all | each | every) {group} ,? (including | even) (yours | your own | itself | this one?)")
def _even_yours(group: t.Each) -> t.Each:
    if group.whose != "each" or group.other:
        raise Unfit(_CONTRADICTION)
    return group


choice.add("{count} target? {group}", lambda count, among: t.Choose(among, count))
choice.add("(any? {number}) of the? {plural}", lambda count, among: t.Choose(among, count))
choice.add("target {single}", t.Choose)
choice.add("another target? {single}", lambda among: t.Choose(narrowed(among, {"other": True})))
choice.add("another one? of {plural}", lambda among: t.Choose(narrowed(among, {"other": True})))


@choice.phrase("any one? {single}")
def _any(among: t.Each) -> t.Choose:
    if among != t.Each(among.whose, other=among.other):
        raise Unfit("“Any” could mean one of them or all. Say “a” or “each”.")
    return t.Choose(among)


def _in_manner(chosen: t.Choose, manner: t.Manner) -> t.Choose:
    return t.Choose(chosen.among, chosen.count, manner)


# What deals damage or gives something. The rules never ask which it was.
source.add(SELF, always(d.ThisCard()))
source.add("this {kind}", lambda kind: d.Home() if kind == "farmilliar" else d.ThisCard(kind))
source.means(
    {
        "it | he | she | him | her": d.Pronoun("one"),
        "(the | its | this card's)? (bearer | wearer | holder | wielder)": t.Bearer(),
        "the? (equipped | charmed | enchanted | attached) farmilliar": t.Bearer(),
        f"the farmilliar (holding | wearing | bearing | equipped? with) {THIS_ATTACHMENT}": t.Bearer(),
        f"the farmilliar that? ({THIS_ATTACHMENT} | it) is (attached to | on)": t.Bearer(),
        f"whoever (holds | wears | has) {THIS_ATTACHMENT}": t.Bearer(),
        "the? cursed farmilliar": d.Role("cursed"),
    }
)
particular.add("{source}", same)
particular.means(
    {
        "itself | himself | herself": d.Itself(),
        "that (farmilliar | one)": d.That(),
        "the chosen farmilliar": d.That(says_chosen=True),
        "the farmilliar last chosen": d.LastChosen(),
        "(its | the) foe | the other farmilliar | the farmilliar it (fights | fought | is fighting)": t.Foe(),
        "the (attacker | attacking farmilliar)": d.Role("attacker"),
        "the (defender | defending farmilliar | attacked farmilliar)": d.Role("defender"),
        "the winner": d.Role("winner"),
        "the loser": d.Role("loser"),
        "the killer": d.Role("killer"),
        "the (enemy farmilliar? | opposing farmilliar)": d.Role("enemy"),
        "that (enemy farmilliar? | opposing farmilliar)": d.Role("enemy", points_back=True),
        "your farmilliar": d.Role("yours"),
        "the farmilliar": d.Role("the"),
    }
)

target.means({"they | them": d.Pronoun("many")})
target.add("{particular}", same)
target.add("{every}", same)
target.add("(each of)? {choice} (of your choice | you choose)?", same)
target.add("(each of)? up to {choice} (of your choice)?", lambda chosen: _in_manner(chosen, "up-to"))
target.add("(each of)? {choice} (picked | chosen)? at random", lambda chosen: _in_manner(chosen, "random"))
target.add("{count} random {group}", lambda count, among: t.Choose(among, count, "random"))
target.add(f"(each of)? {{choice}} of {OPPONENTS} choice", lambda chosen: _in_manner(chosen, "theirs"))
extreme.means({"strongest": "strongest", "weakest": "weakest"})
target.add("the {extreme} {single}", lambda manner, among: t.Choose(among, 1, manner))
target.add("{adjective} {extreme} {single}", lambda side, how, of: t.Choose(narrowed(of, side), 1, how))

possessor.means(
    {"its": d.Pronoun("one"), "the? bearer's": t.Bearer(), "this (card's | farmilliar's)": d.Home()}
)
possessor.add("(a | an | one) {adjective}* farmilliar's", lambda marks: t.Choose(_described(marks, {}, ())))
