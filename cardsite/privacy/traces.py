"""Taking an account's name off all that outlives it."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Final

from django.db.models import Model, Q, QuerySet
from django.utils.text import slugify

from cardsite.privacy import copies, rosters
from cardsite.privacy.renaming import Renaming, rewrite
from decks.cards.models import Card, CardSet, Correction, Printing
from decks.formats.models import Format
from decks.rulings import store
from decks.rulings.models import Change, Question, Ruling, Tag
from foundation.accounts.models import User
from foundation.audit.models import AuditEntry
from foundation.audit.services import log_of
from foundation.bulk import batches
from foundation.wording import short_code
from tournaments.disputes.models import Case, Decision
from tournaments.events.models import Event, Membership, Organisation, Seat
from tournaments.leagues.models import Division, Season
from tournaments.online.models import Chair, Table
from tournaments.play.models import GamePlayer, PlayedGame
from tournaments.scorepads.models import Tap

_LOGS_OF_PEOPLE: Final = (User, Organisation, Event, Season, Case, Table)
_LOGS_OF_THE_LIBRARY: Final = (Format, Ruling, Card, Printing, CardSet)


class Traces:
    """Where an account has been. It is read before anything is removed, while the rows still tell."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.names = {user.username, user.email}
        self.renaming = Renaming(self.names, f"Deleted user {user.pk}", kept=_names_of_others(user))
        self._organisations = list(_organisations_of(user).values_list("pk", flat=True))
        ran = Organisation.objects.filter(Q(founder=user) | Q(staff=user))
        self._ran = set(ran.values_list("pk", flat=True))
        self._decks = set(user.decks.values_list("code", flat=True))
        registered = Seat.objects.filter(revision__deck__owner=user).exclude(player__user=user)
        self._lent_to = list(registered.values_list("pk", flat=True))

    def anonymise(self) -> None:
        self._in_challenges()
        for organisation in Organisation.objects.filter(pk__in=self._organisations).order_by("pk"):
            self._in_organisation(organisation)
        for batch in batches(self._lent_to):
            copies.rename_in_games(Seat.objects.filter(pk__in=batch), self.renaming)
        copies.rename_in_studies(self._decks, self.renaming)
        self._in_the_library()
        self._in_rulings()
        self._in_own_log()
        copies.rename_in_leftovers(self.renaming)

    def _in_challenges(self) -> None:
        """A chair may have the name under which they sat down as a guest."""
        for chair in list(Chair.objects.filter(user=self.user).defer("deck").select_related("table")):
            others = chair.table.chairs.exclude(pk=chair.pk).values_list("name", flat=True)
            renaming = Renaming({*self.names, chair.name}, self.renaming.new, kept=others)
            Chair.objects.filter(pk=chair.pk).update(name=renaming.new, link="")
            copies.rename_at_tables(Table.objects.filter(pk=chair.table_id), renaming)
            games = PlayedGame.objects.filter(challenge=chair.table.code)
            GamePlayer.objects.filter(game__in=games, number=chair.number).update(name=renaming.new, link="")
            rewrite(games, renaming.in_document, "document")
            rewrite(log_of(chair.table), renaming, "details")
        GamePlayer.objects.filter(user=self.user).update(name=self.renaming.new, link="")

    def _in_organisation(self, organisation: Organisation) -> None:
        ran_it = organisation.pk in self._ran
        if player := organisation.players.filter(user=self.user).first():
            renaming = rosters.anonymise_player(player, also_known_as=self.names, ran_it=ran_it)
            copies.rename_in_leftovers(renaming)
        else:
            renaming = rosters.renaming_in(organisation, self.names, self.renaming.new, ran_it=ran_it)
            copies.rename_in_writings(organisation, renaming, ran_it=ran_it)
        if ran_it:
            if organisation.name == self.user.username:  # as it is, unless its founder chose another
                organisation.name = f"Organisation {organisation.pk}"
                organisation.save(update_fields=["name"])
            rewrite(Organisation.objects.filter(pk=organisation.pk), renaming, "name")
            rewrite(organisation.events.all(), renaming, "name", "about")
            rewrite(organisation.seasons.all(), renaming, "name", "about")
            rewrite(Division.objects.filter(season__organisation=organisation), renaming, "name")
            proposals = Decision.objects.filter(case__event__organisation=organisation).values("question")
            rewrite(Question.objects.filter(pk__in=proposals), renaming, "text")

    def _in_the_library(self) -> None:
        """A card keeps its name, by which decks and records know it."""
        for format_ in self.user.formats.all():
            if (name := self.renaming(format_.name)) != format_.name:
                slug = f"{slugify(name)[:40].strip('-')}-{short_code()[:6]}"
                Tag.objects.filter(kind=Tag.Kind.FORMAT, value=format_.slug).update(value=slug)
                Format.objects.filter(pk=format_.pk).update(slug=slug)
        rewrite(self.user.formats.all(), self.renaming, "name", "about")
        rewrite(Correction.objects.filter(by=self.user), self.renaming, "note")

    def _in_rulings(self) -> None:
        """Those that they wrote, answered with, or that came of a case of an organisation they ran."""
        decisions = Decision.objects.filter(case__event__organisation__in=self._ran)
        changes = Change.objects.filter(by=self.user.username)
        theirs = Q(pk__in=changes.values("ruling")) | Q(pk__in=decisions.values("ruling"))
        theirs |= Q(pk__in=decisions.values("question__ruling"))
        rulings = list(Ruling.objects.filter(theirs).values_list("pk", flat=True))
        changes.update(by=self.renaming.new)
        for batch in batches(rulings, 500):
            rewrite(Change.objects.filter(ruling__in=batch), self.renaming, "differences", "note")
            for ruling in Ruling.objects.whole().filter(pk__in=batch):
                if (source := self.renaming(ruling.source)) != ruling.source:
                    store.credit_to(ruling, source)
        rewrite(Question.objects.filter(answered_by=self.user), self.renaming, "answer")

    def _in_own_log(self) -> None:
        """What they did to shared things stays in those things' logs, under the neutral name."""
        own = AuditEntry.objects.filter(user=self.user)
        own.exclude(subject_type__in=_labels(_LOGS_OF_PEOPLE + _LOGS_OF_THE_LIBRARY)).delete()
        log_of(self.user).delete()
        rewrite(own.filter(subject_type__in=_labels(_LOGS_OF_THE_LIBRARY)), self.renaming, "details")
        rewrite(own, lambda details: details | {"by": self.renaming.new}, "details")


