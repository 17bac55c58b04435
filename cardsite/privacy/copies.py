"""The places that a name gets copied into. Each is searched only where the person took part."""

import re
from typing import Final

from django.db.models import Model, Q, QuerySet

from cardsite.privacy import logs
from cardsite.privacy.renaming import Renaming, rewrite
from decks.builder.models import Deck, Revision
from decks.builder.services import index_deck
from decks.cards.models import Card
from foundation.audit.models import AuditEntry
from foundation.audit.services import log_of
from foundation.jobs.models import Job
from tournaments.disputes.models import Case, Decision, Evidence, EvidenceFile, Finding, Statement
from tournaments.events.models import (
    Call,
    DeckCheck,
    Event,
    Organisation,
    Penalty,
    Player,
    Seat,
)
from tournaments.lab.models import Study
from tournaments.leagues.models import Adjustment, Claim, Season
from tournaments.online.models import Chair, ChatLine, OnlineGame, Table
from tournaments.play.models import GamePlayer, PlayedGame
from tournaments.scorepads.models import Pad, Tap
from tournaments.simulations.models import Roll, Simulation

# Each model's way to its organisation, and then its columns.
_WRITTEN_BY_THE_SITE: Final[dict[type[Model], tuple[str, ...]]] = {
    Table: ("match__round__event__organisation", "note"),
    Pad: ("match__round__event__organisation", "names"),
    Simulation: ("match__round__event__organisation", "note"),
    Roll: ("event__organisation", "summary", "caveats"),
    Job: ("simulation_order__event__organisation", "title", "note"),
    Case: ("event__organisation", "title"),
    Statement: ("case__event__organisation", "author"),
    Decision: ("case__event__organisation", "summary"),
    Finding: ("case__event__organisation", "title"),
}
# People's own words, with each model's way to its event. A name may be a card's, or an ordinary word.
_PROSE: Final[dict[type[Model], tuple[str, ...]]] = {
    Penalty: ("seat__entry__event", "reason"),
    DeckCheck: ("seat__entry__event", "faults"),
    Call: ("match__round__event", "note"),
    Statement: ("case__event", "text"),
    Evidence: ("statement__case__event", "name"),
    Decision: ("case__event", "reason"),
    Finding: ("case__event", "reported"),
}


def rename_in_games(seats: QuerySet[Seat], renaming: Renaming) -> None:
    """A record names decks, not people, but a deck may be named after its builder."""
    ownerless = Revision.objects.filter(pk__in=seats.values("revision"), deck__owner=None)
    rewrite(ownerless, renaming, "name", "notes")
    rewrite(PlayedGame.objects.filter(players__seat__in=seats), renaming.in_document, "document")
    rename_at_tables(Table.objects.filter(chairs__seat__in=seats), renaming)
    events = Event.objects.filter(entries__seats__in=seats)
    ids = set(seats.values_list("pk", flat=True))
    for pk, seated in list(Roll.objects.filter(event__in=events).values_list("pk", "seats")):
        if ids.intersection(seated):
            rewrite(Roll.objects.filter(pk=pk), lambda all_: [*map(renaming.in_document, all_)], "documents")
    findings = Finding.objects.filter(case__parties__seats__in=seats)
    rewrite(findings, renaming.in_document, "document")
    uploads = PlayedGame.objects.filter(pk__in=findings.values("evidence__game"))
    rename_in_records(uploads, renaming)
    rename_in_studies(set(events.values_list("code", flat=True)), renaming)


def rename_in_typed_lists(organisation: Organisation, renaming: Renaming) -> None:
    """A list typed in for a seat becomes a deck named after it. The log knows of those since withdrawn too.

    A deck that was borrowed is its builder's, and stays as they wrote it.
    """
    logged = AuditEntry.objects.filter(logs.about(organisation.events.all()), verb="registered a deck for")
    told = logged.filter(details__what__in=sorted(renaming.old)).values_list("details", flat=True)
    revisions = [each["revision"] for each in told if renaming(each["what"]) != each["what"]]
    typists = Q(owner=None) | Q(owner__in=organisation.staff.all()) | Q(owner__is_superuser=True)
    for deck in Deck.objects.filter(typists, revisions__in=revisions).distinct():
        for rows in (Deck.objects.filter(pk=deck.pk), deck.revisions.all()):
            rewrite(rows, renaming, "name")
        deck.refresh_from_db()
        index_deck(deck, deck.contents().lines)
        deck.save(update_fields=["search_text"])


