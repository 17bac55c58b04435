"""What the OpenAPI document says of every operation, so that no view has to repeat it."""

from typing import Any, Final

from drf_spectacular import openapi
from drf_spectacular.plumbing import force_instance
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS

from foundation.ui.pages import CONTENT_TYPES

_JSON, _MULTIPART = "application/json", "multipart/form-data"
_OF_ANY_REQUEST: Final = {
    "400": ("Refused", "The request cannot be read or carried out. Nothing has changed."),
    "401": ("NotSignedIn", "The token is missing, unknown or revoked."),
    "403": ("Forbidden", "You may not do this."),
    "404": ("NotFound", "There is no such thing, or you may not see it."),
    "429": ("Throttled", "Too many requests of this kind. Try again later."),
}
_OF_A_CHANGE: Final = {
    "409": ("Conflict", "Another change came first, or this one needs `confirmed` or an `override`."),
    "411": ("LengthRequired", "The body came without a Content-Length."),
    "413": ("TooLarge", "The body is past its limit."),
    "415": ("UnsupportedType", "The body is not of a type that the operation takes."),
}
_ERRORS: Final = {
    "Error": {
        "type": "object",
        "properties": {"detail": {"type": "string", "description": "The cause, in words for a person."}},
        "required": ["detail"],
    },
    "FieldErrors": {
        "type": "object",
        "description": "The messages for each bad field. Those of a list or an object are nested as it is.",
        "additionalProperties": {"anyOf": [{"type": "array", "items": {}}, {"type": "object"}]},
    },
}


class AutoSchema(openapi.AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            errors = _OF_ANY_REQUEST if self.method in SAFE_METHODS else _OF_ANY_REQUEST | _OF_A_CHANGE
            for status, (name, _) in sorted(errors.items()):
                operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{name}"})
            for parameter in operation.get("parameters", ()):
                if parameter["in"] == "path":
                    parameter["schema"] = _meaning_of(parameter["name"], parameter["schema"])
        return operation

    def map_parsers(self) -> list[str]:
        """A form cannot hold a nested value, so it is promised only for the sake of a file."""
        given = force_instance(self.get_request_serializer())  # type: ignore[no-untyped-call]
        fields = getattr(given, "fields", {})
        takes_a_file = any(isinstance(getattr(f, "child", f), serializers.FileField) for f in fields.values())
        promised = (_JSON, _MULTIPART) if takes_a_file else (_JSON,)
        return [kind for kind in super().map_parsers() if kind in promised]


def _meaning_of(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """A part of an address is described by what it holds, and not by the pattern that routes it."""
    pattern = schema.get("pattern", "").strip("^$")
    if "|" in pattern:
        return {"type": "string", "enum": pattern.split("|")}
    if pattern.startswith((r"\d", "[0-9]")) or (pattern and name in ("id", "number")):
        return {"type": "integer"}
    return {key: value for key, value in schema.items() if key != "pattern"}


def with_errors(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A post-processing hook, which defines what `AutoSchema` refers to."""
    error, field_errors = ({"$ref": f"#/components/schemas/{name}"} for name in _ERRORS)
    result["components"]["schemas"] |= _ERRORS
    result["components"]["responses"] = {
        name: {
            "description": meaning,
            "content": {_JSON: {"schema": {"anyOf": [error, field_errors]} if status == "400" else error}},
        }
        for status, (name, meaning) in (_OF_ANY_REQUEST | _OF_A_CHANGE).items()
    }
    return result


def a_file(*kinds: str) -> dict[tuple[int, str], OpenApiTypes]:
    """The responses of an operation that answers with an `attachment` of one of these kinds."""
    return {
        (200, CONTENT_TYPES[kind].partition(";")[0]): OpenApiTypes.ANY if kind == "json" else OpenApiTypes.STR
        for kind in kinds
    }
