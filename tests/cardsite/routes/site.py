"""Accounts, jobs, cards, formats, decks and simulations."""

from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile

from decks.builder import edits
from decks.cards.automation import misreadings, switching
from decks.cards.editing import add_card
from decks.cards.models import Card
from decks.cards.tasks import request_import
from decks.formats import services as formats
from decks.formats.restricting import save_list
from decks.games.registry import GAMES
from foundation.jobs import runner
from tests.cardsite.routes import EDITORS, EVERYONE, JUDGES, ORGANISERS, OWNER, PLAYER, USERS, gets
from tests.data import ODDITY, TD01, card_file, import_csv, make_deck
from tournaments.events import entries, rounds, services
from tournaments.simulations.services import simulate_match

DECK = {"name": "Deck", "format": "vanguard-classic", "visibility": "private", "text": TD01, "revision": 4}
LINE = {"card": "TD01/016EN", "zone": "main", "revision": 4}
EDITS = {
    "change": LINE | {"change": 1},
    "count": LINE | {"count": 1},
    "move": LINE | {"to": "first-vanguard"},
    "resolve": LINE | {"to": "Wingal"},
    "provisional": {"name": "<b>Card", "zone": "main", "count": 1},
    "undo": {"revision": 4},
    "redo": {"revision": 4},
    "restore": {"revision": 4, "number": 1},
    "share": {"visibility": "unlisted"},
}
CARD = {"name": "New", "number": "BT90/001EN", "type": "Normal Unit", "text": "-"}
FORMAT = {"name": "Mine", "copies": 2, "zone-main-least": 30, "sets": "TD01", "eras": "classic"}
LIST = {"starts": "2026-02-01", "text": "Banned: Wingal"}


