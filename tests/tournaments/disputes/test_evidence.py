import io
import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from foundation.errors import Refused, Unreadable
from foundation.files.text import Source
from tests.tournaments.disputes.cases import open_on, photo
from tests.tournaments.play.games import as_file, document_of, played
from tournaments.disputes import limits, statements
from tournaments.disputes.evidence import piece_of
from tournaments.disputes.models import Evidence, EvidenceFile
from tournaments.play.models import PlayedGame
from tournaments.play.uploads import upload_record

ORIENTATION, MAKER, TURNED_RIGHT = 0x0112, 0x010F, 6


def test_a_photo_is_kept_upright_and_without_what_the_phone_wrote(case, cast, as_user):
    exif = Image.Exif()
    exif.update({ORIENTATION: TURNED_RIGHT, MAKER: "Telltale"})
    upload = SimpleUploadedFile("table.html", photo(exif=exif), "text/html")
    as_user(cast.player).post(case.get_absolute_url(), {"file": upload})
    response = as_user(cast.opponent).get(Evidence.objects.get().get_absolute_url())
    assert response["Content-Type"] == "image/jpeg"
    assert Image.open(io.BytesIO(response.content)).size == (40, 60)
    assert b"Telltale" not in response.content


@pytest.mark.parametrize("format_", ["PNG", "WEBP", "GIF"])
def test_a_large_picture_of_any_usual_kind_is_scaled_down(format_):
    kept = Image.open(io.BytesIO(piece_of(Source("table", photo(format_, (4800, 100)))).content))
    assert (kept.format, kept.size) == ("JPEG", (2400, 50))


def test_a_photo_is_taken_whatever_nonsense_the_camera_wrote():
    exif = Image.Exif()
    exif.update({ORIENTATION: TURNED_RIGHT, MAKER: "Maker"})
    maker_as_text, width_as_text = b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02"
    assert maker_as_text in exif.tobytes()
    kept = piece_of(Source("table", photo(exif=exif.tobytes().replace(maker_as_text, width_as_text))))
    assert Image.open(io.BytesIO(kept.content)).size == (40, 60)


def test_a_scan_with_sixteen_bits_keeps_its_greys():
    scan = io.BytesIO()
    Image.new("I;16", (4800, 16), 0x8080).save(scan, "PNG")
    kept = Image.open(io.BytesIO(piece_of(Source("slip", scan.getvalue())).content))
    assert kept.getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format_", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_a_damaged_photo_is_kept_or_refused_by_name(format_):
    exif, chance, outcomes = Image.Exif(), random.Random(format_), set()
    exif.update({ORIENTATION: TURNED_RIGHT, MAKER: "Maker"})
    whole = photo(format_, exif=exif.tobytes())
    for _ in range(60):
        content = bytearray(whole)
        content[chance.randrange(min(len(whole), 260))] = chance.randrange(256)
        try:
            outcomes.add(piece_of(Source("table", bytes(content))).kind)
        except Unreadable as refusal:
            outcomes.add(str(refusal).split(":")[0])
    assert outcomes == {"photo", "table"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_as_people_save_it_reads_the_same(encoding):
    piece = piece_of(Source("chat.txt", "Zoë: no guard\r\nBo: ok".encode(encoding)))
    assert (piece.kind, piece.content.decode()) == ("text", "Zoë: no guard\nBo: ok")


def test_a_record_as_notepad_saves_it_is_still_a_record():
    text = json.dumps(document_of(played()), indent=1).replace("\n", "\r\n")
    assert piece_of(Source("game.txt", text.encode("utf-16"))).kind == "record"


def test_markup_is_served_as_text(case, cast, as_user):
    statements.add_statement(case=case, files=[Source("a.svg", b"<svg><script/></svg>")], by=cast.player)
    response = as_user(cast.judge).get(Evidence.objects.get().get_absolute_url())
    assert response["Content-Type"] == "text/plain; charset=utf-8"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (photo(size=(600, 400))[:900], "damaged or cut short"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (b"%PDF-1.7", "cannot be evidence"),
        (b"PK\x03\x04", "cannot be evidence"),
        (b"x" * 200_001, "limit of 0.2 MB"),
        (b'{"format": "cardsite-record", "version"', ""),
        (b'```json\n{"format": "cardsite-record"}\n```', "line 1"),
    ],
    ids=range(8),
)
def test_one_bad_file_is_named_and_nothing_is_kept(case, cast, content, cause):
    with pytest.raises(Unreadable, match=rf"bad\.bin.*{cause}"):
        statements.add_statement(
            case=case, files=[Source("good", photo()), Source("bad.bin", content)], by=cast.player
        )
    assert (case.statements.count(), Evidence.objects.count()) == (1, 0)


def test_room_is_limited_and_a_judge_can_make_more(case, cast, as_user, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES_AN_ORGANISATION", 15)
    statements.add_statement(case=case, files=[Source("one", b"0123456789")], by=cast.player)
    with pytest.raises(Refused, match="room for evidence is full"):
        statements.add_statement(case=case, files=[Source("two", b"9876543210")], by=cast.player)
    first = Evidence.objects.get()
    statements.remove_evidence(evidence=first, by=cast.judge)
    statements.add_statement(case=case, files=[Source("two", b"9876543210")], by=cast.player)
    assert bytes(EvidenceFile.objects.get().content) == b"9876543210"
    assert as_user(cast.player).get(first.get_absolute_url()).status_code == 403


def test_a_record_is_kept_from_the_other_side_and_goes_when_it_is_removed(case, cast, as_user):
    statements.add_statement(case=case, files=[as_file(document_of(played()))], by=cast.player)
    evidence = Evidence.objects.get()
    address = f"/api/v1/cases/{case.code}/evidence/{evidence.pk}/"
    assert [as_user(each).get(address).status_code for each in (cast.opponent, cast.judge)] == [403, 200]
    assert evidence.game.code not in as_user(cast.opponent).get(case.get_absolute_url()).text
    statements.remove_evidence(evidence=evidence, by=cast.judge)
    assert (PlayedGame.objects.count(), case.findings.count()) == (0, 0)


def test_the_record_of_a_deleted_case_is_cleared_away_and_no_other(case, cast):
    record = as_file(document_of(played()))
    own = upload_record(source=record, by=cast.outsider)
    statements.add_statement(case=case, files=[record], by=cast.player)
    match = case.match
    case.delete()
    case = open_on(match, cast.player, files=[record])
    statements.add_statement(case=case, files=[Source("note", b"And this")], by=cast.player)
    assert set(PlayedGame.objects.all()) == {own, Evidence.objects.get(kind="record").game}
