"""Somebody who has used every part of the site, and a way to look for them in all of it."""

import json
import re
from datetime import date, timedelta
from types import SimpleNamespace

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client
from django.utils import timezone

from decks.builder.reading import read_deck
from decks.builder.services import copy_deck, rewrite_deck
from decks.cards.automation import misreadings
from decks.cards.editing import add_card
from decks.cards.models import Card
from decks.formats import services as formats
from decks.formats.models import Format
from decks.games.registry import GAMES
from decks.rulings import questions
from foundation.accounts.actors import SYSTEM
from foundation.accounts.models import EmailLink, PasswordLink, User
from foundation.accounts.services import create_token, set_judge, set_steward
from foundation.files.text import Source
from foundation.jobs import runner
from tests.data import TD01, TD02, make_deck
from tests.tournaments.disputes.cases import LAST_ATTACK, answered, open_on, photo, position
from tests.tournaments.lab.studying import started
from tests.tournaments.leagues.seasons import count
from tests.tournaments.online.sitting import challenge, format_of, lose, starter
from tests.tournaments.running import pair
from tests.tournaments.simulations.bots import work
from tournaments.disputes import asking, deciding, publishing, statements
from tournaments.events import deck_lists, entries, judging, organisations, penalties, roster, services, teams
from tournaments.events.entrants import pasted
from tournaments.events.models import Seat
from tournaments.leagues import adjustments, claims, divisions, fixtures, merging, seasons
from tournaments.online import challenges
from tournaments.online.chat import say
from tournaments.online.matches import sit_down
from tournaments.play.uploads import upload_record
from tournaments.scorepads import services as pads
from tournaments.scorepads.models import Tap
from tournaments.simulations.services import simulate_match

# With a letter that JSON escapes. Each of their names and addresses has one of the marks.
NAME, PASSWORD, ADDRESS = "Zébulon", "a long passphrase", "quillfeather@example.org"
MARKS = re.compile("bulon|quillfeather", re.IGNORECASE)
DAY = date(2026, 1, 2)


def live(cast):
    """`cast.organiser` runs a shop, and they run an organisation of their own."""
    user = User.objects.create_user(NAME, ADDRESS, PASSWORD)
    life = SimpleNamespace(user=user, cast=cast, classic=Format.objects.named("vanguard-classic"))
    for chapter in (_account, _library, _at_a_table, _online, _in_teams, _in_leagues, _as_staff, _in_the_lab):
        chapter(life)
    return life


def _account(life):
    life.browser = Client()
    life.browser.post("/sign-in/", {"login": NAME, "password": "a slip"})
    assert life.browser.post("/sign-in/", {"login": NAME, "password": PASSWORD}).status_code == 302
    _, life.token = create_token(name=f"{NAME}'s script", by=life.user)
    EmailLink(user=life.user, email=f"new.{ADDRESS}").issue()
    set_steward(user=life.user, is_steward=True, by=life.cast.owner)
    PasswordLink(user=life.user, issued_by=life.cast.owner).issue()
    PasswordLink(user=life.cast.player, issued_by=life.user).issue()
    set_judge(user=life.user, is_judge=True, by=life.cast.owner)


def _library(life):
    user, other, classic = life.user, life.cast.opponent, life.classic
    life.deck = make_deck(name="../First", format=classic, text=TD02, visibility="public", by=user)
    life.copy = copy_deck(deck=life.deck, by=other)
    knights, notes = read_deck(TD01, classic), f"Write to {ADDRESS}"
    rewrite_deck(deck=life.deck, name=f"{NAME}'s knights", contents=knights, notes=notes, revision=1, by=user)
    life.dragons = make_deck(name="Dragons", format=classic, text=TD02, by=other)
    like = {"like": classic, "about": f"By {NAME}", "rules": classic.rules, "keeps_lists": True, "by": user}
    life.unused_format = formats.create_format(name=f"{NAME} draft", **like)
    life.used_format = formats.create_format(name=f"{NAME} cube", **like)
    make_deck(format=life.used_format, text=TD01, by=other)
    game = GAMES["farmilliar"]
    life.unused_card = add_card(game=game, cells={"name": f"{NAME} Imp", "type": "Spell"}, by=user)
    life.used_card = add_card(game=game, cells={"name": "Bog Imp", "type": "Spell"}, by=user)
    make_deck(format=format_of("farmilliar"), text="1 Bog Imp", by=other)
    misreadings.report(card=Card.objects.get(slug="wingal"), text=f"Wrong, says {NAME}", by=user)
    questions.ask(game=classic.of_game, text=f"{NAME} asks: well?", by=user)
    asked = questions.ask(game=classic.of_game, text="May it boost?", by=other)
    questions.answer(question=asked, answer=f"Yes. {NAME}", by=user)


