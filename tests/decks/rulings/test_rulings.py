"""Publishing, changing and superseding, and the rulings that ship."""

import re
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from msgspec import structs

from decks.games.registry import GAMES
from decks.rulings import services
from decks.rulings.contents import Faults
from decks.rulings.models import Change, Ruling
from decks.rulings.shipped import load_shipped_rulings
from foundation.accounts.actors import SYSTEM
from foundation.errors import Conflict, Refused
from tests.decks.rulings.making import ENTRY, VANGUARD, entry, import_text, publish

pytestmark = pytest.mark.usefixtures("db")


def test_an_organisations_judge_is_no_rules_judge(cast, event, judge):
    for user in (cast.judge, cast.organiser, cast.editor):
        with pytest.raises(PermissionDenied):
            publish(by=user)
    assert publish(by=judge).history.get().by == "rules-judge"


def test_subjects_are_read_as_people_type_them():
    content = publish(
        cards=["wingal; td01/005en", "Wingal"],
        keywords=["counter-blast"],
        rules=["v5–7 T1,V5"],
        formats=["Vanguard Classic"],
    ).content
    assert [str(card) for card in content.cards] == ["Wingal (TD01/009EN)", "Blaster Blade (TD01/005EN)"]
    assert (content.keywords, content.formats) == (("Counter Blast",), ("vanguard-classic",))
    assert content.rules == ("V5", "V6", "V7", "T1")


def test_every_faulty_field_is_named_at_once():
    with pytest.raises(Faults) as refusal:
        publish(
            " ", answer="x" * 5001, cards=["Wingul"], rules=["B1"], keywords=["Fly"], formats=["buddyfight"]
        )
    assert refusal.value.by_field == {
        "question": "It cannot be empty.",
        "answer": "It has 5,001 characters; the most is 5,000.",
        "cards": "No card here is called “Wingul”. Did you mean “Wingal”?",
        "keywords": "The Vanguard glossary has no keyword “Fly”.",
        "rules": "Vanguard has no rule “B1”.",
        "formats": "Buddyfight is no format of Vanguard.",
    }


def test_sending_a_ruling_twice_publishes_it_once():
    first = publish()
    with pytest.raises(Conflict, match=first.slug):
        publish()
    assert publish(answer="Yes.", supersedes=first).slug == f"{first.slug}-2"


def test_the_history_says_who_changed_what(judge, client):
    ruling = publish(rules=["V16"])
    changed = entry(answer="No, <never>.", rules=["V16", "V17"], date=date(2021, 1, 2))
    for _ in range(2):
        services.change(ruling=ruling, entry=changed, note="Clearer", by=judge)
    latest, _ = ruling.history.all()
    assert (str(latest), latest.note) == ("Changed by rules-judge", "Clearer")
    assert latest.differences == [
        ["Answer", "No.", "No, <never>."],
        ["Date", "2020-05-17", "2021-01-02"],
        ["Rules", "V16", "V16; V17"],
    ]
    assert "<del>No.</del><ins>No, &lt;never&gt;.</ins>" in client.get(ruling.get_absolute_url()).text


def test_an_edit_from_a_stale_form_shows_the_other_change_and_keeps_what_was_typed(judge, as_user):
    ruling, client = publish(), as_user(judge)
    url = f"/rulings/{ruling.slug}/edit/"

    def seen(page):
        return {"seen": re.search(r'name="seen" value="(\w+)"', page.text)[1]}

    opened = client.get(url)
    services.change(ruling=ruling, entry=entry(answer="Theirs."), by=SYSTEM)
    refused = client.post(url, ENTRY | {"answer": "Mine."} | seen(opened))
    assert all(part in refused.text for part in ("changed elsewhere", "<ins>Theirs.</ins>", "Mine."))
    assert Ruling.objects.get(pk=ruling.pk).answer == "Theirs."
    client.post(url, ENTRY | {"answer": "Mine."} | seen(refused))
    assert Ruling.objects.get(pk=ruling.pk).answer == "Mine."


