"""Importing card files. An import is all or nothing, and changes nothing when repeated.

All the work is done beforehand, on a draft. The transaction only writes rows, so that a running
event does not wait long for SQLite's one writer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from decks.cards.changes import Changes, lock_library
from decks.cards.drafts import Draft
from decks.cards.merging import merge
from decks.cards.models import Clan, Library, Printing
from decks.cards.reading import CardFiles
from decks.cards.report import ImportReport
from decks.cards.statements import STARTER
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, require_editor
from foundation.audit.services import audit


class Plan(NamedTuple):
    files: CardFiles
    report: ImportReport
    changes: Changes | None  # none for a preview


def plan_import(files: CardFiles, *, dry_run: bool) -> Plan:
    files.finish()
    draft = Draft(files.game)
    report = files.report + merge(draft, files.claims)
    report.rejected.sort(key=lambda remark: (remark.file, remark.line))
    report.dry_run = dry_run
    return Plan(files, report, None if dry_run else draft.changes())


@transaction.atomic
def import_cards(*, plans: Sequence[Plan], by: Actor) -> ImportReport:
    require_editor(by)
    total = ImportReport()
    for plan in plans:
        if plan.changes is not None and lock_library(plan.changes.game) != plan.changes.version:
            plan = plan_import(plan.files, dry_run=False)  # somebody changed a card in the meantime
        if plan.changes:
            plan.changes.write()
            counts = {"created": plan.report.created, "updated": plan.report.updated}
            audit(by, "imported cards", None, game=plan.changes.game, **counts)
        total += plan.report
    return total


@transaction.atomic
def load_starter_cards() -> None:
    """Add the cards that ship, and derive every card again, as this release may read more in them."""
    for game in GAMES.values():
        if Library.objects.get_or_create(game=game.slug)[1]:
            Clan.objects.bulk_create(
                Clan(game=game.slug, name=clan, nations=nations) for clan, nations in game.nations.items()
            )
        lock_library(game.slug)
        draft = Draft(game)
        draft.derive_again(Printing.objects.all())
        for starter in game.starter_cards:
            draft.state(starter.number, STARTER, {"name": starter.name} | starter.facts)
        draft.changes().write()