def _labels(models: Iterable[type[Model]]) -> list[str]:
    return [model._meta.label_lower for model in models]


def _names_of_others(user: User) -> list[str]:
    return list(User.objects.exclude(pk=user.pk).values_list("username", flat=True))


def _organisations_of(user: User) -> QuerySet[Organisation]:
    """Those that know the name: as a player's, a staff member's, a claimant's or an invited partner's."""
    name = user.username
    named = Q(verb="set a role", details__username=name) | Q(
        verb="invited", details__what__startswith=f"{name} to "
    )
    logged = AuditEntry.objects.filter(Q(user=user) | named)

    def in_the_log(model: type[Model]) -> list[int]:
        ids = logged.filter(subject_type=model._meta.label_lower).values_list("subject_id", flat=True)
        return [int(each) for each in ids.order_by().distinct()]

    ways = (
        user.players.values("organisation"),
        Membership.objects.filter(user=user).values("organisation"),
        in_the_log(Organisation),
        Event.objects.filter(pk__in=in_the_log(Event)).values("organisation"),
        Season.objects.filter(pk__in=in_the_log(Season)).values("organisation"),
        Case.objects.filter(pk__in=in_the_log(Case)).values("event__organisation"),
        Tap.objects.filter(by=f"{name} (staff)").values("pad__match__round__event__organisation"),
    )
    return Organisation.objects.filter(reduce(or_, (Q(pk__in=way) for way in ways)))
