"""The README and the pages under docs/, parsed."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.data import ROOT

PAGES = [
    "README.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md")),
]
_IGNORED = re.compile(r"\.(?!ci$).*|__pycache__|.*\.egg-info|build|dist")


class Block(NamedTuple):
    """A fenced example, such as ```csv cards.csv, with any excuse in a comment just above it."""

    page: str
    line: int
    language: str
    name: str
    text: str
    excuse: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def spans_of(page):
    return [span for token in tokens_of(page) for span in token.children or ()]


def code_in(page):
    return [span.content for span in spans_of(page) if span.type == "code_inline"]


def words_of(token):
    return "".join(span.content for span in token.children)


def headings_of(page):
    return [
        words_of(inside) for opening, inside in pairwise(tokens_of(page)) if opening.type == "heading_open"
    ]


def rows_under(page, heading):
    """Of the first table under a heading: the code in each row's first cell, and its second's words."""
    tokens = tokens_of(page)
    start = next(
        n for n, t in enumerate(tokens) if t.type == "heading_open" and tokens[n + 1].content == heading
    )
    end = next(n for n in range(start, len(tokens)) if tokens[n].type == "table_close")
    rows = [n for n in range(start, end) if tokens[n].type == "tr_open"][1:]
    return [
        (
            [span.content for span in tokens[n + 2].children if span.type == "code_inline"],
            words_of(tokens[n + 5]),
        )
        for n in rows
    ]


def _blocks_of(page):
    for before, token in pairwise(tokens_of(page)):
        if token.type == "fence":
            language, _, name = token.info.partition(" ")
            comment = re.fullmatch(r"<!-- ((?:not run|run by): .+) -->\n", before.content)
            yield Block(page, token.map[0] + 1, language, name, token.content, comment[1] if comment else "")


BLOCKS = [block for page in PAGES for block in _blocks_of(page)]
FILES = {block.name: block.text for block in BLOCKS if "." in block.name and not block.excuse}


def _files_under(folder):
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif not _IGNORED.fullmatch(path.name):
            yield from _files_under(path)


@cache
def source_files():
    """All that the project holds, but for its manual."""
    paths = {path.relative_to(ROOT).as_posix(): path for path in _files_under(ROOT)}
    return {name: path.read_text("utf-8", "replace") for name, path in paths.items() if name not in PAGES}
