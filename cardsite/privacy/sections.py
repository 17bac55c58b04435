"""The lists in an export. Each names its columns, so that no secret gets in by being added to a model."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from decks.cards.models import Correction, Misreading, Printing
from decks.formats.models import RestrictionList
from decks.rulings.models import Change, Question
from foundation.accounts.models import EmailLink, User
from foundation.audit.models import AuditEntry
from foundation.audit.services import log_of
from tournaments.disputes.models import Case, Decision, Statement
from tournaments.events.models import DeckCheck, Match, Membership, Organisation, Penalty, Seat
from tournaments.lab.models import Study
from tournaments.leagues.models import Adjustment, Member
from tournaments.online.models import Chair, ChatLine
from tournaments.scorepads.models import Pad


class Section(NamedTuple):
    name: str
    about: str
    rows: Iterator[dict[str, Any]]


def _section(name: str, about: str, rows: QuerySet[Any], columns: str) -> Section:
    """A column is a field, or `heading=path`."""
    paths = {each.partition("=")[0]: each.rpartition("=")[2] for each in columns.split()}
    values = rows.order_by("pk").values_list(*paths.values()).iterator(200)
    return Section(name, about, (dict(zip(paths, row, strict=True)) for row in values))


def sections_of(user: User) -> list[Section]:
    return [*_of_the_account(user), *_of_the_library(user), *_of_events(user), *_of_play(user)]


def _of_the_account(user: User) -> Iterator[Section]:
    unconfirmed = EmailLink.objects.filter(user=user)
    yield _section("new-address", "an address that you have yet to confirm", unconfirmed, "email created_at")
    yield _section("history", "changes to your account", log_of(user), "at verb")
    yield _section(
        "tokens", "the names of your API tokens", user.api_tokens.all(), "name created_at last_used_on"
    )
    yield _section("jobs", "the jobs that you started", user.jobs.asked_for(), "title state created_at")
    # Without the details, which in an event's log speak of other people.
    yield _section(
        "activity",
        "what you did, as the site logged it",
        AuditEntry.objects.filter(user=user),
        "at verb subject_type subject_id",
    )


def _of_the_library(user: User) -> Iterator[Section]:
    yield _section(
        "decks",
        "your decks",
        user.decks.all(),
        "code name notes format=format__slug visibility revisions=head__number updated_at",
    )
    yield _section("formats", "your formats", user.formats.all(), "slug game name about definition")
    yield _section(
        "restriction-lists",
        "their restriction lists",
        RestrictionList.objects.filter(format__owner=user),
        "format=format__slug starts entries",
    )
    yield _section(
        "cards",
        "the cards that you added",
        Printing.objects.filter(author=user),
        "game number name=card__name facts=card__facts text=card__printed_text",
    )
    yield _section(
        "corrections",
        "your corrections to cards",
        Correction.objects.filter(by=user),
        "number=printings__number at changes note",
    )
    yield _section(
        "misreadings",
        "the misread cards that you reported",
        Misreading.objects.filter(by=user),
        "card=printing__card__name at text answer",
    )
    yield _section(
        "questions",
        "the questions that you asked",
        user.questions.all(),
        "game text cards rules asked_at answer ruling=ruling__slug",
    )
    yield _section(
        "answers",
        "your answers to questions",
        Question.objects.filter(answered_by=user),
        "answered_at answer",
    )
    yield _section(
        "rulings",
        "your work on rulings",
        Change.objects.filter(by=user.username),
        "ruling=ruling__slug at verb differences note",
    )


def _of_events(user: User) -> Iterator[Section]:
    seats = Seat.objects.filter(player__user=user)
    entries = seats.values("entry")
    yield _section(
        "organisations",
        "the organisations that you founded",
        Organisation.objects.filter(founder=user),
        "code name",
    )
    yield _section(
        "roles",
        "where you are on the staff",
        Membership.objects.filter(user=user),
        "organisation=organisation__name role",
    )
    yield _section(
        "rosters",
        "your name at each organisation",
        user.players.all(),
        "id organisation=organisation__name name club is_regular",
    )
    yield _section(
        "entries",
        "the events that you entered",
        seats,
        """id event=entry__event__name event_code=entry__event__code date=entry__event__date entry=entry__name
        club=entry__club status=entry__status paid=entry__paid has_left deck=revision__name deck_log""",
    )
    yield _section(
        "invitations",
        "the teams that have invited you",
        user.invitations.all(),
        "event=entry__event__name team=entry__name",
    )
    yield _section(
        "results",
        "your matches",
        Match.objects.published().filter(Q(a__in=entries) | Q(b__in=entries)),
        """event=round__event__name event_code=round__event__code round=round__number table
        a=a__name b=b__name wins_a wins_b draws double_loss source""",
    )
    at_event = "event=seat__entry__event__name at"
    yield _section(
        "penalties",
        "your penalties",
        Penalty.objects.filter(seat__in=seats),
        f"{at_event} kind reason is_withdrawn",
    )
    yield _section(
        "deck-checks",
        "the checks of your decks",
        DeckCheck.objects.filter(seat__in=seats),
        f"{at_event} faults",
    )
    theirs = Q(player__user=user) | Q(team__in=seats.values("entry__team"))
    yield _section(
        "divisions",
        "the league divisions that you were placed in",
        Member.objects.filter(theirs),
        "season=season__name division=division__name",
    )
    yield _section(
        "adjustments",
        "adjustments to your league points",
        Adjustment.objects.filter(theirs),
        "season=season__name date points reason",
    )
    yield _section(
        "claims",
        "your claims on guests' results",
        user.claims.all(),
        "organisation=player__organisation__name player=player__name note at",
    )
    cases = Case.objects.filter(pk__in=Case.objects.filter(parties__seats__in=seats.filter(has_left=False)))
    yield _section(
        "cases", "the cases at your tables", cases, "code event=event__name title topic state opened_at"
    )
    yield _section(
        "statements", "your statements in cases", statements_of(user), "case=case__code at text is_private"
    )
    yield _section(
        "decisions",
        "the decisions in your cases",
        Decision.objects.filter(case__in=cases),
        "case=case__code at kind summary reason",
    )


def statements_of(user: User) -> QuerySet[Statement]:
    """As a judge only while they are one there, since a judge's note is about other people."""
    as_judge = Q(is_by_a_judge=True, author=user.username, at__gte=user.date_joined)
    staffed = Q(case__event__organisation__in=Organisation.objects.staffed_by(user))
    return Statement.objects.filter(Q(seat__player__user=user) | as_judge & staffed)


def _of_play(user: User) -> Iterator[Section]:
    chairs = Chair.objects.filter(Q(user=user) | Q(seat__player__user=user))
    yield _section(
        "tables",
        "the online tables that you sat at",
        chairs,
        "code=table__code format=table__format__slug state=table__state seat=number name deck=deck_name",
    )
    yield _section(
        "chat",
        "what you said at them",
        ChatLine.objects.filter(chair__in=chairs),
        "table=chair__table__code at text",
    )
    yield _section("score-pads", "your score pads", Pad.objects.filter(user=user), "code game names used_at")
    yield _section(
        "studies",
        "your studies, with the tally of each matchup",
        Study.objects.filter(user=user),
        "code title=job__title created_at rules bot names games played counts",
    )
