"""Over whole games, no page, poll or API call sends a card or a seed that its reader may not know.

Every single card gets a name of its own, so that any trace of it can be found in whatever is sent.
"""

import json
import re
from itertools import cycle

import msgspec
import pytest
from django.db import transaction
from msgspec import structs

from decks.cards.models import Card
from engine.bots.players import BOTS
from engine.core.decks import Deck
from engine.core.messages import Event
from engine.rulesets import RULE_SETS
from engine.vanguard.units import FIRST_VANGUARD
from tests.data import make_deck
from tests.engine.soak import probe_of
from tests.tournaments.online.sitting import challenge, fresh, lose, play, see, sensible, starter
from tests.tournaments.running import pair
from tournaments.events import entries
from tournaments.events.models import Event as Tournament
from tournaments.online import judging, matches, refereeing
from tournaments.online.models import OnlineGame
from tournaments.online.rebuilding import as_text, bare_record, rebuilt

# Moves between two looks, besides one at the first decision of each kind. Every look holds the whole log.
EVERY = 30
HIDDEN_PLACES = {"deck", "hand", "gauge"}
# The events that show a card although it may lie hidden both before and after the action.
SHOWINGS = {"drive-check", "damage-check", "reveal", "take", "cast", "to-hand"}


def marks_in(sent):
    text = sent if isinstance(sent, str) else as_text(sent)
    return set(re.findall(r"zq\d_\d+_\d+zq", text))


def marked(seat, deck):
    """Flags, buddies and Life Tokens keep their names: they lie open from the start."""
    roles = dict(deck.roles)
    first_vanguards = roles.pop(FIRST_VANGUARD, ())
    kept, cards, firsts = {key for keys in roles.values() for key in keys}, [], []
    for index, (card, count) in enumerate(deck.cards):
        names = [card.key if card.key in kept else f"zq{seat}_{index}_{copy}zq" for copy in range(count)]
        cards += [(structs.replace(card, key=name, name=name), 1) for name in names]
        firsts += names * (card.key in first_vanguards)
    if firsts:
        roles[FIRST_VANGUARD] = tuple(firsts)
    return Deck(deck.name, tuple(cards), tuple(roles.items()))


@transaction.atomic
def deal_again(table, decks=None):
    """From a seed that is the same in every run, and by default with marked starter decks."""
    table, starters = fresh(table), probe_of(table.rule_set).DECKS
    for chair in table.seated:
        chair.deck = as_text(decks[chair.number] if decks else marked(chair.number, starters[chair.number]))
        chair.save()
    table.current.moves.all().delete()
    table.games.update(setup="", seed="the-secret-seed")
    refereeing.begin(fresh(table))
    return fresh(table)


