"""The lobby, online tables, and an event's way to them."""

import msgspec

from decks.builder.starters import starters_of
from foundation.jobs import runner
from tests.cardsite.routes import EVERYONE, JUDGES, OWNER, PLAYER, TABLE, USERS, gets
from tests.tournaments.online.sitting import challenge, format_of, fresh, give_decks, next_move, see
from tournaments.events import entries, rounds, services
from tournaments.online import judging, matches, moves
from tournaments.online.chat import say

NEEDS = ("site",)
DECK = {"deck": "{online_deck}"}
TERMS = DECK | {"name": "<b>Eve", "bot_1": "standard", "deck_1": "", "best_of": 3, "clock": "minutes 10"}
CHALLENGE = DECK | {"format": "{online_slug}", "others": [{"bot": "random"}], "best_of": 3, "minutes": 10}
BOT, TIME = {"number": 3, "bot": "standard"}, {"number": 0, "minutes": 5}
CONCESSION = {"game": 1, "whole_match": True}

CHANGES = [
    ("POST /play/new/{online_slug}/", EVERYONE, TERMS),
    ("POST /play/new/{online_slug}/bots/", EVERYONE, DECK),
    ("POST /play/{tag_table}/", EVERYONE - TABLE, DECK | {"name": "<b>Eve", "side": 1}),
    ("POST /play/{tag_table}/bot/", PLAYER, BOT),
    ("POST /play/{tag_table}/leave/", TABLE, {}),
    ("POST /play/{tag_table}/chat/", TABLE, {"text": "Hello"}),
    ("POST /matches/{online_match}/play/", TABLE, {}),
    ("POST /play/{waiting_table}/ready/", TABLE, {}),
    (
        "POST /play/{live_table}/move/",
        PLAYER,
        {"version": "{live_version}", "action": "{live_action_as_text}"},
    ),
    ("POST /play/{live_table}/passing/", TABLE, {"is_on": "yes"}),
    ("POST /play/{live_table}/concede/", TABLE, CONCESSION),
    ("POST /play/{live_table}/pause/", JUDGES, {}),
    ("POST /play/{live_table}/time/", JUDGES, TIME),
    ("POST /play/{paused_table}/resume/", OWNER, {}),
    ("POST /play/{finished_table}/rematch/", TABLE, {}),
    ("POST /api/v1/tables/", USERS, CHALLENGE),
    ("POST /api/v1/tables/{tag_table}/join/", USERS - TABLE, DECK | {"number": 3}),
    ("POST /api/v1/tables/{tag_table}/bots/", PLAYER, BOT | DECK),
    ("POST /api/v1/tables/{tag_table}/leave/", TABLE, {}),
    ("POST /api/v1/tables/{tag_table}/chat/", TABLE, {"text": "Hello"}),
    ("POST /api/v1/matches/{online_match}/tables/", TABLE, {}),
    ("POST /api/v1/tables/{waiting_table}/ready/", TABLE, {}),
    (
        "POST /api/v1/tables/{live_table}/moves/",
        PLAYER,
        {"version": "{live_version}", "action": "{live_action}"},
    ),
    ("PUT /api/v1/tables/{live_table}/passing/", TABLE, {}),
    ("DELETE /api/v1/tables/{live_table}/passing/", TABLE, {}),
    ("POST /api/v1/tables/{live_table}/concession/", TABLE, CONCESSION),
    ("PUT /api/v1/tables/{live_table}/pause/", JUDGES, {}),
    ("POST /api/v1/tables/{live_table}/time/", JUDGES, TIME),
    ("DELETE /api/v1/tables/{paused_table}/pause/", OWNER, {}),
    ("POST /api/v1/tables/{finished_table}/rematch/", TABLE, {}),
]
READS = gets(
    EVERYONE,
    """
    /play/ /play/new/{online_slug}/ /play/{tag_table}/ /play/{waiting_table}/ /play/{live_table}/
    /play/{finished_table}/ /matches/{online_match}/ /api/v1/tables/ /api/v1/tables/{live_table}/
    /api/v1/matches/{online_match}/tables/
    """,
)


def world(cast, known):
    two, format_, by = [cast.player, cast.opponent], format_of("vanguard"), cast.organiser

    def table_for(*people):
        date = known["match_object"].event.date
        event = services.create_event(name="<b>Cup", format=format_, date=date, played="online", by=by)
        for user in two:
            entries.sign_up(event=event, by=user)
        give_decks(event)
        match = rounds.pair_next_round(event=event, by=by).matches.get()
        return fresh([matches.sit_down(match=match, by=user) for user in people][-1])

    waiting, live = table_for(cast.opponent), table_for(*two)
    while not see(live, cast.player).decision:
        next_move(live, [cast.opponent] * 2)()
    asked = see(live, cast.player)
    tag, paused, finished = challenge(*two, rule_set="vanguard-tag"), challenge(*two), challenge(*two)
    say(table=tag, text="<b>Eve", by=cast.player)
    judging.pause(table=paused, by=cast.owner)
    moves.concede(table=finished, game=1, by=cast.player)
    runner.run(finished.job_id)
    action = msgspec.json.encode(asked.decision.options[0]).decode()
    return {
        "online_slug": format_.slug,
        "online_deck": next(iter(starters_of(format_.of_game))),
        "online_match": waiting.match_id,
        "waiting_table": waiting.code,
        "live_table": live.code,
        "live_version": asked.version,
        "live_action": msgspec.json.decode(action),
        "live_action_as_text": action,
        "tag_table": tag.code,
        "paused_table": paused.code,
        "finished_table": finished.code,
    }
