"""Taking claims into a draft, and reporting what became of each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from decks.cards.claims import Claim
from decks.cards.drafts import Draft
from decks.cards.grouping import Member
from decks.cards.report import ImportReport
from decks.cards.statements import EDITOR, FULL, OUTLINE, STARTER, Statements, name_in
from decks.games.base import Game
from decks.games.names import is_same_name, name_key

_WHOSE = {EDITOR: "an editor's correction", FULL: "a file with card text"}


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
    # A few of a set's numbers were given away with other products, so the commonest name counts.
    names = Counter((draft.sheets[c.number].card_set.code, c.set_name) for c in firsts.values() if c.set_name)
    for (code, name), _ in names.most_common():
        draft.name_set(code, name)
    return report


def _source_of(claim: Claim) -> str:
    return FULL if "text" in claim.statement else OUTLINE


def _is_of_another_card(claim: Claim, said: Statements) -> bool:
    source = _source_of(claim)
    witnesses = [source] if source in said else []
    witnesses += [EDITOR] if witnesses else [EDITOR, STARTER, FULL]
    names = [said[each]["name"] for each in witnesses if "name" in said.get(each, ())]
    return bool(names) and not any(is_same_name(name, claim.statement["name"]) for name in names)


def _take(draft: Draft, claim: Claim, said: Statements, report: ImportReport) -> None:
    source, name = _source_of(claim), claim.statement["name"]
    earlier = said.get(source)
    statement = earlier | claim.statement | {"name": earlier["name"]} if earlier else claim.statement
    draft.state(claim.number, source, statement)
    if not said:
        return
    if source == FULL and said.keys() == {OUTLINE} and not is_same_name(said[OUTLINE]["name"], name):
        draft.state(claim.number, OUTLINE, {})
        message = f"a file without card text had given this number to “{said[OUTLINE]['name']}”"
        report.repaired.append(claim.remark(message))
        return
    if name_key(kept := name_in(draft.sheets[claim.number].statements)) != name_key(name):
        report.repaired.append(claim.remark(f"the number keeps its name, “{kept}”"))
    report.warnings += map(claim.remark, _disagreements(draft.game, claim, said))


def _disagreements(game: Game, claim: Claim, said: Statements) -> Iterator[str]:
    ranks = (STARTER, OUTLINE, FULL, EDITOR)
    rank = ranks.index(_source_of(claim))
    for key in ("text", *game.field_of):
        top = next((source for source in reversed(ranks) if key in said.get(source, ())), None)
        if top is None or key not in claim.statement or said[top][key] == claim.statement[key]:
            continue
        if ranks.index(top) > rank:
            yield f"{_WHOSE[top]} stands against its {key}"
        elif key in game.identity:
            write = game.field_of[key].write
            yield f"its {key} of {write(claim.statement[key])} replaces {write(said[top][key])}"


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
    return draft.game.automation(member.printed.name, member.printed.facts, member.text)[0] != "unsupported"
