import pytest
from django.db import connection

from decks.cards.models import Printing
from tests.data import import_csv


def test_postgresql_knows_the_librarys_size_straight_after_a_large_import(db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite plans without statistics.")
    import_csv("Number,Name,Type\n" + "\n".join(f"BT90/{n:03}EN,Unit {n},Normal Unit" for n in range(1, 301)))
    with connection.cursor() as cursor:
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'cards_printing'")
        assert cursor.fetchone() == (Printing.objects.count(),)
