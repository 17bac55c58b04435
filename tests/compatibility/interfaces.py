"""What this release offers to other programs: its API, pages, commands and variables."""

import json
import re
from importlib.resources import files

from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

_PACKAGES = ("foundation", "decks", "tournaments", "cardsite")


def openapi_document():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


def offers():
    """One line for each. A line that begins `needs` is a demand on the user, so only a new one is a break."""
    return sorted({*_pages(get_resolver().url_patterns), *_commands(), *_variables()})


def withdrawn(old, new):
    demands = {line for line in {*old, *new} if line.startswith("needs ")}
    on_old_commands = {line for line in demands if f"command {line.split()[1]}" in old}
    return sorted((set(old) - set(new) - demands) | (on_old_commands - set(old)))


def _pages(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + re.sub(r"<(\w+:)?\w+>", "<>", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from _pages(pattern.url_patterns, route)
        elif not route.startswith("/api/"):
            yield f"page {route}"


def _commands():
    of_django = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if name == "migrate":  # its flags are Django's
            yield "command migrate"
        elif app.startswith(_PACKAGES):
            actions = load_command_class(app, name).create_parser("cardsite", name)._actions
            yield from of_command(name, [action for action in actions if action.dest not in of_django])


def of_command(name, actions):
    yield f"command {name}"
    in_order = [action for action in actions if not action.option_strings]
    for action in actions:
        for called in action.option_strings or [f"argument-{in_order.index(action) + 1}"]:
            yield f"command {name} {called}{'' if action.nargs == 0 else ' VALUE'}"
            if action.nargs in ("*", "+"):
                yield f"command {name} {called} VALUE..."
            yield from (f"command {name} {called} {choice}" for choice in action.choices or ())
            if action.required and action.nargs != "*":
                yield f"needs {name} {called}"


def _variables():
    source = "".join(path.read_text() for path in files("cardsite").glob("*.py"))
    return (
        f"variable {name}" for name in re.findall(r'"(CARDSITE_\w+|DATABASE_URL|CELERY_BROKER_URL)"', source)
    )
