"""Importing a rulings file. A faulty row is left out, and a second import of the file changes nothing.

Rows are checked and their positions played beforehand, so that the transaction only compares and writes.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from msgspec import Struct, field

from decks.games.base import Game
from decks.games.names import name_key
from decks.games.registry import GAMES
from decks.rulings import store
from decks.rulings.card_names import bare_names
from decks.rulings.checking import Checker, Entry
from decks.rulings.contents import MAX_SLUG, RESERVED_SLUGS, Content, Faults, natural_slug, slug_in
from decks.rulings.models import Ruling
from decks.rulings.sheets import SheetRow, label_of, read_sheet, with_stored_cells
from decks.rulings.succession import Link, faulty_links
from foundation.accounts.actors import Actor, require_judge
from foundation.audit.services import audit
from foundation.files.text import Source
from foundation.jobs.kinds import Progress
from foundation.wording import one_of, printable

_SLUG = re.compile(rf"[a-z0-9_-]{{1,{MAX_SLUG}}}")
_GAMES = {name_key(name): game for game in GAMES.values() for name in (game.slug, game.name, game.short_name)}


class Remark(Struct, frozen=True):
    file: str
    line: int
    column: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}{self.column and ', column '}{self.column}: {self.message}"


class Report(Struct):
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    rejected: list[Remark] = field(default_factory=list)  # a row has one for each faulty column
    warnings: list[Remark] = field(default_factory=list)
    changes: list[Remark] = field(default_factory=list)  # to rulings that were there
    unread_columns: list[str] = field(default_factory=list)
    dry_run: bool = False

    def lines(self) -> list[str]:
        return [
            *(f"Changed: {remark}" for remark in self.changes),
            *(f"Note: {remark}" for remark in self.warnings),
            *(f"Rejected: {remark}" for remark in self.rejected),
            *([f"Columns not read: {', '.join(self.unread_columns)}."] if self.unread_columns else []),
            f"{'Dry run. ' if self.dry_run else ''}Rulings: {self.created} created, {self.updated} updated, "
            f"{self.unchanged} unchanged, {len({(r.file, r.line) for r in self.rejected})} rejected.",
        ]


class _Accepted(NamedTuple):
    row: SheetRow
    content: Content


class Plan:
    """The rows of a file that are sound in themselves, by slug."""

    def __init__(self, source: Source, *, game: Game | None = None, progress: Progress | None = None) -> None:
        rows, unread = read_sheet(source)
        self.file = source.name.rpartition("/")[2]
        self.report = Report(unread_columns=unread)
        self.accepted: dict[str, _Accepted] = {}
        self._default_game = game
        self._checkers = {slug: Checker(each, for_import=True) for slug, each in GAMES.items()}
        slugs = [self._slug(row) for row in rows]
        stored = store.stored(filter(_SLUG.fullmatch, slugs))
        for done, (slug, row) in enumerate(zip(slugs, rows, strict=True)):
            if progress and done % 100 == 0:
                progress(90 * done // len(rows), f"Checking row {done + 1:,} of {len(rows):,}")
            try:
                self.accepted[slug] = _Accepted(row, self._content(slug, row, stored.get(slug)))
            except Faults as faults:
                self.report.rejected += [_remark(row, *fault) for fault in faults.by_field.items()]

    def _game(self, cells: Mapping[str, str]) -> Game | None:
        return _GAMES.get(name_key(cells["game"])) if cells.get("game") else self._default_game

    def _slug(self, row: SheetRow) -> str:
        if slug := slug_in(row.cells.get("id", "")):
            return slug
        game = self._game(row.cells)
        cards = bare_names(row.cells.get("cards", ""))
        return natural_slug(game.slug if game else "", row.cells.get("question", ""), cards)

    def _content(self, slug: str, row: SheetRow, ruling: Ruling | None) -> Content:
        if row.fault:
            raise Faults({"": f"{row.fault[0].upper()}{row.fault[1:]}"})
        if not _SLUG.fullmatch(slug) or slug in RESERVED_SLUGS:
            raise Faults({"id": f"“{slug:.40}” is no id. Use up to {MAX_SLUG} letters, digits and hyphens."})
        if twin := self.accepted.get(slug):
            same = "id" if row.cells.get("id") else "question"
            raise Faults({same: f"Line {twin.row.line} has it too. Give each ruling an id of its own."})
        if ruling and ruling.is_shipped:
            return self._shipped(row, ruling)
        return self._checked(row, ruling)

    def _shipped(self, row: SheetRow, ruling: Ruling) -> Content:
        """The file may be from another release, and may still say what superseded the ruling there."""
        try:
            is_same = self._checked(row, ruling) == ruling.content
        except Faults:
            is_same = False
        if not is_same:
            message = "This ruling ships with Cardsite, so it stays as it is. It can only be superseded."
            self.report.warnings.append(_remark(row, "id", message))
        return ruling.content

    def _checked(self, row: SheetRow, ruling: Ruling | None) -> Content:
        row = with_stored_cells(row, ruling)
        game = self._game(row.cells)
        if game is None:
            raise Faults({"game": f"Name the game, here or for the whole file: {one_of(GAMES)}."})
        if ruling and ruling.game != game.slug:
            raise Faults({"game": f"The ruling with this id is of {ruling.of_game.short_name}."})
        try:
            date = row.dates.read(row.cells["date"])
        except ValueError as error:
            raise Faults({"date": str(error) if row.cells["date"] else "It cannot be empty."}) from None
        typed: dict[str, Any] = {name: row.cells[name] for name in Entry.__struct_fields__}
        typed |= {name: row.listed(name, ";,|") for name in ("keywords", "rules", "formats")}
        typed |= {"cards": row.listed("cards", ""), "date": date}
        checker = self._checkers[game.slug]
        content = checker.content(Entry(**typed), ruling.content if ruling else None)
        self.report.warnings += [_remark(row, *doubt) for doubt in checker.doubts]
        return content


@transaction.atomic
def import_rulings(*, plan: Plan, dry_run: bool, by: Actor) -> Report:
    require_judge(by)
    store.lock_rulings()
    report, successors = plan.report, _successors(plan)
    rulings = store.stored({*plan.accepted, *successors.values()})
    contents = []
    for slug, (row, content) in plan.accepted.items():
        ruling = rulings.setdefault(slug, Ruling(slug=slug))
        changed = [label for label, _, _ in content.differences_from(ruling.content)] if ruling.pk else []
        if changed or not ruling.pk:
            contents.append((ruling, content))
        if not ruling.pk:
            report.created += 1
        elif changed := changed + [store.SUPERSEDED_BY] * (slug in successors):
            report.updated += 1
            report.changes.append(
                Remark(row.place, row.line, ", ".join(changed), printable(f"{ruling!s:.100}"))
            )
        else:
            report.unchanged += 1
    report.dry_run = dry_run
    if not dry_run and (contents or successors):
        note = printable(f"From {plan.file}")[:200]
        store.write(contents, verbs=("Imported", "Changed by an import"), note=note, by=by)
        for slug, successor in successors.items():
            store.set_successor(rulings[slug], rulings[successor], note=note, by=by)
        audit(by, "imported rulings", None, created=report.created, updated=report.updated)
    return report


def _successors(plan: Plan) -> dict[str, str]:
    """The new ones; a blank cell puts nothing back in force. Rejects the rows that cannot have theirs."""
    rows = Ruling.objects.order_by().values_list("slug", "game", "superseded_by__slug")
    stored = {slug: Link(game, successor or "") for slug, game, successor in rows}
    wanted = {}
    for slug, (row, content) in plan.accepted.items():
        successor = slug_in(row.cells.get("superseded_by", ""))
        if slug not in stored or successor not in ("", stored[slug].successor):
            wanted[slug] = Link(content.game, successor)
    for slug, fault in faulty_links(stored, wanted).items():
        plan.report.rejected.append(_remark(plan.accepted.pop(slug).row, "superseded_by", fault))
    plan.report.rejected.sort(key=lambda remark: (remark.file, remark.line))
    return {slug: link.successor for slug, link in wanted.items() if link.successor and slug in plan.accepted}


def _remark(row: SheetRow, field: str, message: str) -> Remark:
    return Remark(row.place, row.line, label_of(field), printable(message))
