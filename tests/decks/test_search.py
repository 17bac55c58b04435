from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decks.cards.models import Card
from decks.cards.search.results import Results
from decks.cards.search.syntax import BadQuery
from decks.formats.restricting import save_list
from foundation.accounts.actors import SYSTEM
from tests.data import card_row, count_queries, import_csv, import_rows


@pytest.fixture
def find(db, client):
    """Among the cards of set BT20 and of Buddyfight, by the first word of their names."""
    client.get("/cards/")  # the routes bring the format filter
    import_rows(
        card_row(
            "Ash Dragon",
            "BT20/001EN",
            clan="Kagero",
            grade=3,
            power=11000,
            shield=None,
            effect="Soul-Charge 1.",
        ),
        card_row(
            "Birch Knight",
            "BT20/002EN",
            grade=2,
            power=9000,
            effect="Charge at a soul, and a dragon gets +1.",
        ),
        card_row("Cédric “Яeverse”", "BT20/003EN", clan="Gold Paladin", grade=2, power=10000, race="Elf"),
        card_row("Dove: Or (Not", "BT20/004EN", type="Trigger Unit", grade=0, trigger="heal", shield=10000),
        card_row("エルム Elm", "V-BT20/001EN", clan="Kagero", effect=None),
    )
    rows = "BT20/0001EN,Fir,Monster,Dragon World,1,3000\nBT20/0002EN,Gum,Monster,Star Dragon World,2,12000"
    import_csv(f"Number,Name,Type,World,Size,Power\n{rows}", game="buddyfight")

    def first_words(query):
        cards = Results(query, by=SYSTEM)[:200]
        return " ".join(card.name.split()[0] for card in cards if "BT20" in card.numbers[0])

    return first_words


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("dragon", "Ash Birch Fir Gum"),
        ("name:dragon", "Ash"),
        ("bir kni", "Birch"),
        ("ashdragon", "Ash"),
        ("cedric reverse", "Cédric"),
        ("brich knigth", "Birch"),
        ("エルム", "エルム"),
        ("Dove: Or (Not", "Dove:"),
        ("bt20/003", "Cédric"),
        ("elf grade=2", "Cédric"),
        ("clan:kagero grade>=2 power>9000", "Ash"),
        ('text:"soul charge"', "Ash"),
        ("text:“soul charge”", "Ash"),
        ("text:soul text:charge", "Ash Birch"),
        ("trigger:heal", "Dove:"),
        ("world:dragon", "Fir"),
        ("world:star", "Gum"),
        ("size<=1", "Fir"),
        ("clan:paladin", "Birch Cédric Dove:"),
        ('clan:"royal paladin" grade!=0', "Birch"),
        ("power>=11,000", "Ash Gum"),
        ("shield:none game:vanguard", "Ash"),
        ("format:vanguard-clan clan:kagero", "Ash"),
        ("f:v-premium", "エルム"),
        ("is:automated", "Cédric Dove:"),
        ("missing:text game:vanguard", "エルム"),
        ("-clan:paladin -game:buddyfight", "Ash エルム"),
        ("grade=3 or grade=2 power<10000", "Ash Birch"),
        ("(grade=3 OR grade=2) and power<10000", "Birch"),
        ("set:bt20 -(grade>=2 or game:buddyfight)", "Dove:"),
        ("grade>=2 sort:-power", "Ash Cédric Birch"),
        ("set:bt20 game:vanguard sort:shield sort:-name", "Cédric Birch Dove: Ash"),
        ("clan:nowhere", ""),
        ("shield!=none grade>=2", "Birch Cédric"),
        ("race:none grade=2", "Birch"),
        ("clan:-", ""),
        ('text:"+1"', "Birch"),
        ('text:"-1"', ""),
    ],
)
def test_queries(find, query, found):
    assert find(query) == found


def test_the_closest_names_come_first(db):
    names = [card.name for card in Results("blaster blade", by=SYSTEM)[:9]]
    assert names == ["Blaster Blade", "Exculpate the Blaster", "Solitary Knight, Gancelot", "Wingal"]


def test_the_likeliest_name_comes_first_after_a_typo(db):
    import_rows(card_row("Awakened Blaster Blade", "BT20/001EN"))
    assert [card.name for card in Results("blastr blade", by=SYSTEM)[:1]] == ["Blaster Blade"]


def test_a_format_leaves_out_what_it_bans(find, classic):
    save_list(
        format=classic, starts=classic.lists.last().starts.replace(2020), text="Banned: Ash Dragon", by=SYSTEM
    )
    assert (find("format:vanguard-clan grade=3"), find("format:vanguard-extreme grade=3")) == ("", "Ash")


