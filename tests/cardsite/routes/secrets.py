"""No routes, but what the other parts' routes may tell only to some."""

from foundation.accounts.models import ApiToken
from tests.cardsite.routes import JUDGES, OWNER, PLAYER, TABLE
from tournaments.disputes.models import Statement
from tournaments.events.models import Penalty, Seat
from tournaments.online.chat import say
from tournaments.online.models import Table

NEEDS = ("accounts", "site", "event_pages", "events_api", "online", "disputes")
CHANGES = READS = ()
SECRETS = {
    "guest_link": JUDGES | {"guest"},
    "api_invitation": JUDGES | PLAYER,
    "trio_invitation": JUDGES | PLAYER,
    "private_deck": PLAYER,
    "deck_log_code": JUDGES | PLAYER,
    "penalty_reason": JUDGES | PLAYER,
    "statement_text": JUDGES | TABLE,
    "chat_line": TABLE,
    "live_seed": set(),
    "token_digest": set(),
    "password_link": set(),
    "e_mail_address": PLAYER | OWNER,
}


def world(cast, known):
    Seat.objects.filter(pk=known["coded_seat"]).update(deck_log="SECRETLOG")
    Penalty.objects.filter(pk=known["api_penalty"]).update(reason="A secret reason")
    Statement.objects.filter(case__code=known["decided_case"]).update(text="<b>Eve's secret statement")
    say(table=Table.objects.get(code=known["tag_table"]), text="A secret line", by=cast.player)
    return {
        "deck_log_code": "SECRETLOG",
        "penalty_reason": "A secret reason",
        "statement_text": "secret statement",
        "chat_line": "A secret line",
        "live_seed": Table.objects.get(code=known["live_table"]).games.last().seed,
        "token_digest": ApiToken.objects.get(pk=known["token"]).digest,
        "e_mail_address": "old@example.org",
    }
