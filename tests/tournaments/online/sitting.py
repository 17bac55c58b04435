"""Playing online in few words. Jobs are run here and now, in place of a worker."""

from functools import partial

from decks.formats.models import Format
from engine.bots.players import BOTS
from engine.core.messages import PASS
from foundation.accounts.actors import SYSTEM
from foundation.jobs import runner
from foundation.jobs.models import Job
from foundation.jobs.queues import LIVE
from tests.tournaments.running import guest, pair
from tournaments.events.deck_lists import register_deck
from tournaments.events.models import Seat
from tournaments.online import challenges, matches, moves
from tournaments.online.models import Table
from tournaments.online.sights import sight_of
from tournaments.play.contests import contests_of


def format_of(rule_set):
    name = rule_set.removesuffix("-closed")
    return next(each for each in Format.objects.all() if each.rule_set == name)


def starter(format_, number=0):
    starters = format_.of_game.starter_decks
    return starters[number % len(starters)]


def challenge(*people, rule_set="vanguard", bots=0, **terms):
    """The people have the first seats, and bots the next. Seat n plays starter deck n."""
    format_, (opener, *joiners) = format_of(rule_set), people
    others = [challenges.Other() for _ in joiners]
    others += [challenges.Other("standard", starter(format_, len(people) + n)) for n in range(bots)]
    hands = "closed" if rule_set.endswith("-closed") else "open"
    table = challenges.open_table(
        format=format_, deck=starter(format_), others=others, hands=hands, by=opener, **terms
    ).table
    for number, joiner in enumerate(joiners, 1):
        challenges.join_table(table=table, deck=starter(format_, number), by=joiner)
    return fresh(table)


def give_decks(event):
    for number, seat in enumerate(Seat.objects.filter(entry__event=event)):
        register_deck(seat=seat, deck=starter(event.format, number), by=event.organisation.staff.first())


def online_round(new_event, names="AB", **settings):
    event = new_event(names, played="online", **settings)
    give_decks(event)
    return pair(event, by=SYSTEM)


def players_of(match, board=0):
    """Their browsers, by the engine's seat."""
    return [guest(seat) for each in contests_of(match) if each.number == board for seat in each.seats]


def sit(match, board=0):
    people = players_of(match, board)
    return [fresh(matches.sit_down(match=match, by=each)) for each in people][-1], people


def fresh(table):
    return Table.objects.visible_to(SYSTEM).get(pk=table.pk)


def see(table, by):
    return sight_of(fresh(table), by)


def work():
    while job := Job.objects.waiting_on(LIVE).first():
        runner.run(job.pk)


def sensible(sight):
    if sight.is_lone:
        return sight.decision.options[0]
    return BOTS["standard"](sight.rules, "").choose(lambda: sight.view, sight.decision)


def idle(sight):
    return next((each for each in sight.decision.options if each.do == PASS), sight.decision.options[0])


def next_move(table, people, choose=sensible):
    """Chosen, and ready to be sent any number of times."""
    by = people[fresh(table).asked]
    sight = see(table, by)
    move = partial(moves.make_move, version=sight.version, action=choose(sight), by=by)
    return lambda **more: move(table=fresh(table), **more)


def play(table, people, count=5000, choose=sensible):
    """So many moves by people, or until the game has ended and been checked."""
    work()
    for _ in range(count):
        if fresh(table).stage != "playing":
            break
        next_move(table, people, choose)()
        work()
    return fresh(table)


def lose(table, by, **more):
    moves.concede(table=fresh(table), game=fresh(table).playing, by=by, **more)
    work()
    return fresh(table)


def carry_on(table, people):
    for each in people:
        moves.get_ready(table=fresh(table), by=each)
    return fresh(table)
