"""The `cardsite` command."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError

from cardsite.environment import BadSetting
from cardsite.home import UnusableHome
from cardsite.set_up import set_up_embedded_database
from engine.core.build import BUILD
from foundation.commands import UNUSABLE, as_json_error
from foundation.errors import Refused

# These need no database, or see to it themselves.
_WITHOUT_SET_UP = {
    "backup",
    "check",
    "makemigrations",
    "migrate",
    "pair",
    "replay",
    "restore",
    "serve",
    "showmigrations",
    "spectacular",
    "standings",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever the locale: JSON is UTF-8, and so are card names
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("cardsite"), f"The engine runs {BUILD}.", sep="\n")
        return
    try:
        django.setup()
        wants_help = not arguments or not {"-h", "--help"}.isdisjoint(arguments)
        if not wants_help and arguments[0] in get_commands().keys() - _WITHOUT_SET_UP:
            set_up_embedded_database()
        execute_from_command_line(["cardsite", *arguments])
    except (BadSetting, CommandError, Refused, UnusableHome) as error:
        _fail(str(error))
    except DatabaseError as error:
        where = settings.EMBEDDED_DATABASE or "The database at DATABASE_URL"
        hint = "" if settings.EMBEDDED_DATABASE else "\nIf it is new or was upgraded, run `cardsite migrate`."
        _fail(f"{where} cannot be used: {str(error).splitlines()[0]}{hint}")
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(message: str) -> None:
    if "--json" in sys.argv:
        print(as_json_error(message))
    print(message, file=sys.stderr)
    sys.exit(UNUSABLE)
