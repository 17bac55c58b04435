"""When a site gets its samples, and how it is rid of them."""

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from cardsite.demo.samples import make_samples
from cardsite.models import Milestone
from decks.builder.models import Deck
from decks.builder.services import delete_deck
from decks.cards.models import Card, Printing
from decks.games.registry import GAMES
from decks.rulings.models import Question
from foundation.accounts.actors import SYSTEM, Actor, require_owner
from foundation.accounts.models import User
from foundation.accounts.services import free_username
from foundation.audit.models import AuditEntry
from foundation.audit.services import audit, log_of
from foundation.jobs.models import Job
from foundation.locks import take_lock
from tournaments.disputes.models import Case, Finding
from tournaments.events.models import Event, Organisation
from tournaments.leagues.models import Season
from tournaments.simulations.models import Order


def has_samples() -> bool:
    return User.objects.filter(is_sample=True).exists()


@transaction.atomic
def fill_empty_site() -> None:
    take_lock("demo")
    if _is_empty():
        Milestone.objects.create(name="demo")
        make_samples(User.objects.create_user(free_username("samples"), is_sample=True))


def _is_empty() -> bool:
    imported = Card.objects.filter(printed_text__isnull=False)
    beyond_the_starters = Printing.objects.count() > sum(len(game.starter_cards) for game in GAMES.values())
    made = (Milestone.objects.filter(name="demo"), User.objects.filter(is_superuser=False), imported)
    return not (beyond_the_starters or any(rows.exists() for rows in (*made, Deck.objects, Event.objects)))


@transaction.atomic
def remove_samples(*, by: Actor) -> None:
    """Copies of sample decks stay, and so does a sample list that a real event has registered."""
    require_owner(by)
    shops = Organisation.objects.filter(is_sample=True)
    events, decks = Event.objects.filter(organisation__in=shops), Deck.objects.filter(owner__is_sample=True)
    jobs = [
        *Order.objects.filter(event__in=events).values_list("job", flat=True),
        *Finding.objects.filter(case__event__in=events).values_list("job", flat=True),
    ]
    _forget_the_logs_of(
        shops,
        events,
        Season.objects.filter(organisation__in=shops),
        Case.objects.filter(event__in=events),
        Question.objects.filter(asked_by__is_sample=True),
    )
    shops.delete()
    for deck in decks:
        log = log_of(deck)
        delete_deck(deck=deck, by=SYSTEM)
        log.delete()
    Job.objects.filter(Q(pk__in=jobs) | Q(requested_by__is_sample=True)).delete()
    AuditEntry.objects.filter(user__is_sample=True).delete()
    User.objects.filter(is_sample=True).delete()
    audit(by, "removed the samples", None)


def _forget_the_logs_of(*kinds: QuerySet[Model]) -> None:
    for subjects in kinds:
        for subject in subjects:
            log_of(subject).delete()
