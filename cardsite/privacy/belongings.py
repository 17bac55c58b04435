"""Removing what is an account's alone. What others rely on stays, without an owner."""

from contextlib import suppress

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Q

from decks.builder.models import Deck, Revision
from decks.builder.services import delete_deck
from decks.cards.editing import remove_card
from decks.cards.models import Card, Correction
from decks.cards.search import index
from decks.formats.services import delete_format
from decks.games.registry import GAMES
from foundation.accounts.models import User
from foundation.bulk import batches
from foundation.errors import Refused
from foundation.jobs.models import Job
from tournaments.disputes.models import Decision
from tournaments.lab.models import Study
from tournaments.lab.services import remove_study
from tournaments.online.models import Chair, ChatLine, Table
from tournaments.play.models import PlayedGame
from tournaments.scorepads.models import Pad


def remove_belongings(user: User) -> None:
    """Tokens, questions, reports, claims and the like go with the account's row."""
    for study in Study.objects.filter(user=user).defer("plan"):
        remove_study(study=study, by=user)
    _remove_games(user)
    Pad.objects.filter(user=user, match=None).delete()
    Job.objects.filter(requested_by=user, simulation_order=None, simulations=None).exclude(
        kind__startswith="disputes."
    ).delete()
    _remove_decks(user)
    _remove_unused_formats_and_cards(user)
    for decision in Decision.objects.filter(question__asked_by=user).select_related("question"):
        decision.ruling = decision.published_as  # which it may know only by the question
        decision.save(update_fields=["ruling"])
    _end_sessions(user)


def _remove_games(user: User) -> None:
    """Uploads, chat, and the challenges in which only bots took part besides."""
    ChatLine.objects.filter(Q(chair__user=user) | Q(chair__seat__player__user=user)).delete()
    of_others = Chair.objects.filter(bot="").exclude(name="").exclude(user=user)
    alone = Table.objects.filter(match=None, chairs__user=user).exclude(pk__in=of_others.values("table"))
    games = PlayedGame.objects.filter(Q(upload__user=user) | Q(challenge__in=alone.values("code")))
    games.defer("document").delete()
    alone.delete()


def _remove_decks(user: User) -> None:
    """A revision that an event has registered stays, without its notes."""
    Revision.objects.filter(deck__owner=user).update(notes="")
    for deck in Deck.objects.filter(owner=user):
        delete_deck(deck=deck, by=user)


def _remove_unused_formats_and_cards(user: User) -> None:
    for format_ in user.formats.order_by("-pk"):  # as a later one may follow an earlier
        with suppress(Refused):
            delete_format(format=format_, by=user)
    home_made = [slug for slug, game in GAMES.items() if game.is_home_made]
    for card in Card.objects.filter(game__in=home_made, printings__author=user).distinct():
        if not card.printings.exclude(author=user).exists():
            with suppress(Refused):
                remove_card(card=card, by=user)
                index.forget_the_removed()
    Correction.objects.filter(by=user, printings=None).delete()


def _end_sessions(user: User) -> None:
    """They would sign nobody in, but each holds the name that it was signed in with."""
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    for batch in batches(theirs):
        Session.objects.filter(pk__in=batch).delete()
