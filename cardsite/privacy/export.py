"""All that the site holds about a user, as one zip file. It is written to disk a row at a time."""

import tempfile
from collections.abc import Iterator
from typing import IO, Any, Final
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.utils import timezone
from django.utils.text import slugify

from cardsite.privacy.sections import Section, sections_of, statements_of
from decks.builder.exporting import as_text, export_deck
from decks.builder.models import Deck
from foundation.accounts.actors import Actor, require_user
from foundation.accounts.models import User
from foundation.throttles.counting import spend
from foundation.throttles.limits import EXPORTS
from tournaments.disputes.models import Evidence
from tournaments.events.models import Seat
from tournaments.leagues.contenders import held_by
from tournaments.leagues.ladders import ladders_of
from tournaments.leagues.models import Season
from tournaments.leagues.tables import tables_of
from tournaments.play.models import PlayedGame
from tournaments.play.perspectives import perspective_on
from tournaments.play.replays import Replay

FILE_NAME: Final = "cardsite-export.zip"
_FOLDERS: Final = """
decks/       each deck as it is now (deck.json) and every revision of it; all can be imported again
registered/  the lists that you registered, by the id in entries.json
games/       each game's record if you may see both lists, or else its log as you saw it
evidence/    the files that you gave in cases
"""
_SUFFIXES: Final = {Evidence.Kind.PHOTO: "jpg", Evidence.Kind.TEXT: "txt", Evidence.Kind.RECORD: "json"}

File = tuple[str, str | bytes]


def export_for(by: Actor) -> IO[bytes]:
    """The caller closes the file, which removes it."""
    user = require_user(by)
    spend(EXPORTS, user.pk)
    file = tempfile.TemporaryFile()  # noqa: SIM115
    sections = [*sections_of(user), *_computed_sections(user)]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", _read_me(user, sections))
        archive.writestr("account.json", _as_json(_account(user)))
        for section in sections:
            _write_list(archive, section)
        for files in (_decks, _registered_lists, _games, _evidence):
            for name, content in files(user):
                archive.writestr(name, content)
    file.seek(0)
    return file


def _as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def _write_list(archive: ZipFile, section: Section) -> None:
    with archive.open(f"{section.name}.json", "w") as file:
        file.write(b"[")
        for place, row in enumerate(section.rows):
            file.write((b",\n" if place else b"\n") + _as_json(row))
        file.write(b"\n]\n")


def _read_me(user: User, sections: list[Section]) -> str:
    lists = [("account", "your account"), *((each.name, each.about) for each in sections)]
    lines = "\n".join(f"{name + '.json':24}{about}" for name, about in lists)
    return (
        f"What Cardsite held about {user} on {timezone.localdate()}. Times are in UTC.\n\n{lines}\n{_FOLDERS}"
    )


def _account(user: User) -> dict[str, object]:
    shown = ("username", "email", "date_joined", "last_login", "is_editor", "is_judge", "is_steward")
    facts = {name: getattr(user, name) for name in shown}
    return {"format": "cardsite-export", "version": 1, **facts, "is_owner": user.is_superuser}


def _computed_sections(user: User) -> list[Section]:
    return [
        Section("leagues", "your places in league tables", _league_places(user)),
        Section("ratings", "your ratings", _ratings(user)),
        Section("games", "the finished games that you played or uploaded", _game_rows(user)),
    ]


def _league_places(user: User) -> Iterator[dict[str, Any]]:
    for season in Season.objects.filter(legs__event__entries__seats__player__user=user).distinct():
        own = held_by(user, season)
        for table in tables_of(season):
            for line in (each for each in table.lines if each.contender.pk in own):
                place = {"season": season.name, "division": table.division.name, "name": line.contender.name}
                yield place | {"rank": line.rank, "points": line.points, **line.record._asdict()}


def _ratings(user: User) -> Iterator[dict[str, Any]]:
    for player in user.players.select_related("organisation"):
        for ladder in ladders_of(player.organisation, teams=False):
            for rung in (each for each in ladder.rungs if each.contender == player):
                place = {"organisation": player.organisation.name, "game": ladder.game.slug}
                yield place | {"rating": round(rung.rating.value), "rank": rung.rank}


def _file_name(name: str, mark: object) -> str:
    """Safe on any system, whatever was typed. The mark tells namesakes apart."""
    return f"{slugify(name)[:40].strip('-_') or 'unnamed'}-{mark}"


def _decks(user: User) -> Iterator[File]:
    for deck in Deck.objects.filter(owner=user).select_related("format").iterator(20):
        folder = f"decks/{_file_name(deck.name, deck.code)}"
        yield f"{folder}/deck.json", export_deck(deck, "json")
        history: list[dict[str, object]] = []
        for revision in deck.revisions.select_related("format").order_by("number").iterator(20):
            yield (
                f"{folder}/{revision.number}.txt",
                as_text(revision.contents(revision.format or deck.format)),
            )
            if not history or (revision.name, revision.notes) != (history[-1]["name"], history[-1]["notes"]):
                facts = {"from_revision": revision.number, "at": revision.created_at}
                history.append(facts | {"name": revision.name, "notes": revision.notes})
        yield f"{folder}/names.json", _as_json(history)


def _registered_lists(user: User) -> Iterator[File]:
    seats = Seat.objects.filter(player__user=user).select_related("revision", "entry__event__format")
    for seat in seats.iterator(20):
        if seat.revision:
            name = _file_name(seat.event.name, seat.pk)
            yield f"registered/{name}.txt", as_text(seat.revision.contents(seat.event.format))


def _finished_games(user: User) -> Iterator[PlayedGame]:
    """A sealed one waits for the rest of its match."""
    return PlayedGame.objects.of(user).filter(is_sealed=False).iterator(20)


def _game_rows(user: User) -> Iterator[dict[str, Any]]:
    for game in _finished_games(user):
        facts = {
            name: getattr(game, name) for name in ("code", "origin", "stored_at", "sides", "winner", "turns")
        }
        yield facts | {"event": game.match.event.name if game.match else None}


def _games(user: User) -> Iterator[File]:
    """By the viewer's own rules, so that an export shows no seed or card that the site would not."""
    for game in _finished_games(user):
        if game.shows_its_record_to(user):
            yield f"games/{game.code}.json", game.document
        else:
            turns = Replay(game, perspective_on(game, user)).turns
            told = ("\n".join([turn.title, *(f"  {line}" for line in turn.lines)]) for turn in turns)
            yield f"games/{game.code}.txt", "\n".join(told) + "\n"


def _evidence(user: User) -> Iterator[File]:
    given = Evidence.objects.filter(statement__in=statements_of(user), is_removed=False)
    for evidence in given.iterator(1):
        name = _file_name(evidence.name.rpartition(".")[0] or evidence.name, evidence.pk)
        content = evidence.game.document if evidence.game else bytes(evidence.file.content)
        yield f"evidence/{name}.{_SUFFIXES[Evidence.Kind(evidence.kind)]}", content