# In `open`, `player` has entered. In `running`, they have an undecided `match` with `opponent`, which `job`
# is to simulate. In `played`, the engine has decided theirs. In `late`, their clock has run out.
CHANGES = [
    ("POST /samples/remove/", OWNER, {}),
    ("POST /jobs/{job}/cancel/", ORGANISERS, {}),
    ("POST /cards/import/", EDITORS, {"game": "vanguard", "uploads": "{file}"}),
    ("POST /cards/import/public-lists/", EDITORS, {}),
    ("POST /cards/import/{preview}/confirm/", EDITORS, {}),
    ("POST /cards/import/{preview}/columns/", EDITORS, {"0-0": "name"}),
    ("POST /cards/add/vanguard/", EDITORS, CARD),
    ("POST /cards/add/farmilliar/", USERS, {"name": "Imp", "type": "Spell"}),
    ("POST /cards/vanguard/wingal/edit/", EDITORS, {"power": 7000, "note": "Erratum"}),
    ("POST /cards/farmilliar/{own_card}/edit/", EDITORS | PLAYER, {"text": "Draw."}),
    ("POST /cards/farmilliar/{own_card}/remove/", EDITORS | PLAYER, {}),
    ("POST /cards/vanguard/wingal/switch/", EDITORS, {"reason": "<b>Card"}),
    ("POST /cards/vanguard/blaster-blade/report/", USERS, {"text": "It retires too much."}),
    ("POST /cards/misreadings/{misreading}/answer/", EDITORS, {"answer": "It is right."}),
    ("POST /cards/gaps/vanguard/?fact=trigger", EDITORS, {"card-{partial}": "heal"}),
    ("POST /cards/clans/vanguard/", EDITORS, {"nations": "Kagero: Dragon Empire"}),
    ("POST /cards/sets/vanguard/TD01/", EDITORS, {"name": "Knights", "era": "g"}),
    ("POST /formats/vanguard-classic/copy/", USERS, FORMAT),
    ("POST /formats/{own_format}/edit/", ORGANISERS, FORMAT),
    ("POST /formats/{own_format}/delete/", ORGANISERS, {}),
    ("POST /formats/{own_format}/lists/new/", ORGANISERS, LIST),
    ("POST /formats/{own_format}/lists/{list}/", ORGANISERS, LIST),
    ("POST /formats/{own_format}/lists/{list}/delete/", ORGANISERS, {}),
    ("POST /formats/vanguard-standard/lists/new/", EDITORS, LIST),
    ("POST /decks/new/", EVERYONE, DECK),
    ("POST /decks/starters/farmilliar/bog-coven/", EVERYONE, {}),
    ("POST /decks/{public_deck}/edit/", PLAYER, DECK),
    *((f"POST /decks/{{public_deck}}/do/{verb}/", PLAYER, data) for verb, data in EDITS.items()),
    ("POST /decks/{public_deck}/do/best-match/", PLAYER, {"text": "wingal", "change": 1, "revision": 4}),
    ("POST /decks/{public_deck}/copy/", EVERYONE, {}),
    ("POST /decks/{private_deck}/copy/", PLAYER, {}),
    ("POST /decks/{public_deck}/delete/", PLAYER, {}),
    ("POST /matches/{fresh_match}/simulate/", ORGANISERS, {}),
    *(
        (f"POST {root}/events/{path}/", ORGANISERS, body)
        for root in ("", "/api/v1")
        for path, body in [
            ("{late}/simulations/overdue", {}),
            ("{late}/simulations/round", {"number": 1}),
            ("{late}/simulations/event", {}),
            ("{running}/simulations/{order}/stop", {}),
        ]
    ),
    ("DELETE /api/v1/samples/", OWNER, {}),
    ("POST /api/v1/jobs/{job}/cancel/", ORGANISERS, {}),
    ("POST /api/v1/cards/vanguard/import/", EDITORS, {"files": "{file}"}),
    ("POST /api/v1/public-card-lists/", EDITORS, {}),
    ("POST /api/v1/cards/vanguard/", EDITORS, {"cells": CARD}),
    ("PATCH /api/v1/cards/vanguard/wingal/", EDITORS, {"cells": {"power": 7000}, "note": "Erratum"}),
    ("PUT /api/v1/cards/vanguard/wingal/switched-off/", EDITORS, {"reason": "Misread"}),
    ("DELETE /api/v1/cards/farmilliar/{own_card}/switched-off/", EDITORS, {}),
    ("POST /api/v1/misreadings/", USERS, {"game": "vanguard", "card": "blaster-blade", "text": "Wrong."}),
    ("POST /api/v1/misreadings/{misreading}/answer/", EDITORS, {"answer": "It is right."}),
    ("DELETE /api/v1/cards/farmilliar/{own_card}/", EDITORS | PLAYER, {}),
    ("PUT /api/v1/sets/vanguard/TD01/", EDITORS, {"name": "Knights", "era": "g"}),
    ("PUT /api/v1/clans/vanguard/", EDITORS, {"nations": {"Kagero": ["Dragon Empire"]}}),
    ("POST /api/v1/formats/", USERS, {"like": "vanguard-classic", "name": "Mine", "definition": "{rules}"}),
    ("PUT /api/v1/formats/{own_format}/", ORGANISERS, {"name": "Mine", "definition": "{rules}"}),
    ("DELETE /api/v1/formats/{own_format}/", ORGANISERS, {}),
    ("PUT /api/v1/formats/{own_format}/lists/2026-02-01/", ORGANISERS, {"text": "Banned: Wingal"}),
    ("DELETE /api/v1/formats/{own_format}/lists/2026-01-01/", ORGANISERS, {}),
    ("POST /api/v1/decks/", USERS, DECK),
    ("PUT /api/v1/decks/{public_deck}/", PLAYER, DECK),
    *((f"POST /api/v1/decks/{{public_deck}}/{verb}/", PLAYER, data) for verb, data in EDITS.items()),
    ("POST /api/v1/decks/{public_deck}/copy/", USERS, {}),
    ("POST /api/v1/decks/{private_deck}/copy/", PLAYER, {}),
    ("DELETE /api/v1/decks/{public_deck}/", PLAYER, {}),
    ("POST /api/v1/matches/{fresh_match}/simulation/", ORGANISERS, {}),
]
READS = [
    *gets(OWNER, "/status/ /api/v1/status/"),
    ("POST /cards/try/vanguard/", EDITORS, CARD),
    ("POST /cards/try/farmilliar/", USERS, {"type": "Spell", "text": "<b>Card"}),
    ("POST /api/v1/readings/farmilliar/", USERS, {"cells": {"type": "Spell", "text": "Draw a card."}}),
    *gets(
        EVERYONE,
        """
        /join/
        / /healthz /cards/ /cards/vanguard/wingal/ /cards/vanguard/wingal/preview/
        /formats/vanguard-classic/ /decks/ /decks/{public_deck}/ /decks/{public_deck}/list.txt
        /matches/{match}/ /matches/{played_match}/ /games/{game}/ /api/v1/schema/ /api/v1/cards/vanguard/
        /api/v1/cards/vanguard/wingal/ /api/v1/formats/ /api/v1/formats/vanguard-classic/ /api/v1/decks/
        /api/v1/decks/{public_deck}/ /decks/starters/ /api/v1/decks/starters/
        /api/v1/matches/{played_match}/simulation/ /api/v1/games/{game}/
        /events/{played}/simulations/ /events/{running}/simulations/ /api/v1/events/{played}/simulations/
        /api/v1/games/{game}/turns/ /cards/?view=table /cards/farmilliar/{own_card}/ /cards/sets/vanguard/
        /cards/phrases/farmilliar/
        /cards/coverage/farmilliar/ /cards/coverage/vanguard/BT90/ /api/v1/coverage/vanguard/
        /cards/sets/vanguard/TD01/ /formats/ /formats/{own_format}/ /decks/new/ /decks/{public_deck}/list.csv
        /decks/{public_deck}/list.json /decks/{public_deck}/sheet/ /decks/{public_deck}/proxies/
        /decks/{public_deck}/playtest/ /api/v1/cards/vanguard/wingal/history/ /api/v1/sets/vanguard/
        /api/v1/clans/vanguard/ /api/v1/decks/{public_deck}/export/csv/ /api/v1/decks/{public_deck}/odds/
        """,
    ),
    *gets(
        USERS,
        """
        /cards/misreadings/ /cards/vanguard/wingal/report/ /api/v1/misreadings/
        /api/v1/jobs/ /cards/add/farmilliar/ /cards/export/farmilliar.csv
        /formats/buddyfight/copy/ /formats/farmilliar/copy/ /formats/vanguard-standard/copy/
        """,
    ),
    *gets(
        ORGANISERS,
        """
        /jobs/{job}/ /jobs/{done_job}/ /api/v1/jobs/{job}/
        /formats/{own_format}/edit/ /formats/{own_format}/lists/{list}/ /formats/{own_format}/lists/new/
        """,
    ),
    *gets(
        PLAYER,
        """
        /decks/{private_deck}/ /decks/{private_deck}/list.txt /api/v1/decks/{private_deck}/
        /decks/{public_deck}/edit/ /decks/{public_deck}/find/?q=wing /decks/{public_deck}/history/?from=1&to=2
        /api/v1/decks/{public_deck}/revisions/ /decks/{private_deck}/sheet/ /decks/{private_deck}/proxies/
        /decks/{private_deck}/playtest/ /api/v1/decks/{private_deck}/export/txt/
        /api/v1/decks/{private_deck}/odds/
        """,
    ),
    *gets(JUDGES, "/games/{game}/record.json /api/v1/games/{game}/record/"),
    *gets(
        EDITORS,
        """
        /cards/import/ /cards/import/{preview}/columns/ /jobs/{preview}/ /cards/add/buddyfight/
        /cards/vanguard/wingal/edit/ /cards/gaps/vanguard/ /cards/clans/vanguard/ /cards/export/vanguard.json
        /api/v1/cards/vanguard/export/csv/
        """,
    ),
    ("GET /d/{private_deck}", set(), {}),  # it only leads on
    ("POST /decks/check/", EVERYONE, DECK),
    ("POST /api/v1/decks/check/", EVERYONE, DECK),
]


