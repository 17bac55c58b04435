"""The world takes seconds to build, so each test asks much of it."""

import io
import json
import re
from zipfile import ZipFile

from django.apps import apps
from django.db import connection

from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.cards.models import Card
from decks.formats.models import Format
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from foundation.accounts.models import User
from foundation.jobs.models import Job
from tests.data import TD01, TD02, without_tokens
from tests.privacy.lives import ADDRESS, MARKS, NAME, PASSWORD, columns_that_match
from tests.tournaments.online.sitting import fresh, work
from tournaments.disputes.models import Case
from tournaments.events.models import Entry, Event, Organisation, Seat, Team
from tournaments.events.standings import placings_of
from tournaments.lab.models import Study
from tournaments.leagues.ladders import ladders_of
from tournaments.leagues.models import Season
from tournaments.leagues.tables import tables_of
from tournaments.online.models import OnlineGame, Table
from tournaments.play.models import PlayedGame

GOES, STAYS = "goes", "stays, without them"
# Every relation to a user: the file that exports it, or None and why, and what deletion does to its rows.
RELATIONS = {
    "account.EmailAddress.user": (None, GOES),  # allauth's, which the site does not use
    "accounts.ApiToken.user": ("tokens.json", GOES),
    "accounts.EmailLink.user": ("new-address.json", GOES),
    "accounts.PasswordLink.issued_by": (None, GOES),  # the log tells of it
    "accounts.PasswordLink.user": (None, GOES),
    "accounts.SignInLink.user": (None, GOES),  # a secret and nothing else
    "accounts.User_groups.user": (None, GOES),  # Django's, which the site does not use
    "accounts.User_user_permissions.user": (None, GOES),
    "audit.AuditEntry.user": ("activity.json", STAYS),
    "builder.Deck.owner": ("decks.json", GOES),
    "cards.Correction.by": ("corrections.json", STAYS),
    "cards.Misreading.by": ("misreadings.json", GOES),
    "cards.Printing.author": ("cards.json", STAYS),
    "disputes.Decision.judge": ("activity.json", STAYS),
    "events.DeckCheck.judge": ("activity.json", STAYS),
    "events.Invitation.user": ("invitations.json", GOES),
    "events.Membership.user": ("roles.json", GOES),
    "events.Organisation.founder": ("organisations.json", STAYS),
    "events.Penalty.judge": ("activity.json", STAYS),
    "events.Player.user": ("rosters.json", STAYS),
    "formats.Format.owner": ("formats.json", STAYS),
    "jobs.Job.requested_by": ("jobs.json", STAYS),
    "lab.Study.user": ("studies.json", GOES),
    "leagues.Claim.user": ("claims.json", GOES),
    "online.Chair.user": ("tables.json", STAYS),
    "play.GamePlayer.user": ("games.json", STAYS),
    "play.Upload.user": ("games.json", GOES),
    "rulings.Question.answered_by": ("answers.json", STAYS),
    "rulings.Question.asked_by": ("questions.json", GOES),
    "scorepads.Pad.user": ("score-pads.json", GOES),
}


NOT_VISITED = (
    "builder.Deck",
    "cards.Card",
    "cards.CardSet",
    "disputes.Evidence",
    "events.Round",
    "jobs.Job",
    "lab.Study",
)


def relations():
    return {
        f"{model._meta.label}.{field.name}": field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model is User
    }


def test_every_relation_to_a_user_is_accounted_for():
    """Export a new one in `sections`, see to it in `belongings` or `traces`, and use it in `lives`."""
    assert relations().keys() == RELATIONS.keys()


def figures():
    events = Event.objects.exclude(state="open")
    seasons = Season.objects.all()
    return {
        "events": {e.pk: [(r.entry.pk, r.rank, r.standing) for r in placings_of(e)] for e in events},
        "tables": {
            s.pk: [(x.contender.pk, x.rank, x.points, x.record) for t in tables_of(s) for x in t.lines]
            for s in seasons
        },
        "ratings": [
            (rung.contender.pk, rung.rank, rung.rating)
            for organisation in Organisation.objects.order_by("pk")
            for ladder in ladders_of(organisation, teams=False)
            for rung in ladder.rungs
        ],
    }


