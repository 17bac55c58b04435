"""From the text of a query to a tree, with the place of every part. It knows no keys."""

import re
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from foundation.errors import Refused

MAX_LENGTH: Final = 500
MAX_DEPTH: Final = 8
MAX_TERMS: Final = 40

_GRAMMAR = r"""
    ?either: every (_OR every)*
    ?every: part+
    ?part: MINUS part -> negated
         | "(" either ")" -> bracketed
         | (TERM | PHRASE | WORD) -> term

    _OR.4: /or(?=[\s("]|$)/i
    AND.4: /and(?=[\s("])/i
    TERM.3: /[a-z]+(>=|<=|!=|[:=<>])("[^"]*"|[^\s()"]*)/i
    MINUS.2: /-(?=[^\s)-])/
    PHRASE: /"[^"]*"/
    WORD: /[^\s()"]+/
    %ignore /\s+/
    %ignore AND
"""
_PARTS = re.compile(r"([a-z]+)(>=|<=|!=|[:=<>])(.*)", re.I | re.S)
_AS_TYPED = str.maketrans("“”„：（）", '""":()')


class BadQuery(Refused):
    """`start` and `end` mark the mistake."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(f"At character {start + 1} of the search: {cause}")
        self.cause, self.start, self.end = cause, start, end

    def shown_in(self, text: str) -> dict[str, str]:
        parts = (
            text[max(0, self.start - 80) : self.start],
            text[self.start : self.end][:80],
            text[self.end :][:80],
        )
        return dict(zip(("before", "marked", "after"), parts, strict=True), cause=self.cause)


class Term(NamedTuple):
    key: str  # empty for a bare word or phrase
    sign: str
    value: str
    is_quoted: bool
    start: int
    end: int

    def mistake(self, cause: str) -> BadQuery:
        return BadQuery(cause, self.start, self.end)


class Negated(NamedTuple):
    part: "Query"


class Every(NamedTuple):
    parts: tuple["Query", ...]


class Either(NamedTuple):
    parts: tuple["Query", ...]


Query: TypeAlias = Term | Negated | Every | Either


@v_args(inline=True)
class _Builder(Transformer[Token, Query]):
    def either(self, *parts: Query) -> Query:
        return Either(parts)

    def every(self, *parts: Query) -> Query:
        return Every(parts)

    def negated(self, _: Token, part: Query) -> Query:
        return Negated(part)

    def bracketed(self, part: Query) -> Query:
        return Either((part,))

    def term(self, token: Token) -> Query:
        found = _PARTS.fullmatch(token) if token.type == "TERM" else None
        key, sign, value = found.groups() if found else ("", "", str(token))
        return Term(
            key.lower(), sign, value.strip('"'), value[:1] == '"', token.start_pos or 0, token.end_pos or 0
        )


_PARSER = Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic", transformer=_Builder())


@lru_cache(maxsize=8)  # a page reads its query for the results, the menus and the tabs
def parse(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise BadQuery(f"A search can be {MAX_LENGTH} characters long.", MAX_LENGTH, len(text))
    text = text.translate(_AS_TYPED)
    try:
        tokens = list(_PARSER.lex(text))
        _check_limits_and_brackets(tokens)
        query: Query = _PARSER.parse(text) if tokens else Every(())  # type: ignore[assignment]
    except UnexpectedCharacters as error:
        raise BadQuery("This quote is not closed.", error.pos_in_stream or 0, len(text)) from None
    except UnexpectedToken as error:
        raise _at(error.token, "A word or a filter is missing beside this.") from None
    return query


def _at(token: Token, cause: str) -> BadQuery:
    return BadQuery(cause, token.start_pos or 0, token.end_pos or 0)


def _check_limits_and_brackets(tokens: list[Token]) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token == "(":
            opened.append(token)
        elif token == ")" and not (opened and opened.pop()):
            raise _at(token, "This bracket closes nothing.")
        if len(opened) > MAX_DEPTH:
            raise _at(token, f"Brackets can go {MAX_DEPTH} deep.")
    if opened:
        raise _at(opened[-1], "This bracket is not closed.")
    terms = [token for token in tokens if token.type in ("TERM", "PHRASE", "WORD")]
    if len(terms) > MAX_TERMS:
        raise _at(terms[MAX_TERMS], f"A search can have {MAX_TERMS} words and filters.")


def top_terms(query: Query) -> list[Term]:
    """Those that every result fits."""
    return [part for part in (query.parts if isinstance(query, Every) else [query]) if isinstance(part, Term)]


def written(key: str, value: str) -> str:
    return (
        f"{key}:{value}" if re.fullmatch(r"[\w-]+", value) else '{}:"{}"'.format(key, value.replace('"', ""))
    )
