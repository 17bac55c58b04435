"""Downloading the public card lists that each game names, at their pinned commits."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import msgspec
from django.conf import settings

from decks.cards.importing import Plan, plan_import
from decks.cards.reading import MAX_FILE_BYTES, CardFiles
from decks.games.base import Game, PublicList
from foundation.errors import Refused
from foundation.files.downloads import download
from foundation.files.text import Source
from foundation.jobs.kinds import Progress

MAX_SECONDS = 900
_LISTING_BYTES = 2_000_000


class _Listed(msgspec.Struct):
    """A file in GitHub's listing of a folder. `sha` is git's own checksum of it."""

    name: str
    sha: str


def plan_public_lists(games: Iterable[Game], *, dry_run: bool, progress: Progress) -> list[Plan]:
    fetcher, plans = _Fetcher(progress), []
    for game in (game for game in games if game.public_lists):
        files = CardFiles(game)
        for public_list in game.public_lists:
            for source in fetcher.sources(public_list, checksums_of(game)):
                files.read(source, must_hold_cards=False)
        progress(fetcher.percent, f"Merging the cards of {game.name}")
        plans.append(plan_import(files, dry_run=dry_run))
    if not plans:
        raise Refused("There is no public card list of that game.")
    return plans


def checksums_of(game: Game) -> dict[str, str]:
    lines = (game.folder / "checksums.txt").read_text().splitlines()[1:]
    return {path: checksum for checksum, path in (line.split(maxsplit=1) for line in lines)}


class _Fetcher:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.percent = 0
        self.deadline = time.monotonic() + MAX_SECONDS

    def sources(self, public_list: PublicList, checksums: dict[str, str]) -> Iterator[Source]:
        """A file that has no checksum of ours is held to the one in its folder's listing."""
        repository, commit, path = public_list
        listed = self._listing(public_list) if path.endswith("/") else {}
        paths = list(dict.fromkeys([*(each for each in checksums if each.startswith(path)), *listed]))
        allowance = MAX_FILE_BYTES
        for done, each in enumerate(paths):
            self.percent = max(self.percent, 70 * done // len(paths))
            self.progress(self.percent, f"Downloading {each}")
            server = settings.CARD_LISTS_MIRROR or "https://raw.githubusercontent.com"
            url = f"{server}/{repository}/{commit}/{quote(each)}"
            content = download(url, max_bytes=allowance, deadline=self.deadline)
            allowance -= len(content)
            if each in checksums:
                is_intact = hashlib.sha256(content).hexdigest() == checksums[each]
            else:
                is_intact = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest() == listed[each]
            if not is_intact:
                raise Refused(f"{url} does not have its checksum: it was damaged or changed on the way.")
            yield Source(each, content)

    def _listing(self, public_list: PublicList) -> dict[str, str]:
        repository, commit, folder = public_list
        server = settings.CARD_LISTS_MIRROR or "https://api.github.com"
        url = f"{server}/repos/{repository}/contents/{quote(folder.rstrip('/'))}?ref={commit}"
        content = download(url, max_bytes=_LISTING_BYTES, deadline=self.deadline)
        try:
            listing = msgspec.json.decode(content, type=list[_Listed])
        except msgspec.DecodeError:
            raise Refused(f"{url} sent no list of files. Does this network want you to sign in?") from None
        names = {file.name: file.sha for file in listing if "/" not in file.name}
        return {folder + name: sha for name, sha in names.items() if name.endswith(".json")}