def addresses():
    found = [
        "/",
        "/people/",
        "/decks/",
        "/formats/",
        "/rulings/",
        "/events/",
        "/leagues/",
        "/cases/",
        "/play/",
    ]
    for model in apps.get_models():
        if hasattr(model, "get_absolute_url") and model._meta.label not in NOT_VISITED:
            rows = model.objects.filter(is_shipped=False) if hasattr(model, "is_shipped") else model.objects
            found += [row.get_absolute_url() for row in rows.all()]
    for event in Event.objects.all():
        found += [f"{event.get_absolute_url()}{tab}/" for tab in ("log", "standings", "players")]
        found.append(f"/api/v1/events/{event.code}/log/")
    found += [f"{season.get_absolute_url()}log/" for season in Season.objects.all()]
    return dict.fromkeys(found)


def test_deletion_leaves_no_name_and_moves_no_result(life, as_user):
    cast, before, named_in = life.cast, figures(), columns_that_match()
    assert {"django_session.session_data", "play_playedgame.document", "audit_auditentry.details"} < named_in
    held = {
        name: list(field.model.objects.filter(**{field.name: life.user}).values_list("pk", flat=True))
        for name, field in relations().items()
    }
    assert [name for name, (file, _) in RELATIONS.items() if file and not held[name]] == []

    done = life.browser.post("/account/delete/", {"confirmation": PASSWORD}, follow=True)

    assert "The account has been deleted." in done.text
    assert columns_that_match() == set()
    connection.check_constraints()
    assert figures() == before
    for name, field in relations().items():
        assert field.model.objects.filter(pk__in=held[name]).exists() == (RELATIONS[name][1] == STAYS), name
    work()
    assert columns_that_match() == set()
    owner = as_user(cast.owner)
    pages = {address: owner.get(address) for address in addresses()}
    pages |= {each.code: as_user(each.user).get(each.get_absolute_url()) for each in Study.objects.all()}
    pages |= {job.pk: owner.get(job.get_absolute_url()) for job in Job.objects.visible_to(cast.owner)}
    assert [address for address, page in pages.items() if page.status_code != 200] == []
    assert [address for address, page in pages.items() if MARKS.search(without_tokens(page))] == []
    assert sum(bool(re.search(r"Deleted (player|user) \d", page.text)) for page in pages.values()) > 50
    for game in PlayedGame.objects.all():
        assert replay(RULE_SETS[game.record.rules], game.record).first_illegal is None
    assert (
        as_user(None).get("/api/v1/people/me/", HTTP_AUTHORIZATION=f"Bearer {life.token}").status_code == 401
    )
    _assert_nothing_waits_for_them(life, owner)
    _assert_others_keep_what_they_use(life, as_user)


def _assert_nothing_waits_for_them(life, owner):
    alias = f"Deleted player {life.player.pk}"
    assert not life.open_event.entries.exists()
    assert Entry.objects.get(event=life.online_match.event, name=alias).status == "dropped"
    assert life.tag_event.entries.get(name=f"Bo & {alias}").status == "dropped"
    assert Team.objects.filter(name=f"Bo & {alias}").exists()
    life.online_match.refresh_from_db()
    assert (life.online_match.winner.name, life.online_match.source) == ("opponent", "refereed")
    assert (fresh(life.live).state, fresh(life.live).winning_side) == ("over", 1)
    assert [chair.name for chair in fresh(life.waiting).seated] == ["opponent", "", "", ""]
    assert not Table.objects.filter(pk=life.against_a_bot.pk).exists()
    assert Case.objects.get(pk=life.open_case.pk).is_open
    assert Job.objects.get(pk=life.own_job.pk).state == "cancelled"
    organisation = Organisation.objects.get(events=life.own_event)
    assert list(organisation.memberships.values_list("user__username", "role")) == [("judge", "owner")]
    log = owner.get(f"/api/v1/events/{life.own_event.code}/log/").json()["results"]
    assert (log[-1]["verb"], log[-1]["user"]) == ("created", f"Deleted user {life.user.pk}")