def world(cast, known):
    deck, match = known["deck_object"], known["match_object"]
    classic = deck.format

    def new_event():
        return services.create_event(name="<b>Cup", format=classic, date=match.event.date, by=cast.organiser)

    def new_match():
        event = new_event()
        for user in (cast.player, cast.opponent):
            entries.sign_up(event=event, deck=public, by=user)
        return rounds.pair_next_round(event=event, by=cast.organiser).matches.get()

    public = make_deck(name="<b>Deck", format=classic, text=TD01, visibility="public", by=cast.player)
    open_event, played = new_event(), new_match()
    entries.add_players(event=open_event, names=["<b>Eve"], by=cast.organiser)
    done_job = simulate_match(match=played, by=cast.organiser).job_id
    runner.run(done_job)
    for to in ("Flogal", "Wingal"):  # and back, so that there is something to undo and to redo
        seen = {"revision": public.latest().number, "by": cast.player}
        edits.resolve_line(deck=public, card="TD01/016EN", zone="main", to=to, **seen)
    edits.undo(deck=public, revision=3, by=cast.player)
    own = formats.create_format(
        like=classic,
        name="<b>Format",
        about="<b>Format",
        rules=classic.rules,
        keeps_lists=True,
        by=cast.organiser,
    )
    listed = save_list(
        format=own, starts=date(2026, 1, 1), text="Banned: <b>Card", keeps_unknown=True, by=cast.organiser
    )
    cells = {"name": "<b>Card", "type": "Spell", "text": "<b>Card"}
    own_card = add_card(game=GAMES["farmilliar"], cells=cells, by=cast.player)
    import_csv("Number,Name,Type\nBT90/009EN,<b>Card,Trigger Unit")
    upload = SimpleUploadedFile("cards.json", card_file(ODDITY).encode())
    preview = request_import(game="vanguard", uploads=[upload], dry_run=True, by=cast.editor)
    runner.run(preview.pk)
    waiting, fresh = simulate_match(match=match, by=cast.organiser).job, new_match()
    fresh.event.rounds.update(clock_started="2026-01-02T12:00Z")
    return {
        "rules": classic.definition,
        "file": card_file(ODDITY).encode(),
        "own_format": own.slug,
        "list": listed.pk,
        "own_card": switching.switch_off(card=own_card, reason="<b>Card", by=cast.editor).slug,
        "misreading": misreadings.report(
            card=Card.objects.get(slug="wingal"), text="<b>Card", by=cast.player
        ).pk,
        "partial": Card.objects.get(printings__number="BT90/009EN").pk,
        "preview": preview.pk,
        "private_deck": deck.code,
        "public_deck": public.code,
        "open": open_event.code,
        "entry": entries.sign_up(event=open_event, deck=deck, by=cast.player).entry_id,
        "running": match.event.code,
        "match": match.pk,
        "job": waiting.pk,
        "order": waiting.simulation_order.pk,
        "fresh_match": fresh.pk,
        "late": fresh.event.code,
        "played": played.event.code,
        "played_match": played.pk,
        "done_job": done_job,
        "game": played.games.get().code,
    }