def rename_at_tables(tables: QuerySet[Table], renaming: Renaming) -> None:
    chairs = Chair.objects.filter(table__in=tables)
    rewrite(chairs, renaming, "deck_name")
    rewrite(chairs, renaming.in_document, "deck")
    rewrite(ChatLine.objects.filter(chair__in=chairs), renaming, "text")
    rewrite(OnlineGame.objects.filter(table__in=tables), renaming.in_document, "setup")
    for table in Table.objects.filter(pk__in=tables).select_for_update():
        table.note = renaming(table.note)
        table.publish()


def rename_in_records(games: QuerySet[PlayedGame], renaming: Renaming) -> None:
    """Of those whose seats are named after their decks."""
    rewrite(games, renaming.in_document, "document")
    rewrite(GamePlayer.objects.filter(game__in=games), renaming, "name")


def rename_in_studies(codes: set[str], renaming: Renaming) -> None:
    """In other people's, against the events or the decks that have these codes."""
    for pk, terms in list(Study.objects.values_list("pk", "terms")):
        if any(word in codes for term in terms.values() for word in re.findall(r"\w+", str(term))):
            study = Study.objects.filter(pk=pk)
            rewrite(study, renaming, "names", "caveats")
            rewrite(study, renaming.in_document, "plan")
            rewrite(Job.objects.filter(pk__in=study.values("job")), renaming, "title", "note")
            rename_in_records(PlayedGame.objects.filter(pk__in=study.values("samples__game")), renaming)


def rename_in_writings(
    organisation: Organisation, renaming: Renaming, player: Player | None = None, *, ran_it: bool
) -> None:
    """Anybody can enter an event as “not” and then leave, which must not cost every case that word."""
    for model, (path, *fields) in _WRITTEN_BY_THE_SITE.items():
        rewrite(model._base_manager.filter(**{path: organisation}), renaming, *fields)
    events, seasons = organisation.events.all(), organisation.seasons.all()
    findings = Finding.objects.filter(case__event__in=events)
    rewrite(Job.objects.filter(pk__in=findings.values("job")), renaming, "title", "note")
    taps = Tap.objects.filter(pad__match__round__event__in=events)
    for by in set(taps.values_list("by", flat=True).distinct()):
        if renaming(by) != by:
            taps.filter(by=by).update(by=renaming(by))

    roles = log_of(organisation).filter(verb="set a role", details__username__in=sorted(renaming.old))
    was_staff, entered = ran_it or roles.exists(), events
    if not was_staff:
        entered = events.filter(entries__seats__player=player) if player else events.none()
        events = logs.that_know(events, renaming, entered=entered)
        seasons = logs.that_know(seasons, renaming, entered=seasons.filter(legs__event__in=entered))
    cards = list(Card.objects.values_list("name", flat=True))
    _rename_in_prose(organisation, entered, seasons, renaming.keeping(cards))
    # A log quotes reasons and notes, but it also names the player, who may be called just as a card is.
    own = set(map(str.casefold, renaming.old))
    in_logs = renaming.keeping(name for name in cards if name.casefold() not in own)
    for subjects in (events, seasons):
        logs.rename_in_logs_of(subjects, in_logs)
    logs.rename_in_the_log_of(organisation, renaming, was_staff=was_staff)


def _rename_in_prose(
    organisation: Organisation, events: QuerySet[Event], seasons: QuerySet[Season], renaming: Renaming
) -> None:
    for model, (path, *fields) in _PROSE.items():
        rewrite(model._base_manager.filter(**{f"{path}__in": events}), renaming, *fields)
    texts = EvidenceFile.objects.filter(
        evidence__statement__case__event__in=events, evidence__kind=Evidence.Kind.TEXT
    )
    rewrite(texts, lambda content: renaming(bytes(content).decode()).encode(), "content")
    rewrite(Adjustment.objects.filter(season__in=seasons), renaming, "reason")
    rewrite(Claim.objects.filter(player__organisation=organisation), renaming, "note")


def rename_in_leftovers(renaming: Renaming) -> None:
    """What has outlived its event, season or case, and so can no longer be traced to anybody."""
    for model in (Organisation, Event, Season):
        logged = AuditEntry.objects.filter(subject_type=model._meta.label_lower)
        rewrite(logged.exclude(logs.about(model.objects.all())), renaming, "details")
    imports = Q(kind__startswith="cards.") | Q(kind__startswith="rulings.")  # which name files, not people
    jobs = Job.objects.filter(~imports, simulation_order=None).exclude(pk__in=Study.objects.values("job"))
    jobs = jobs.exclude(pk__in=Finding.objects.exclude(job=None).values("job"))
    rewrite(jobs, renaming, "title", "note")
