"""The samples that each release has left, in a folder named after it."""

import json
import lzma
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.backup = folder / "site.backup"

    def __str__(self):
        return self.folder.name

    def read(self, name):
        packed = self.folder / f"{name}.xz"
        return lzma.decompress(packed.read_bytes()) if packed.exists() else (self.folder / name).read_bytes()

    def write(self, name, content):
        """What is large is packed."""
        content = content.encode() if isinstance(content, str) else content
        if len(content) > 20_000:
            name, content = f"{name}.xz", lzma.compress(content, preset=9)
        (self.folder / name).write_bytes(content)

    @property
    def known(self):
        """The addresses and secrets that were drawn by lot when its site was made."""
        return json.loads(self.read("known.json"))


RELEASES = sorted(map(Release, FOLDER.glob("[0-9]*")), key=lambda each: tuple(map(int, str(each).split("."))))