def _event(life, by=None, name="Cup", **chosen):
    chosen = {"format": life.classic, "date": DAY} | chosen
    return services.create_event(name=name, by=by or life.cast.organiser, **chosen)


def _match(life, **chosen):
    event = _event(life, **chosen)
    seat = entries.sign_up(event=event, deck=life.deck, by=life.user)
    entries.sign_up(event=event, deck=life.dragons, by=life.cast.opponent)
    return pair(event, by=SYSTEM).matches.get(), seat


def _tap(match, by):
    tap = Tap(key=f"by-{by.pk}", kind="count", game=1, seat=0, was=0, now=1, at=timezone.now())
    pads.record_taps(pad=pads.open_pad(match=match, by=by), taps=[tap], by=by)


def _at_a_table(life):
    user, other, staff = life.user, life.cast.opponent, life.cast.organiser
    match, life.seat = _match(life)
    life.shop = match.event.organisation
    _tap(match, user)
    judging.check_deck(seat=life.seat, other=f"{NAME} has marked sleeves", by=staff)
    penalties.give_penalty(seat=life.seat, kind="warning", reason=f"{NAME.upper()} was late", by=staff)
    simulate_match(match=match, confirmed=True, by=staff)
    work()
    judging.call_judge(match=match, note=f"{NAME} drew twice", by=other)
    life.simulated = match.games.get()
    record = Source(f"{NAME}.json", life.simulated.document.encode())
    upload_record(source=record, by=user)
    case = life.case = open_on(match, user, text=f"I, {NAME}, won.", files=[Source(f"{NAME}.jpg", photo())])
    note = Source(f"about_{NAME}.txt", f"{NAME} did it".encode())
    statements.add_statement(case=case, text=f"{NAME} did not.", files=[note, record], by=other)
    statements.add_statement(case=case, text="The opponent's aside", is_private=True, by=other)
    statements.add_statement(case=case, text="The judge's aside", is_private=True, by=staff)
    answered(asking.ask_to_resolve(case=case, position=position(LAST_ATTACK), by=staff))
    answered(asking.ask_to_estimate(case=case, position=position(LAST_ATTACK), games=100, by=staff))
    deciding.give_result(case=case, wins={life.seat.entry_id: 1}, reason=f"{NAME} is right", by=staff)
    services.finish_event(event=match.event, by=staff)
    life.finished = match.event
    pads.start_pad(game="vanguard", names=[NAME, "Bo"], minutes=30, by=user)
    life.open_event, cancelled = _event(life), _event(life)
    for event in (life.open_event, cancelled):
        entries.sign_up(event=event, by=user)
    services.delete_event(event=cancelled, by=staff)


def _online(life):
    user, other = life.user, life.cast.opponent
    life.online_match, _ = _match(life, played="online")
    for each in (user, other):
        life.event_table = sit_down(match=life.online_match, by=each)
    life.over = challenges.open_table(format=life.classic, deck=life.deck, by=user).table
    challenges.join_table(table=life.over, deck=life.dragons, by=other)
    lose(life.over, other)
    life.against_a_bot = challenge(user, bots=1)
    lose(life.against_a_bot, user)
    life.waiting = challenge(other, user, rule_set="vanguard-tag")
    life.live = challenge(user, other, rule_set="vanguard-tag", bots=2)
    say(table=life.live, text="Guard this one", by=user)
    say(table=life.live, text=f"As you say, {NAME}", by=other)
    life.open_case = open_on(life.online_match, other, text=f"{NAME} is slow")


