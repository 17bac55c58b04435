from datetime import datetime
from typing import Any, Final

from django import forms
from django.db.models import Exists, OuterRef, Q, Sum
from django.utils import formats, timezone

from decks.builder.models import Deck
from decks.builder.starters import starters_of
from decks.games.base import Game
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.wording import counted, printable
from tournaments.events.models import Event, Organisation, Seat
from tournaments.lab import limits
from tournaments.lab.entrants import STARTERS, Entrant, find_deck
from tournaments.lab.planning import Terms, changes_between, most_games

_LISTED: Final = 40  # of each kind of choice
Choices = list[tuple[str, list[tuple[str, str]]]]


def _handle(label: str, choices: list[Any]) -> forms.CharField:
    """The menu only suggests: the service says what may be used."""
    widget = forms.Select(choices=choices)
    return forms.CharField(label=label, max_length=limits.MAX_HANDLE_LENGTH, required=False, widget=widget)


class StudyForm(forms.Form):
    address = forms.CharField(
        label="Or the link to any deck or event", max_length=limits.MAX_HANDLE_LENGTH, required=False
    )
    games = forms.IntegerField(
        label="Games against each deck", min_value=1, max_value=limits.MAX_GAMES, required=False
    )
    bot = forms.ChoiceField(choices=[(name, pace.label) for name, pace in limits.PACES.items()])
    round_robin = forms.BooleanField(
        label="Play the field against itself too",
        required=False,
        help_text=f"For a table of every matchup, with up to {limits.MAX_ROUND_ROBIN - 1} opponents.",
    )
    leave_out = forms.BooleanField(label="Leave out opponents that the engine cannot play", required=False)
    seed = forms.CharField(
        max_length=limits.MAX_SEED_LENGTH,
        required=False,
        help_text="The same seed plays the same games again.",
    )

    def __init__(self, *args: Any, subject: Entrant, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.subject, game = subject, subject.game
        decks = _decks(game, by)
        opponents = [("Fields", [(STARTERS, "All the starter decks"), *_events(game, by)]), *decks]
        self.fields["against"] = _handle("Against", opponents)
        if not _is_listed(against := self.initial.get("against", STARTERS), opponents):
            self.initial["address"] = against
        usual, strong = limits.PACES["standard"], limits.PACES["strong"]
        self.fields["games"].help_text = (
            f"If left empty, up to {usual.usual_games}, or {strong.usual_games} with the strong bot. "
            f"A study can have {most_games('standard', by):,} games in all, "
            f"or {most_games('strong', by):,} with the strong bot."
        )
        if len(game.rule_sets) > 1:
            self.fields["rules"] = _handle(
                "Played as", [(name, rules_in_words(name)) for name in game.rule_sets]
            )
            self.fields["rules"].initial = subject.contents.format.rule_set
            for name, label in (("partner", "Its partner"), ("opposing_partner", "An opponent’s partner")):
                chosen = (self.data if self.is_bound else self.initial).get(name, "")
                menu = [("", "A copy of itself"), *_if_unlisted(chosen, decks, by), *decks]
                self.fields[name] = _handle(label, menu)

    def terms(self) -> Terms:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        if address := given.pop("address", ""):
            given["against"] = address
        if (rules := RULE_SETS.get(given.get("rules", ""))) and len(rules.seating.seats) == 2:
            given |= {"partner": "", "opposing_partner": ""}  # the page hides them
        return Terms(self.subject.handle, **given)


class ChangeForm(StudyForm):
    def __init__(self, *args: Any, deck: Deck, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["round_robin"]
        asked = self.initial["before"], self.initial["after"]
        recent = Q(number__gt=deck.latest().number - _LISTED) | Q(number__in=asked)
        # Each click in the editor makes a revision, and its size tells the whole decks from the rest.
        revisions = deck.revisions.filter(recent).annotate(size=Sum("slots__count", default=0))
        choices = [
            (each.number, f"Revision {each.number}, {counted(each.size, 'card')}, {_moment(each.created_at)}")
            for each in revisions.order_by("-number")
        ]
        for name in ("before", "after"):
            self.fields[name] = forms.IntegerField(
                min_value=1, max_value=limits.MAX_REVISION, widget=forms.Select(choices=choices)
            )


def last_playable_before(deck: Deck, latest: Entrant) -> int:
    """The revision that a change began from: between the two, the deck is mostly a card short or over."""
    for revision in deck.revisions.order_by("-number")[1:_LISTED]:
        earlier = Entrant.of_revision(deck, revision)
        if changes_between(earlier, latest) and not earlier.fault:
            return revision.number
    return deck.latest().number


def rules_in_words(name: str) -> str:
    rules = RULE_SETS[name]
    if len(rules.seating.seats) == 2:
        return "One against one"
    return f"Tag Fight, {'open' if rules.with_closed_hands not in (None, name) else 'closed'} hands"


def _moment(when: datetime) -> str:
    return formats.date_format(timezone.localtime(when), "j M, H:i")


def _is_listed(handle: str, choices: Choices) -> bool:
    return any(handle == listed for _, group in choices for listed, _ in group)


def _if_unlisted(handle: str, decks: Choices, by: Actor) -> list[tuple[str, str]]:
    """A menu without the chosen deck would fall back on its first. One that is gone stays, to be refused."""
    if not handle or _is_listed(handle, decks):
        return []
    entrant = find_deck(handle, by)
    return [(handle, entrant.name if entrant else printable(handle))]


def _decks(game: Game, by: Actor) -> Choices:
    decks = Deck.objects.filter(format__game=game.slug).exclude(format__rule_set="")
    own = decks.owned_by(by)
    groups = {
        "Your decks": list(own.values_list("code", "name")[:_LISTED]),
        "Starter decks": [(slug, starter.name) for slug, starter in starters_of(game).items()],
        "Public decks": list(decks.public().exclude(pk__in=own).values_list("code", "name")[:_LISTED]),
    }
    return [group for group in groups.items() if group[1]]


def _events(game: Game, by: Actor) -> list[tuple[str, str]]:
    shows_lists = Q(lists_published=True) | Q(organisation__in=Organisation.objects.staffed_by(by))
    has_lists = Exists(Seat.objects.filter(entry__event=OuterRef("pk")).exclude(revision=None))
    events = Event.objects.visible_to(by).filter(shows_lists, has_lists, format__game=game.slug)
    latest = events.exclude(format__rule_set="").order_by("-date")[:_LISTED]
    return [(event.code, f"The decks of {event}, {event.date}") for event in latest]
