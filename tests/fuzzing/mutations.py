"""Damage that keeps most of a file's shape, so that it gets past the first check."""

import io
import json
import re
import zipfile

from tests.fuzzing import values

_TOKEN = re.compile(r"\w+|\W")
_SIGNS = [*" \t\n,;:|\"'()[]<>{}-/@#.&=*x1T", "\r", " and ", "\ufeff"]


def of_text(text, chance, *, most):
    """One time in four, something is repeated up to `most` characters, which shows any quadratic work."""
    tokens = _TOKEN.findall(text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(tokens) + 1)
        new = chance.choice([[], _SIGNS, _SIGNS, values.WORDS, tokens, tokens])
        tokens[at : at + chance.choice([0, 1, 1, 3])] = [chance.choice(new)] if new else []
    if chance.random() < 0.25:
        at = chance.randrange(len(tokens) + 1)
        run = "".join(tokens[at : at + chance.choice([0, 0, 1, 2, 8])]) or chance.choice(_SIGNS)
        room = chance.choice([250, most // 3, most - sum(map(len, tokens))])
        tokens.insert(at, run * (room // len(run)))
    return "".join(tokens)


def of_json(document, chance):
    """A value gives way to a hostile one, to another of its name, to its own parent, or to many of itself."""
    for _ in range(chance.randint(1, 2)):
        places = [*values.places_in(document)][1:] or [()]
        place = chance.choice(places)
        old, namesake = values.at(document, place), chance.choice([p for p in places if p[-1:] == place[-1:]])
        alike = {int: values.NUMBERS, str: values.TEXTS, list: [[], _many(old)]}
        choices = [alike.get(type(old), [None]), values.VALUES, [values.at(document, place[:-2])]]
        new = chance.choice(chance.choice([*choices, *[[values.at(document, namesake)]] * 3]))
        document = values.replaced(document, place, new)
    return json.dumps(document)


def _many(items):
    return items * (1 + 100 // len(items)) if items and isinstance(items, list) else items


def of_bytes(content, chance):
    damaged = bytearray(content)
    telling = [at for at, byte in enumerate(content) if byte]
    for at in chance.sample(telling, chance.randint(1, 4)):
        damaged[at] = chance.choice([0, 1, 0x7F, 0xFF, chance.randrange(256)])
    return bytes(damaged[: chance.choice([None, None, None, chance.choice(telling)])])


def of_archive(content, chance):
    """The archive's own bytes, or the XML of a sheet inside it."""
    if chance.random() < 0.4:
        return of_bytes(content, chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        chosen = chance.choice([name for name in old.namelist() if re.search("sheet1|workbook.xml$", name)])
        for name in old.namelist():
            text = old.read(name).decode()
            text = of_text(text, chance, most=50_000) if name == chosen else text
            new.writestr(name, text.encode(errors="replace"))
    return packed.getvalue()