def _assert_others_keep_what_they_use(life, as_user):
    assert Deck.objects.get(pk=life.copy.pk).contents().lines == read_deck(TD02, life.classic).lines
    registered = Seat.objects.get(pk=life.seat.pk).revision
    assert registered.contents(life.classic).lines == read_deck(TD01, life.classic).lines
    assert list(Format.objects.filter(is_shipped=False)) == [life.used_format]
    assert list(Card.objects.filter(pk__in=[life.used_card.pk, life.unused_card.pk])) == [life.used_card]
    opponent = as_user(life.cast.opponent)
    for each in (life.ruling, life.study, life.case, life.over):
        assert opponent.get(each.get_absolute_url()).status_code == 200
    assert "no rematch" in opponent.post(f"/api/v1/tables/{life.over.code}/rematch/").json()["detail"]


def test_an_export_holds_all_that_is_theirs_and_no_secret(life):
    response = life.browser.get("/account/export/")
    archive = ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    files = {name: archive.read(name) for name in archive.namelist()}
    data = {name: json.loads(content) for name, content in files.items() if name.endswith(".json")}

    assert len(files) == len(archive.namelist())
    assert [name for name in files if not re.fullmatch(r"([a-z0-9-]+/)*[\w-]+\.[a-z]+", name, re.ASCII)] == []
    assert [file for file, _ in RELATIONS.values() if file and not data[file]] == []
    assert [name for name in data if "/" not in name and name not in files["README.txt"].decode()] == []
    assert (data["account.json"]["username"], data["account.json"]["email"]) == (NAME, ADDRESS)
    assert [line["text"] for line in data["chat.json"]] == ["Guard this one"]
    assert [each["reason"] for each in data["penalties.json"]] == [f"{NAME.upper()} was late"]

    spring = next(each for each in data["leagues.json"] if each["season"] == "Spring")
    assert (spring["wins"], spring["losses"], spring["draws"]) == (3, 0, 4)
    folder = f"decks/zebulons-knights-{life.deck.code}"
    for number, text in ((1, TD02), (2, TD01)):
        exported = read_deck(files[f"{folder}/{number}.txt"].decode(), life.classic)
        assert set(map(str, exported.lines)) == set(map(str, read_deck(text, life.classic).lines))
    assert [name[-4:] for name in files if name.startswith("evidence/")] == [".jpg"]

    own_record = PlayedGame.objects.get(challenge=life.over.code)
    assert files[f"games/{own_record.code}.json"].decode() == own_record.document
    assert f"games/{life.simulated.code}.json" not in files  # the opponent's list is not published
    assert NAME in files[f"games/{life.simulated.code}.txt"].decode()
    upload = PlayedGame.objects.get(
        upload__user=life.user
    )  # a copy of that one, which they brought themselves
    everything = b"".join(content for name, content in files.items() if upload.code not in name).decode(
        "latin-1"
    )
    secrets = [
        *(life.user.password, life.token, life.user.api_tokens.get().digest, life.simulated.record.seed),
        *OnlineGame.objects.filter(table__in=[life.live, life.event_table]).values_list("seed", flat=True),
        *Event.objects.values_list("seed", flat=True),
        *Seat.objects.values_list("link", flat=True),
        *Entry.objects.values_list("invitation", flat=True),
        *("The judge's aside", "The opponent's aside", "Eve's own secret", "As you say"),
    ]
    assert [secret for secret in secrets if secret in everything] == []
