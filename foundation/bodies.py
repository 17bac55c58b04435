"""How the API reads a request's body, and chooses the type of its answer."""

import math
from collections.abc import Iterable, Mapping
from typing import IO, Any, Final

from rest_framework import exceptions, negotiation, parsers
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from foundation.files.text import is_storable

MAX_DEPTH: Final = 100
_TOO_DEEP: Final = f"The request is nested too deeply: the limit is {MAX_DEPTH} levels."


class JSONParser(parsers.JSONParser):
    """Refuses what JSON can spell but a database or an answer cannot hold, so that no field has to."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(_TOO_DEEP) from None
        if not isinstance(body, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        for name, value in body.items():
            _require_sound([name, value], f"`{ascii(name)[1:-1]:.60}`", MAX_DEPTH)
        return body


def _require_sound(value: object, field: str, room: int) -> None:
    if isinstance(value, str) and not is_storable(value):
        raise exceptions.ParseError(f"{field} holds a NUL, or half of a surrogate pair.")
    if isinstance(value, float) and math.isinf(value):
        raise exceptions.ParseError(f"{field} holds a number that is too large.")
    if isinstance(value, dict | list):
        if not room:
            raise exceptions.ParseError(_TOO_DEEP)
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_sound(part, field, room - 1)


class Negotiation(negotiation.DefaultContentNegotiation):
    """An export has a type that no renderer knows, and a client that asks for it must not be refused."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except exceptions.NotAcceptable:
            first = next(iter(renderers))
            return first, first.media_type
