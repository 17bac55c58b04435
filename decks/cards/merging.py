"""Taking claims into a draft, and reporting what became of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from decks.cards.claims import Claim
from decks.cards.drafts import Draft
from decks.cards.grouping import Member
from decks.cards.report import ImportReport, Remark
from decks.cards.statements import EDITOR, STARTER, Statements, name_in, weakest_first
from decks.games.base import Game
from decks.games.names import is_same_name, name_key

_TELLING_TEXT = 100  # characters: unrelated cards share shorter ones


def merge(draft: Draft, claims: Sequence[Claim]) -> ImportReport:
    report = ImportReport()
    draft.load({claim.number for claim in claims})
    firsts: dict[tuple[str, str], Claim] = {}
    accepted: dict[str, tuple[Claim, Statements]] = {}  # with what was said of the number before
    for claim in claims:
        sheet = draft.sheets.get(claim.number)
        said = sheet.statements if sheet else {}
        if first := firsts.get((claim.file, claim.number)):
            report.rejected.append(claim.remark(f"the number was already given in line {first.line}"))
        elif _is_of_another_card(claim, said):  # decks point at the number
            report.rejected.append(claim.remark(f"the number is that of “{name_in(said)}” in the library"))
        else:
            firsts[claim.file, claim.number] = claim
            accepted.setdefault(claim.number, (claim, said))
            _take(draft, claim, said, report)
    for claim, before in accepted.values():
        _count(draft, claim, before, report)
    report.warnings += _misspelt(draft.game, firsts.values())
    # A few of a set's numbers were given away with other products, so the commonest name counts.
    names = Counter((draft.sheets[c.number].card_set.code, c.set_name) for c in firsts.values() if c.set_name)
    for (code, name), _ in names.most_common():
        draft.name_set(code, name)
    return report


def _is_of_another_card(claim: Claim, said: Statements) -> bool:
    return bool(said) and not _is_named(claim, said) and not _outranks_the_name(claim, said)


def _is_named(claim: Claim, said: Statements) -> bool:
    return any(
        is_same_name(each["name"], claim.statement["name"]) for each in said.values() if "name" in each
    )


def _outranks_the_name(claim: Claim, said: Statements) -> bool:
    """Pack lists have some numbers wrong. A file that has the card's text knows better."""
    is_firm = any(source in (STARTER, EDITOR) or "text" in each for source, each in said.items())
    return "text" in claim.statement and not is_firm


def _take(draft: Draft, claim: Claim, said: Statements, report: ImportReport) -> None:
    if said and not _is_named(claim, said):
        message = f"a file without card text had given this number to “{name_in(said)}”"
        report.repaired.append(claim.remark(message))
        draft.free_number(claim.number)
        said = {}
    earlier = said.get(claim.kind)
    draft.state(claim.number, claim.kind, earlier | claim.statement if earlier else claim.statement)
    if said:
        now = draft.sheets[claim.number].statements
        if name_key(name_in(now)) != name_key(claim.statement["name"]):
            report.repaired.append(claim.remark(f"the number keeps its name, “{name_in(now)}”"))
        report.warnings += map(claim.remark, _disagreements(draft.game, claim, said, now))


def _disagreements(game: Game, claim: Claim, before: Statements, now: Statements) -> Iterator[str]:
    def top(statements: Statements, key: str) -> tuple[str, object]:
        sources = (source for source in reversed(weakest_first(statements)) if key in statements[source])
        return next(((source, statements[source][key]) for source in sources), ("", claim.statement[key]))

    for key in (key for key in ("text", *game.field_of) if key in claim.statement):
        (source, stands), (_, was) = top(now, key), top(before, key)
        if stands != claim.statement[key] and source == EDITOR:
            yield f"an editor's correction stands against its {key}"
        elif stands != claim.statement[key] and key != "text":
            yield f"a fuller file stands against its {key}; if that is wrong, correct the card in the site"
        elif stands != was and key in game.identity:
            write = game.field_of[key].write
            yield f"its {key} of {write(stands)} replaces {write(was)}"


def _misspelt(game: Game, claims: Iterable[Claim]) -> Iterator[Remark]:
    """Limits go by name, so a slip in one printing's name would let a deck hold the card twice over."""
    alike: defaultdict[object, dict[str, Claim]] = defaultdict(dict)
    for claim in claims:
        if len(text := claim.statement.get("text", "")) > _TELLING_TEXT:
            figures = tuple(str(claim.statement.get(key)) for key in game.identity)
            alike[figures, name_key(text[:200])].setdefault(name_key(claim.statement["name"]), claim)
    for named in (named for named in alike.values() if 1 < len(named) < 10):
        for one, other in combinations(named.values(), 2):
            if is_same_name(one.statement["name"], other.statement["name"]):
                yield other.remark(
                    f"but for its name it is {one.number}, “{one.statement['name']}”; is one misspelt?"
                )


def _count(draft: Draft, claim: Claim, before: Statements, report: ImportReport) -> None:
    sheet = draft.sheets[claim.number]
    if not before:
        report.created += 1
    elif sheet.statements == before:
        report.unchanged += 1
        sheet.is_changed = False  # two files may have taken turns
    else:
        was, now = draft.member(claim.number, before), draft.member(claim.number)
        report.updated += was.printed != now.printed
        report.unchanged += was.printed == now.printed
        if _is_automated(draft, was) and not _is_automated(draft, now):
            report.warnings.append(claim.remark("with this text and these facts, it is no longer automated"))


def _is_automated(draft: Draft, member: Member) -> bool:
    return draft.game.automation(member.printed.name, member.printed.facts, member.text).is_automated
