"""Importing card files. An import is all or nothing, and changes nothing when repeated."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from decks.cards.library import Library
from decks.cards.reading import Claim, read_claims
from decks.cards.report import ImportReport
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, require_editor
from foundation.audit.services import audit
from foundation.errors import Unreadable
from foundation.files.text import Source
from foundation.jobs.kinds import Progress
from foundation.locks import take_lock


class ReadFiles(NamedTuple):
    game: Game
    claims: list[Claim]
    report: ImportReport


def read_files(game: Game, sources: Sequence[Source], progress: Progress = lambda *_: None) -> ReadFiles:
    read = ReadFiles(game, [], ImportReport())
    for index, source in enumerate(sources):
        progress(10 + 60 * index // len(sources), f"Reading {source.name}")
        read.claims.extend(read_claims(game, source, read.report))
    if not read.claims and not read.report.rejected:
        raise Unreadable(sources[0].name, "there are no cards in this file.", line=1)
    progress(70, f"Storing {len(read.claims):,} printings")
    return read


@transaction.atomic
def import_cards(*, read: ReadFiles, dry_run: bool, by: Actor) -> ImportReport:
    require_editor(by)
    library, report = _locked_library(read.game), read.report
    library.merge(read.claims, report)
    report.rejected.sort(key=lambda remark: (remark.file, remark.line))
    report.dry_run = dry_run
    if not dry_run and (report.created or report.updated):
        library.save()
        audit(by, "imported cards", None, game=read.game.slug, created=report.created, updated=report.updated)
    return report


@transaction.atomic
def load_starter_cards() -> None:
    """Add the cards that ship, and derive every card again, as this release's engine may play more."""
    for game in GAMES.values():
        library = _locked_library(game)
        library.add_missing_starters()
        library.save()


def _locked_library(game: Game) -> Library:
    take_lock(f"library:{game.slug}")
    return Library(game)