def test_a_superseded_ruling_points_onward_and_leaves_lists(no_rulings, client):
    old = publish("Oldest?", cards=["Wingal"])
    middle = publish("Middling?", cards=["Wingal"], supersedes=old)
    new = publish("Newest?", cards=["Wingal"], supersedes=middle)
    page = client.get(old.get_absolute_url()).text
    assert middle.get_absolute_url() in page
    assert new.get_absolute_url() in page
    for path, shown in {"/rulings/": 1, "/cards/vanguard/wingal/": 1, "/rulings/?superseded=true": 3}.items():
        assert len(re.findall("Oldest|Middling|Newest", client.get(path).text)) == shown


def test_superseding_makes_no_circle_and_stays_in_its_game():
    a = publish("A?")
    b = publish("B?", supersedes=a)
    c = publish("C?", supersedes=b)
    for successor, why in ((c, "itself"), (a, "neither"), (publish(game="buddyfight"), "of Buddyfight")):
        with pytest.raises(Refused, match=why):
            services.supersede(ruling=c, successor=successor, by=SYSTEM)
    with pytest.raises(Conflict, match="superseded already"):
        publish("D?", supersedes=a)
    assert not Ruling.objects.filter(question="D?").exists()
    assert services.supersede(ruling=a, successor=None, by=SYSTEM).history.first().verb == "Put back in force"


def test_removing_a_ruling_closes_the_gap_that_it_leaves():
    a = publish("A?")
    b = publish("B?", supersedes=a)
    c = publish("C?", supersedes=b)
    services.remove(ruling=b, by=SYSTEM)
    assert Ruling.objects.get(pk=a.pk).superseded_by == c
    services.remove(ruling=c, by=SYSTEM)
    assert Ruling.objects.get(pk=a.pk).superseded_by is None


def test_shipped_rulings_are_loaded_once_and_each_has_its_cards():
    load_shipped_rulings()
    slugs = {each.slug for game in GAMES.values() for each in game.shipped_rulings()}
    rulings = list(Ruling.objects.whole())
    assert {each.slug for each in rulings} == slugs
    assert Change.objects.count() == len(slugs)
    assert all(mention.printing for each in rulings for mention in each.mentions.all())


def test_a_shipped_ruling_can_only_be_superseded():
    shipped = Ruling.objects.filter(game="vanguard").first()
    with pytest.raises(Refused, match="Supersede it"):
        services.change(ruling=shipped, entry=entry(), by=SYSTEM)
    with pytest.raises(Refused, match="Supersede it"):
        services.remove(ruling=shipped, by=SYSTEM)


def test_an_upgrade_adds_to_the_history_and_keeps_what_the_site_did(monkeypatch):
    reworded, built_on, dropped, *others = VANGUARD.shipped_rulings()
    ours = [
        publish(f"{each.slug}?", supersedes=Ruling.objects.get(slug=each.slug))
        for each in (reworded, built_on)
    ]
    monkeypatch.setattr(
        VANGUARD, "shipped_rulings", lambda: [structs.replace(reworded, answer="New."), *others]
    )
    load_shipped_rulings()
    first, second = (Ruling.objects.get(slug=each.slug) for each in (reworded, built_on))
    assert [first.superseded_by, second.superseded_by] == ours
    assert first.history.first().differences == [["Answer", reworded.answer.strip(), "New."]]
    assert (first.is_shipped, second.is_shipped) == (True, False)
    assert not Ruling.objects.filter(slug=dropped.slug).exists()


def test_commas_part_cards_only_where_they_leave_nothing_else():
    cards = publish(cards=["Wingal,Little Sage, Marron, TD01/005EN"]).content.cards
    assert [card.name for card in cards] == ["Wingal", "Little Sage, Marron", "Blaster Blade"]
    with pytest.raises(Faults, match="is called “Wingal, Brave”"):
        publish(cards=["Wingal, Brave"])


def test_a_long_chain_of_successors_takes_no_more_queries(client, django_assert_max_num_queries):
    rows = (f"r{n},Ask {n}?,No.,Us,2020-01-01,{f'r{n + 1}' if n < 60 else ''}" for n in range(61))
    import_text("\n".join(["Id,Question,Answer,Source,Date,Superseded by", *rows]), game="vanguard")
    with django_assert_max_num_queries(10):
        page = client.get("/rulings/r0/").text
    assert re.findall(r"Ask (\d+)\?</a>", page) == ["1", "60"]
