"""What a new OpenAPI document breaks of an old one's promises.

A client may send all that it could, and finds in an answer all that it did. Additions break nothing, and that
goes for a new value of an answer's enum.
"""

import math
import operator
from functools import reduce

_METHODS = ("get", "put", "post", "patch", "delete")
_LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
_DEMANDS = ("pattern", "format", "multipleOf", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum")
_NO_BODY = {"content": {}}


def breaks(old, new):
    return list(_Comparison(old, new).of_documents())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._open = set()  # the pairs being compared, as a schema may hold itself

    def of_documents(self):
        for name, scheme in self.old.get("components", {}).get("securitySchemes", {}).items():
            now = self.new.get("components", {}).get("securitySchemes", {}).get(name, {})
            if any(now.get(key) != value for key, value in scheme.items() if key != "description"):
                yield f"security scheme {name}: changed"
        for path, item in self.old["paths"].items():
            for method in filter(item.__contains__, _METHODS):
                place, now = f"{method.upper()} {path}", self.new["paths"].get(path, {}).get(method)
                yield from self._operations(item[method], now, place) if now else [f"{place}: removed"]

    def _operations(self, old, new, place):
        if old.get("operationId") != new.get("operationId"):
            yield f"{place}: its operationId changed"
        ways_in = new.get("security", [{}])
        if {} not in ways_in and any(way not in ways_in for way in old.get("security", [{}])):
            yield f"{place}: a way of signing in, or of not doing so, is refused"
        yield from self._inputs(_parameters(self.old, old), _parameters(self.new, new), f"{place} parameters")
        was, now = self._resolved(old.get("requestBody", _NO_BODY), new.get("requestBody", _NO_BODY))
        if now.get("required") and not was.get("required"):
            yield f"{place} body: now required"
        yield from self._contents(was, now, self._inputs, f"{place} body")
        for status, answer in old["responses"].items():
            if status not in new["responses"]:
                yield f"{place} {status}: removed"
                continue
            was, now = self._resolved(answer, new["responses"][status])
            for header in was.get("headers", {}).keys() - now.get("headers", {}).keys():
                yield f"{place} {status} header {header}: removed"
            yield from self._contents(was, now, self._outputs, f"{place} {status}")

    def _contents(self, old, new, compare, place):
        for kind, content in old.get("content", {}).items():
            if (now := new.get("content", {}).get(kind)) is None:
                yield f"{place} as {kind}: removed"
            else:
                yield from compare(content.get("schema", {}), now.get("schema", {}), place)

    def _inputs(self, old, new, place):
        return self._schemas(old, new, self._input, place)

    def _outputs(self, old, new, place):
        return self._schemas(old, new, self._output, place)

    def _schemas(self, old, new, compare, place):
        """Each old alternative needs a new one that keeps it. An answer may have no others."""
        if (pair := (id(old), id(new), compare)) in self._open:
            return []
        self._open.add(pair)
        olds, news = _alternatives(self.old, old), _alternatives(self.new, new)
        found = [[list(compare(was, now, place)) for now in news] for was in olds]
        self._open.remove(pair)
        choices = [*found, *zip(*found, strict=True)] if compare == self._output else found
        return list(dict.fromkeys(each for choice in choices for each in min(choice, key=len)))

    def _input(self, old, new, place):
        kinds = old.get("type"), new.get("type")
        if kinds[1] not in (None, kinds[0]) and kinds != ("integer", "number"):
            yield f"{place}: its type changed"
            return
        if old.get("nullable") and not new.get("nullable"):
            yield f"{place}: null is refused"
        if "enum" in new and any(value not in new["enum"] for value in old.get("enum", [object()])):
            yield f"{place}: it takes fewer values"
        narrower = [key for key in _LOWER_BOUNDS if new.get(key, -math.inf) > old.get(key, -math.inf)]
        narrower += [key for key in _UPPER_BOUNDS if new.get(key, math.inf) < old.get(key, math.inf)]
        narrower += [key for key in _DEMANDS if new.get(key) and new[key] != old.get(key)]
        yield from (f"{place}: its {key} refuses more" for key in narrower)
        if "default" in old and new.get("default") != old["default"]:
            yield f"{place}: its default changed"
        if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
            yield f"{place}: other fields are refused"
        for name in sorted(set(new.get("required", ())) - set(old.get("required", ()))):
            yield f"{place}.{name}: now required"
        yield from self._parts(old, new, self._inputs, place)

    def _output(self, old, new, place):
        if any(key in old and new.get(key) != old[key] for key in ("type", "format")):
            yield f"{place}: its type changed"
            return
        if new.get("nullable") and not old.get("nullable") and "type" in old:
            yield f"{place}: may now be null"
        if "enum" in new and any(value not in new["enum"] for value in old.get("enum", ())):
            yield f"{place}: one of its values is gone"
        for name in old.get("required", ()):
            if name in new.get("properties", {}) and name not in new.get("required", ()):
                yield f"{place}.{name}: may now be missing"
        yield from self._parts(old, new, self._outputs, place)

    def _parts(self, old, new, compare, place):
        for name, field in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{place}.{name}: removed"
            else:
                yield from compare(field, now, f"{place}.{name}")
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                yield from compare(old[key], new[key] if isinstance(new.get(key), dict) else {}, f"{place}[]")

    def _resolved(self, old, new):
        return _followed(self.old, old), _followed(self.new, new)


def _followed(document, value):
    while "$ref" in value:
        value = reduce(operator.getitem, value["$ref"].split("/")[1:], document)
    return value


def _parameters(document, operation):
    """As the schema of one object."""
    given = [_followed(document, each) for each in operation.get("parameters", ())]
    named = {f"{each['in']}:{each['name']}": each for each in given}
    return {
        "properties": {name: each.get("schema", {}) for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _alternatives(document, schema):
    """Schemas without $ref, allOf, oneOf or anyOf at their top."""
    schema = dict(_followed(document, schema))
    choices = [*schema.pop("oneOf", ()), *schema.pop("anyOf", ())]
    groups = [[part] for part in schema.pop("allOf", ())] + ([choices] if choices else [])
    found = [schema]
    for group in groups:
        options = [option for each in group for option in _alternatives(document, each)]
        found = [_merged(option, outer) for outer in found for option in options]
    return found


def _merged(inner, outer):
    return (inner | outer) | {
        "properties": inner.get("properties", {}) | outer.get("properties", {}),
        "required": [*inner.get("required", ()), *outer.get("required", ())],
    }