class Watch:
    """Keeps the true game beside the table, and tries what each reader is sent against it."""

    def __init__(self, table, people, onlookers, as_user):
        self.table, self.people = table, people
        self.page, self.api = table.get_absolute_url(), f"/api/v1/tables/{table.code}/"
        self.readers = [*enumerate(map(as_user, people)), *((None, as_user(each)) for each in onlookers)]
        self.rules, self.probe = table.rules, probe_of(table.rule_set)
        self.shown = set()  # to the whole table, by where the cards have really lain
        self.known = {seat: set() for seat, _ in self.readers}  # by the engine's views
        self.withheld = set()
        self.catch_up()

    def catch_up(self):
        """Of the latest game that has begun."""
        self.note(rebuilt(bare_record(self.table.games.begun().last())))

    def note(self, game):
        self.game = game
        self.places = {
            card.key: place[1] if isinstance(place, tuple) else place
            for card, place in self.probe.places(self.game.state)[0]
        }
        self.shown |= {key for key, place in self.places.items() if place not in HIDDEN_PLACES}
        self.shown |= {event.card for event in self.game.state.events if event.kind in SHOWINGS}

    def secrets_from(self, seat):
        """Worked out without the views: other people's cards that have never left a hand, deck or gauge."""
        has_partner = seat is not None and self.rules.name == "vanguard-tag"
        shared = {str(each) for each in (self.rules.seating.team_of(seat) if has_partner else [seat])}
        return {mark for mark in marks_in(list(self.places)) - self.shown if mark[2] not in shared}

    def check(self, seat, sent, where):
        game, found = self.game, marks_in(sent)
        asked = game.decision if game.decision and game.decision.seat == seat else None
        self.known[seat] |= marks_in([game.view(seat), asked and asked.options])
        self.known[seat] |= marks_in([each for each in game.state.events if is_open_to(seat, each)])
        secrets = self.secrets_from(seat)
        self.withheld |= secrets
        leaked = found & secrets | found - self.known[seat]
        assert not leaked, f"{where} gives cards away to seat {seat}: {sorted(leaked)}"
        for seed in self.seeds():
            assert seed not in sent, f"{where} gives a seed away to seat {seat}"
        return found

    def seeds(self):
        games = self.table.games.all()
        return [seed for game in games for seed in (game.seed, *(each["seed"] for each in game.rewinds))]

    def fetch(self, client):
        answers = {
            "The page": client.get(self.page),
            "A poll": client.get(self.page, headers={"X-Seen": "long ago"}),
            "The API": client.get(self.api),
        }
        assert {answer.status_code for answer in answers.values()} == {200}
        return {way: all_of(answer) for way, answer in answers.items()}

    def look(self, seat, client):
        """The cards that were sent, by each way."""
        return [self.check(seat, sent, way) for way, sent in self.fetch(client).items()]

    def let_everybody_look(self):
        self.catch_up()
        for reader in self.readers:
            self.look(*reader)

    def send(self, seat, sight, action, *, by_api):
        client, move = self.readers[seat][1], {"version": sight.version, "action": as_text(action)}
        if by_api:
            move["action"] = msgspec.to_builtins(action)
            answer = client.post(f"{self.api}moves/", move, format="json")
        else:
            answer = client.post(f"{self.page}move/", move, headers={"X-Seen": sight.pulse})
        assert fresh(self.table).version > sight.version, answer.text
        self.catch_up()
        self.check(seat, all_of(answer), "The answer to a move")

    def play_out(self):
        """Up to the last move. Nobody has checked the result, so every seed is still a secret."""
        met, readers, ways = set(), cycle(self.readers), cycle([False, True])
        while decision := self.game.decision:
            seat = decision.seat
            self.look(*(next(readers) if decision.prompt in met else self.readers[seat]))
            met.add(decision.prompt)
            sight = see(self.table, self.people[seat])
            self.send(seat, sight, sensible(sight), by_api=next(ways))
            if self.game.decision:
                self.hurry(through=met)

    @transaction.atomic
    def hurry(self, through):
        referee, bot = refereeing.Referee(fresh(self.table)), BOTS["standard"](self.rules, "")
        game = referee.live
        for _ in range(EVERY):
            if not game.decision or game.decision.prompt not in through:
                break
            referee.take(bot.choose(lambda: game.view(game.decision.seat), game.decision))
            self.note(game)
        referee.carry_on()
        self.note(game)


def is_open_to(seat, event):
    return not event.secret or (seat is not None and seat in (event.seat, event.witness))


def all_of(answer):
    return f"{answer.headers}\n{answer.cookies}\n{answer.text}"


@pytest.fixture
def watch(cast, as_user):
    """The site's owner plays, and so must be told no more than anybody else."""

    def begin(name, **terms):
        people = [cast.owner, cast.player, cast.editor, cast.opponent][: len(RULE_SETS[name].seating.seats)]
        return Watch(deal_again(challenge(*people, rule_set=name, **terms)), people, [None], as_user)

    return begin


@pytest.mark.parametrize("name", RULE_SETS)
def test_over_a_whole_game_each_reader_is_sent_only_what_they_may_know(watch, name):
    watch = watch(name)
    watch.let_everybody_look()
    watch.play_out()
    assert (watch.game.outcome.result, fresh(watch.table).stage) == ("win", "checking")
    for reader in watch.readers:
        assert all(watch.look(*reader)), "the marks do not show even where they should"
    assert {mark[2] for mark in watch.withheld} == {str(seat) for seat in watch.rules.seating.seats}


@pytest.mark.parametrize(("name", "is_shared"), [("vanguard-tag", True), ("vanguard-tag-closed", False)])
def test_a_partner_sees_the_hand_and_the_chat_only_in_open_mode(watch, name, is_shared):
    watch = watch(name)
    play(watch.table, watch.people, count=4)  # the first vanguards, and then the hands are drawn
    watch.catch_up()
    hand = {key for key, place in watch.places.items() if place == "hand" and key.startswith("zq0")}
    watch.readers[0][1].post(f"{watch.page}chat/", {"text": "I hold a sentinel"})
    assert len(hand) == 5
    for seat, client in watch.readers:
        may_see = seat == 0 or (seat == 1 and is_shared)
        assert [found & hand for found in watch.look(seat, client)] == [hand if may_see else set()] * 3
        for address in (watch.page, watch.api):
            assert ("I hold a sentinel" in client.get(address).text) == (may_see and is_shared)


