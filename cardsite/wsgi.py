import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
if settings.EMBEDDED_DATABASE:
    # The REST framework loads PostgreSQL's driver if it can, which costs a tenth of this process's memory.
    sys.modules["psycopg"] = None  # type: ignore[assignment]
application = get_wsgi_application()
