"""The site's settings, in a folder of their own, so that tests never touch a real site.

CARDSITE_TEST_DATABASE_URL and CARDSITE_TEST_BROKER_URL run them on PostgreSQL and Redis instead.
"""

import atexit
import os
import shutil
import tempfile

_home = os.environ["CARDSITE_HOME"] = tempfile.mkdtemp(prefix="cardsite-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("CARDSITE_TEST_DATABASE_URL", "")
os.environ["CARDSITE_CARD_LISTS_MIRROR"] = "http://127.0.0.1:0"  # no test may reach for the public lists
os.environ["CELERY_BROKER_URL"] = ""  # no worker listens to this process, so its wake-ups stay in its folder

from cardsite.settings import *  # noqa: E402, F403
from cardsite.settings import DATABASES, EMBEDDED_DATABASE, HOME  # noqa: E402

if EMBEDDED_DATABASE:
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}  # a file, as threads share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
