import gc
import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from foundation.ui.assets import with_assets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
if settings.EMBEDDED_DATABASE:
    # The REST framework loads PostgreSQL's driver if it can, which costs a tenth of this process's memory.
    sys.modules["psycopg"] = None  # type: ignore[assignment]
application = with_assets(get_wsgi_application())

reverse("home")  # loads every page now, so that no visitor waits for that
# All requests stand still while the collector runs, so spare it what will never be garbage.
gc.freeze()
gc.set_threshold(10_000)
# A thread waits this long for the interpreter after each query. At Python's 5 ms, so does the lock it holds.
sys.setswitchinterval(0.001)
