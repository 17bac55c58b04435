"""Sites besides the tests' own, each with a folder, a key and a database, that this process can step into."""

import shutil
import sqlite3
import uuid
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import environ
import psycopg
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from cardsite import databases
from tests.site import POSTGRESQL, Site


class Place(Site):
    """It starts with no tables, and is on PostgreSQL if the tests are, unless it is to be `embedded`."""

    def __init__(self, home, *, embedded=False):
        super().__init__(home)
        self.file = home / "cardsite.sqlite3" if embedded or not POSTGRESQL else None
        self.environment["CARDSITE_SECRET_KEY"] = uuid.uuid4().hex * 2

    def __enter__(self):
        self.home.mkdir(exist_ok=True)
        if not self.file:
            self.create_database()
        return self

    def copy_from(self, other):
        """Of the same kind of database."""
        if self.file:
            shutil.copy(other.file, self.file)
        else:
            mine, theirs = (urlsplit(each.environment["DATABASE_URL"]).path[1:] for each in (self, other))
            with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
                admin.execute(f"DROP DATABASE {mine}")
                admin.execute(f"CREATE DATABASE {mine} TEMPLATE {theirs}")
        return self

    def connect(self):
        """With the driver alone."""
        if self.file:
            return sqlite3.connect(self.file, isolation_level=None, timeout=0)
        return psycopg.connect(self.environment["DATABASE_URL"], autocommit=True)

    @contextmanager
    def inside(self):
        """The test must have unblocked the database."""
        url = self.environment["DATABASE_URL"]
        given = databases.postgresql(environ.Env.db_url_config(url)) if url else databases.sqlite(self.file)
        own = ConnectionHandler({"default": given}).create_connection("default")
        key = self.environment["CARDSITE_SECRET_KEY"]
        with ExitStack() as stack:
            stack.enter_context(
                override_settings(HOME=self.home, EMBEDDED_DATABASE=self.file, SECRET_KEY=key)
            )
            stack.callback(connections.__setitem__, "default", connections["default"])
            stack.callback(ContentType.objects.clear_cache)
            stack.callback(own.close)
            connections["default"] = own
            yield self

    def copies(self):
        return sorted((self.home / "backups").glob("*"))
