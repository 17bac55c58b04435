import json

from tests.decks.rulings.making import ENTRY, position


def test_a_ruling_from_question_to_successor(no_rulings, cast, judge, as_user):
    player, client = as_user(cast.player), as_user(judge)
    asked = player.post("/api/v1/questions/", {"game": "vanguard", "text": "Well?"}, "json").json()
    assert client.get("/api/v1/questions/waiting/").json()["results"] == [asked]
    new = ENTRY | {"game": "vanguard", "cards": ["Wingal"], "position": json.loads(position())}
    ruling = client.post("/api/v1/rulings/", new | {"answers": asked["code"]}, "json").json()
    assert (ruling["cards"], ruling["position"]["expect"]) == (["Wingal (TD01/009EN)"], {"1": {"damage": 3}})
    assert player.get(f"/api/v1/questions/{asked['code']}/").json()["ruling"] == ruling["slug"]

    url, edit = f"/api/v1/rulings/{ruling['slug']}/", ruling | {"seen": ruling["version"]}
    assert [client.put(url, edit | {"answer": a}, "json").status_code for a in ("One.", "Two.")] == [200, 409]
    later = client.post("/api/v1/rulings/", new | {"supersedes": ruling["slug"]}, "json").json()
    assert player.get("/api/v1/rulings/?card=wingal&in_format=vanguard-classic").json()["results"] == [later]
    history = player.get(f"{url}history/").json()["results"]
    assert [each["verb"] for each in history] == ["Superseded", "Changed", "Published"]
    assert history[1]["differences"] == [["Answer", "No.", "One."]]


def test_faults_come_by_field(judge, as_user):
    answer = as_user(judge).post(
        "/api/v1/rulings/", ENTRY | {"game": "vanguard", "rules": ["V0"], "position": []}, "json"
    )
    assert (answer.status_code, list(answer.json())) == (400, ["rules", "position"])


def test_the_rules_and_the_glossary(db, client):
    assert client.get("/api/v1/rules/buddyfight/").json()["chapters"][0]["rules"][0]["id"] == "B1"
    assert "Soulguard" in [each["name"] for each in client.get("/api/v1/rules/buddyfight/glossary/").json()]
