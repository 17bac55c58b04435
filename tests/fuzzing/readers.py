"""Each of our readers on damaged copies of what it takes. It may only give a result or refuse."""

import io
import json
import sqlite3
from contextlib import closing, suppress
from functools import partial

from PIL import Image

from decks.builder.reading import read_deck_source
from decks.cards.automation.trying import try_card
from decks.cards.importing import plan_import
from decks.cards.reading import CardFiles
from decks.cards.search.results import Results
from decks.formats.models import Format
from decks.formats.restrictions import read_restrictions
from decks.games.registry import GAMES
from decks.rulings import proofs
from decks.rulings.sheets import read_sheet
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from foundation.files.text import Source
from tests.data import card_file, card_row, workbook
from tests.fuzzing import mutations
from tests.fuzzing.findings import Findings
from tests.tournaments.play.games import document_of, played
from tournaments.disputes.evidence import piece_of
from tournaments.events.entrants import read_entrants
from tournaments.events.results_file import read_results
from tournaments.play.vetting import vetted

DECK = "Knights\nFirst vanguard: Flogal\nGrade 1 (4)\n4 TD01/009EN Wingal # note\nBlaster Blade x2 (Promo)\n"
LISTED = "Tonight:\n1. Owls: Ann & Bo\tann@example.org\n2. Cy, Di\tNorth\n"
SEARCHES = [
    'wingal or (grade>=2 -clan:kagero) text:"draw a card" sort:power',
    "format:vanguard-classic set:TD01",
]
RESTRICTIONS = "Banned: Wingal; Flogal\nLimited to 1:\nBlaster Blade\nNot as first vanguard: Barcgal"
TEXT = "[AUTO](VC):[Counter-Blast 2] When this unit attacks, you may pay the cost.<br>If you do, draw a card."
TABLES = {
    "deck": "Count,Name,Number,Zone\n4,Wingal,TD01/009EN,main\n1,Flogal,TD01/016EN,first vanguard",
    "players": "Name,Team,Club,Byes,Table,Paid\nAnn,Owls,North,1,3,yes\nBo,Owls,North,1,3,x",
    "results": "round,player_a,player_b,wins_a,wins_b,draws,place_a\n1,Ann,Bo,2,1,0,1\n1,Cy,BYE,2,0,0,2 DQ",
    "cards": f"Number,Name,Type,Clan,Grade,Power,Text\nBT99/001EN,Kite,Normal Unit,Kagero,1,8000,{TEXT[:40]}",
    "rulings": "Question,Answer,Source,Date,Cards,Rules\nWell?,Yes.,Us,30/04/2012 10:00,Wingal,V16",
}
LONG = 200_000


class ReaderFuzzer:
    def __init__(self):
        self.findings, self.targets = Findings(), {}
        classic = Format.objects.named("vanguard-classic")
        files = {
            "deck": lambda source: read_deck_source(source, classic),
            "players": lambda source: read_entrants(source, teams=True),
            "results": read_results,
            "cards": _plan_import,
            "rulings": _read_rulings,
        }
        for name, read in files.items():
            self._add(f"{name} tables", _from_file(read), _tables(TABLES[name]))
        row = json.loads(card_file(card_row("Kite", "BT99/001EN", effect=TEXT)))
        self._add("cards tables", _from_file(_plan_import), [partial(mutations.of_json, row)])
        self._add("deck lists", _from_file(files["deck"]), _texts([DECK], 100_000))
        self._add("lists of players", _from_file(files["players"]), _texts([LISTED], LONG))
        self._add("searches", lambda text: Results(text, by=SYSTEM)[:20], _texts(SEARCHES, 500))
        restrictions = partial(read_restrictions, rules=classic.rules)
        self._add("restriction lists", restrictions, _texts([RESTRICTIONS], 50_000))
        self._add("photos", _from_file(piece_of), [partial(mutations.of_bytes, each) for each in _photos()])
        for slug, game in GAMES.items():
            positions = [json.loads(proofs.as_stored(each.position)) for each in game.shipped_rulings()]
            self._add("positions", partial(proofs.run, game=game), _documents(positions))
            record = document_of(played(slug, ((30, 20),))) | {"events": []}
            self._add("records", _from_file(vetted), _documents([record]))
            wordings = [card.wording for card in game.starter_cards if card.wording]
            self._add("ability text", partial(_try_card, game), _texts(wordings, 5_000))

    def _add(self, target, read, makers):
        self.targets.setdefault(target, []).append((read, makers))

    def try_one(self, target, chance):
        read, makers = chance.choice(self.targets[target])
        damaged = chance.choice(makers)(chance)
        with self.findings.trying(target, damaged), suppress(Refused):
            read(damaged)
            self.findings.accepted[target] += 1


def _from_file(read):
    return lambda it: read(Source("upload", it if isinstance(it, bytes) else it.encode(errors="replace")))


def _plan_import(source):
    files = CardFiles(GAMES["vanguard"])
    files.read(source)
    plan_import(files, dry_run=True)


def _read_rulings(source):
    for row in read_sheet(source)[0]:
        with suppress(ValueError):  # which is its way to refuse
            row.dates.read(row.cells.get("date", ""))


def _try_card(game, text):
    try_card(game=game, cells={"text": text}, by=SYSTEM)


def _texts(samples, most):
    return [partial(mutations.of_text, each, most=most) for each in samples]


def _documents(samples):
    return [partial(mutations.of_json, each) for each in samples]


def _tables(csv):
    """The same rows in every kind of table."""
    header, *rows = grid = [line.split(",") for line in csv.splitlines()]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE cards ({', '.join(map(json.dumps, header))})")
        database.executemany(f"INSERT INTO cards VALUES ({','.join('?' * len(header))})", rows)
        database.commit()
        stored = database.serialize()
    return [
        *_texts([csv, csv], LONG),
        *_documents([[dict(zip(header, row, strict=True)) for row in rows]]),
        partial(mutations.of_archive, workbook(Sheet=grid)),
        partial(mutations.of_bytes, stored),
    ]


def _photos():
    exif = Image.Exif()
    exif[0x0112] = 6  # on its side
    for kind in ("JPEG", "PNG", "WEBP", "GIF", "AVIF"):
        Image.new("RGB", (24, 16), "teal").save(saved := io.BytesIO(), kind, exif=exif)
        yield saved.getvalue()