@pytest.mark.parametrize(
    ("query", "marked", "cause"),
    [
        ("dragon grde>2", "grde>2", "Did you mean grade?"),
        ("grade>=two", "grade>=two", "takes a whole number"),
        ("clan>kagero", "clan>kagero", "takes a colon"),
        ("grade >= 2", ">=", "without spaces"),
        ("clan: kagero", "clan:", "Give a value"),
        ("trigger:haelth", "trigger:haelth", "Did you mean heal?"),
        ("format:chess x", "format:chess", "no format"),
        ("is:shiny", "is:shiny", "Try automated"),
        ('a text:"soul', '"soul', "quote is not closed"),
        ("(a (b)", "(", "not closed"),
        ("a) b", ")", "closes nothing"),
        ("a or", "or", "missing"),
        ("a sort:colour", "sort:colour", "no order"),
        ("(a sort:power)", "sort:power", "outside brackets"),
        ("(" * 9 + "a" + ")" * 9, "(", "8 deep"),
        ("a " * 40 + "z", "z", "40 words"),
        ("a" * 500 + "z", "z", "500 characters"),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_query_points_at_its_mistake(find, query, marked, cause):
    with pytest.raises(BadQuery) as refusal:
        find(query)
    assert query[refusal.value.start : refusal.value.end] == marked
    assert cause in refusal.value.cause


ATOMS = {
    "grade>=2": lambda facts: facts["grade"] >= 2,
    "power<8000": lambda facts: facts["power"] < 8000,
    "clan:kagero": lambda facts: facts["clan"] == "Kagero",
    "trigger:draw": lambda facts: facts["trigger"] == "draw",
    "shield=5000": lambda facts: facts["shield"] == 5000,
}
TREES = st.recursive(
    st.sampled_from(list(ATOMS.items())),
    lambda trees: st.one_of(
        trees.map(lambda a: (f"-({a[0]})", lambda f: not a[1](f))),
        st.tuples(trees, trees).map(lambda t: (f"{t[0][0]} {t[1][0]}", lambda f: t[0][1](f) and t[1][1](f))),
        st.tuples(trees, trees).map(
            lambda t: (f"({t[0][0]} or {t[1][0]})", lambda f: t[0][1](f) or t[1][1](f))
        ),
    ),
    max_leaves=6,
).filter(lambda tree: tree[0].count("(") <= 8)
fixtures_are_only_read = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@fixtures_are_only_read
@given(TREES)
def test_the_index_agrees_with_plain_python(db, tree):
    query, holds = tree
    found = {card for card in Results(query, by=SYSTEM)[:500] if card.game == "vanguard"}
    assert found == {card for card in Card.objects.filter(game="vanguard") if holds(card.facts)}


@fixtures_are_only_read
@given(
    st.lists(
        st.sampled_from([*"()-\"':*!&|\\ é①²", " or ", "AND", "NOT", "text:", "grade>", "sort:", "1", "a"])
    )
)
def test_no_query_is_a_server_error(db, client, parts):
    assert client.get("/cards/", {"q": "".join(parts)}).status_code == 200


def test_the_deepest_query_within_the_limits_runs(find):
    assert find("-(x-ray or zz " * 8 + "ash" + ")" * 8 + " set:bt20 grade=3") == "Ash"


@pytest.mark.parametrize(
    ("form", "query"),
    [
        ({"was": "", "q": "dragon", "clan": "Royal Paladin"}, 'dragon clan:"Royal Paladin"'),
        ({"was": "clan:kagero grade>1", "q": "clan:kagero grade>1", "clan": ""}, "grade>1"),
        ({"was": "clan:kagero", "q": "wingal", "clan": "Kagero"}, "wingal"),
        ({"was": "", "q": "a or b", "grade": "2", "sort": "-power"}, "(a or b) grade:2 sort:-power"),
    ],
)
def test_the_menus_write_the_same_query(db, client, form, query):
    assert parse_qs(urlsplit(client.get("/cards/", form)["Location"]).query) == {"q": [query]}


@pytest.mark.parametrize("url", ["/cards/?q={}", "/cards/?view=table&q={}", "/api/v1/cards/vanguard/?q={}"])
def test_queries_do_not_grow_with_the_results(db, client, url):
    client.get(url.format("x"))
    assert count_queries(lambda: client.get(url.format("td01/009"))) == count_queries(
        lambda: client.get(url.format(""))
    )


def test_imported_text_stays_text(db, client):
    effect = "[ACT](RC):<script>alert(1)</script> <Kagero>"
    import_rows(card_row("<i>Sly", "BT01/090EN", clan='"><u>', effect=effect))
    for url in ("/cards/vanguard/i-sly/", "/cards/?q=sly&view=table", "/cards/?q=<u>:%22"):
        assert not any(markup in client.get(url).text for markup in ("<i>Sly", "<u>", "<script>alert"))
    assert "«Kagero»" in client.get("/cards/vanguard/i-sly/").text
