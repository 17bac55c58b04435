import pytest

from cardsite import demo
from decks.builder.models import Deck
from decks.builder.services import copy_deck
from foundation.accounts.models import User
from foundation.accounts.services import issue_owner_link
from tests.data import ODDITY, WINGAL, import_rows
from tournaments.events import entries, services
from tournaments.events.models import Event, Match
from tournaments.leagues.models import Season
from tournaments.leagues.tables import tables_of
from tournaments.play.models import PlayedGame

pytestmark = pytest.mark.usefixtures("db")


def test_an_empty_site_is_filled_once_with_labelled_samples(client):
    issue_owner_link()
    demo.fill_empty_site()
    demo.fill_empty_site()
    assert [each.is_sample for each in (*Deck.objects.all(), *Event.objects.all())] == [True] * 8
    assert Match.objects.filter(source="simulated").count() == PlayedGame.objects.count() == 3 * 3 + 2
    assert client.get("/events/").text.count(">Sample</span>") == 4
    [table] = tables_of(Season.objects.get())
    assert (len(table.stages), len(table.lines)) == (3, 7)


@pytest.mark.parametrize(
    "use",
    [
        lambda: User.objects.create_user("ada"),
        lambda: import_rows(WINGAL),
        lambda: import_rows(ODDITY | {"effect": None}),
    ],
)
def test_a_site_with_data_is_left_alone(use):
    use()
    demo.fill_empty_site()
    assert not Deck.objects.exists()


def test_removed_samples_stay_away():
    demo.fill_empty_site()
    demo.remove_samples(by=User.objects.create_superuser("owner"))
    demo.fill_empty_site()
    assert (Deck.objects.count(), Event.objects.count(), User.objects.count()) == (0, 0, 1)
    assert not Season.objects.exists()


def test_removing_samples_keeps_what_people_made_of_them(classic):
    demo.fill_empty_site()
    owner, sample = User.objects.create_superuser("owner"), Deck.objects.first()
    event = services.create_event(name="Real", format=classic, date=sample.updated_at.date(), by=owner)
    entries.sign_up(event=event, deck=sample, by=owner)
    copy = copy_deck(deck=sample, by=owner)
    demo.remove_samples(by=owner)
    assert (list(Deck.objects.all()), list(Event.objects.all())) == ([copy], [event])
    assert event.entries.get().seats.get().revision.contents(classic).verdict(event.date).legal