def test_a_first_vanguard_is_unknown_until_all_stand_up(watch):
    watch = watch("vanguard")
    chooser = watch.game.decision.seat
    play(watch.table, watch.people, count=1)
    watch.catch_up()
    [chosen] = [key for key, place in watch.places.items() if place == "vanguard"]
    for seat, client in watch.readers:
        assert [chosen in found for found in watch.look(seat, client)] == [seat == chooser] * 3


@pytest.fixture
def staff_match(new_event, cast, as_user):
    """The organiser plays in her own event, and the judge and the site's owner look on."""
    event = new_event(played="online", best_of=3)
    people = [cast.organiser, cast.player]
    for number, each in enumerate(people):
        deck = make_deck(format=event.format, text=starter(event.format, number).text, by=each)
        entries.sign_up(event=event, deck=deck, by=each)
    match = pair(event).matches.get()
    table = [matches.sit_down(match=match, by=each) for each in people][-1]
    people.sort(key=lambda each: see(table, each).seat)
    return Watch(deal_again(table), people, [cast.judge, cast.owner, None], as_user)


def test_staff_learn_no_card_and_no_seed_while_a_match_goes_on(staff_match, cast):
    watch, table = staff_match, staff_match.table
    play(table, watch.people, count=30)
    judging.rewind(game=fresh(table).current, to=20, reason="A misclick", by=cast.judge)
    assert len(watch.seeds()) == 2
    watch.let_everybody_look()

    assert lose(table, cast.player).stage == "between"
    watch.let_everybody_look()
    replay = table.games.first().stored
    for _, client in watch.readers[:2]:
        for address in (replay.get_absolute_url(), table.match.get_absolute_url()):
            assert not {each for each in watch.seeds() if each in client.get(address).text}
        assert client.get(f"/api/v1/games/{replay.code}/record/").status_code == 403


def test_after_the_match_the_seed_follows_the_rule_for_deck_lists(staff_match, cast, as_user):
    watch = staff_match
    lose(watch.table, cast.player, whole_match=True)

    def is_told(user):
        [told] = {"the-secret-seed" in as_user(user).get(each).text for each in (watch.page, watch.api)}
        return told

    assert [is_told(each) for each in (cast.judge, cast.player, None)] == [True, False, False]
    Tournament.objects.update(lists_published=True)
    assert [is_told(each) for each in (cast.judge, cast.player, None)] == [True, True, True]


@pytest.mark.parametrize("name", ["vanguard", "buddyfight", "farmilliar"])
def test_the_card_library_gives_no_list_away(name, two, as_user):
    """Marked cards are not in the library, whose pages the board links. Starter cards are."""
    table = deal_again(challenge(*two, rule_set=name), probe_of(name).DECKS)
    game = rebuilt(bare_record(play(table, two, count=12).current))
    public = {*keys_in(game.view(None)), *(key for e in game.events(None) for key in (e.card, e.other))}
    page = as_user(None).get(table.get_absolute_url()).text
    linked = {card.key for card in Card.objects.all() if f'"{card.get_absolute_url()}"' in page}
    assert set() < linked <= public


def keys_in(view):
    return map(json.loads, re.findall(r'"key":("(?:[^"\\]|\\.)*")', as_text(view)))


def show_every_hand(monkeypatch):
    rules = type(RULE_SETS["vanguard"])
    monkeypatch.setattr(rules, "view", lambda self, state, seat: self.open_view(state))


def tell_every_draw(monkeypatch):
    monkeypatch.setattr(Event, "seen_by", lambda self, seat: self)


def show_the_seed_for_its_hash(monkeypatch):
    monkeypatch.setattr(OnlineGame, "commitment", property(lambda self: self.seed))


@pytest.mark.parametrize("fault", [show_every_hand, tell_every_draw, show_the_seed_for_its_hash])
def test_a_leak_would_be_caught_whichever_way_it_went(watch, monkeypatch, fault):
    watch = watch("vanguard")
    play(watch.table, watch.people, count=2)
    watch.let_everybody_look()
    fault(monkeypatch)
    for seat, client in watch.readers[1:]:
        for way, sent in watch.fetch(client).items():
            with pytest.raises(AssertionError, match=r"gives (cards|a seed) away"):
                watch.check(seat, sent, way)