def _in_teams(life):
    staff, tag = life.cast.organiser, format_of("vanguard-tag")
    life.tag_event = _event(life, format=tag, teams="tag")
    pairs = pasted(f"{NAME} & Bo\nCy & Di", teams=True)
    entries.add_entrants(event=life.tag_event, entrants=pairs, by=staff)
    pair(life.tag_event, by=SYSTEM)
    elsewhere = _event(life, by=life.cast.outsider, format=tag, teams="tag")
    seat = entries.sign_up(event=elsewhere, team="Rooks", by=life.cast.player)
    teams.invite(entry=seat.entry, username=NAME, by=life.cast.player)


def _in_leagues(life):
    staff, shop = life.cast.organiser, life.shop
    like = {"format": life.classic, "organisation": shop, "by": staff}
    life.season = seasons.create_season(name="Spring", **like)
    # Ann and they have the same results, and so the same rating.
    count(life.season, *[f"{NAME}>Bo Ann>Cy, {NAME}=Ann Bo=Cy"] * 3, "Z_Bulonn=Di")
    own = life.player = life.user.players.get(organisation=shop)
    merging.merge(duplicate=shop.players.get(name="Z Bulonn"), into=own, by=staff)
    for name in ("Mr Quillfeather", NAME):
        roster.edit_player(player=own, name=name, club="Quillfeather Hall", by=staff)
    adjustments.adjust(season=life.season, name=NAME, points=2, reason=f"{NAME} swept up", by=staff)
    life.league = seasons.create_season(name="Autumn", kind="fixtures", **like)
    entrants = pasted(f"{NAME}\nAnn\nBo", teams=False)
    divisions.place(division=life.league.divisions.get(), entrants=entrants, by=staff)
    fixtures.pair_fixtures(season=life.league, first_due=timezone.now() + timedelta(days=1), by=staff)
    [stranger] = entries.add_players(event=_event(life, by=life.cast.outsider), names=["Kim"], by=SYSTEM)
    claims.claim_player(player=stranger.seats.get().player, note=f"I am {NAME}", by=life.user)


def _as_staff(life):
    user, cast = life.user, life.cast
    event = life.own_event = _event(life, by=user, name=f"{NAME}'s cup", about=f"Write to {ADDRESS}")
    organisations.set_role(organisation=event.organisation, username="judge", role="judge", by=user)
    entries.add_players(event=event, names=["Eve"], by=user)
    entries.sign_up(event=event, deck=starter(life.classic), by=cast.player)
    seat = Seat.objects.get(entry__event=event, player__name="Eve")
    deck_lists.register_deck(seat=seat, deck=life.deck, by=user)
    match = pair(event, by=user).matches.get()
    _tap(match, user)
    judging.check_deck(seat=seat, by=user)
    penalties.give_penalty(seat=seat, kind="caution", reason="Eve's own secret", by=user)
    life.own_job = simulate_match(match=match, confirmed=True, by=user).job
    case = open_on(match, user)
    deciding.let_stand(case=case, reason="Nothing wrong", by=user)
    life.ruling = publishing.publish_decision(case=case, question="May it?", answer="Yes.", by=user).ruling


def _in_the_lab(life):
    life.study = started(life.dragons, life.cast.opponent, against=life.deck.code)
    shop_deck = make_deck(format=life.classic, text=TD02, by=life.cast.organiser)
    life.field_study = started(shop_deck, life.cast.organiser, against=life.finished.code, games=1)
    for study in (
        life.study,
        life.field_study,
        started(life.deck, life.user, against=life.deck.code, games=1),
    ):
        runner.run(study.job_id)
    started(life.deck, life.user, against=life.deck.code)


def columns_that_match(pattern=MARKS):
    """Of every table that the database has, whether or not a model describes it."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [f"{table}.{each[0]}" for each in cursor.description]
            for row in cursor.fetchall():
                found |= {c for c, value in zip(columns, row, strict=True) if pattern.search(_read(c, value))}
    return found


def _read(column, value):
    if column == "django_session.session_data":
        return json.dumps(SessionStore().decode(value))
    return bytes(value).decode("latin-1") if isinstance(value, bytes | memoryview) else str(value)
