import pytest

from decks.rulings import questions, services
from decks.rulings.models import Question, Ruling
from foundation.errors import Conflict, Refused
from foundation.locks import fingerprint
from tests.data import card_row, import_rows
from tests.decks.rulings.making import ENTRY, VANGUARD, entry, publish


@pytest.fixture
def question(cast):
    return questions.ask(
        game=VANGUARD, text="My secret plan?", cards=["wingal"], rules=["v16"], by=cast.player
    )


def test_a_player_may_have_ten_questions_waiting(question, cast, judge):
    with pytest.raises(Refused, match="asked this already"):
        questions.ask(game=VANGUARD, text=question.text, cards=["Wingal"], by=cast.player)
    for number in range(9):
        questions.ask(game=VANGUARD, text=f"{number}?", by=cast.player)
    with pytest.raises(Refused, match="10 questions waiting"):
        questions.ask(game=VANGUARD, text="One more?", by=cast.player)
    questions.answer(question=question, answer="No.", by=judge)
    questions.ask(game=VANGUARD, text="One more?", by=cast.player)


def test_a_ruling_cannot_answer_a_question_of_another_game(question, judge, as_user):
    earlier = publish(game="buddyfight")
    url = f"/rulings/new/?supersedes={earlier.slug}&answers={question.code}"
    assert "It is of Buddyfight, not Vanguard." in as_user(judge).post(url, ENTRY).text
    assert Ruling.objects.get(pk=earlier.pk).superseded_by is None


def test_publishing_answers_the_player_and_gives_away_nothing_else(question, cast, judge, as_user):
    client, url = as_user(judge), f"/rulings/new/?answers={question.code}"
    assert client.post(question.get_absolute_url(), {"answer": "For you alone.", "publish": ""}).url == url
    assert all(
        each in client.get(url).text for each in ("For you alone.", "Wingal (TD01/009EN)", 'value="V16"')
    )
    public = as_user(None).get(client.post(url, ENTRY).url).text
    assert ENTRY["question"] in public
    assert not any(each in public for each in ("secret plan", "For you alone", ">player"))
    own = as_user(cast.player).get(question.get_absolute_url()).text
    assert all(each in own for each in ("For you alone.", ENTRY["question"]))
    assert as_user(cast.opponent).get("/api/v1/questions/").json()["results"] == []


def test_a_judge_is_offered_the_rulings_that_may_answer(no_rulings, question, judge, as_user):
    near, far, client = publish(cards=["Wingal"]), publish("Other?"), as_user(judge)
    page = client.get(question.get_absolute_url()).text
    assert (near.slug in page, far.slug in page) == (True, False)
    client.post(
        question.get_absolute_url(), {"ruling": f"https://site.test/rulings/{near.slug}/?step=2#walk"}
    )
    assert Question.objects.get().ruling == near


def test_two_judges_do_not_answer_over_each_other(question, cast, judge):
    seen = fingerprint(question.as_answered)
    services.publish(game=VANGUARD, entry=entry(), answers=question, by=judge)
    with pytest.raises(Conflict):
        questions.answer(question=question, answer="Yes.", seen=seen, by=cast.owner)
    with pytest.raises(Conflict, match="answered already"):
        services.publish(game=VANGUARD, entry=entry(question="Again?"), answers=question, by=cast.owner)
    assert not Ruling.objects.filter(question="Again?").exists()
    with pytest.raises(Conflict, match="it stays"):
        questions.withdraw(question=question, by=cast.player)


def test_an_answer_needs_words_or_a_ruling_of_the_same_game(question, judge):
    for given, why in (
        ({"answer": " "}, "Write an answer"),
        ({"ruling": publish(game="buddyfight")}, "Buddyfight"),
    ):
        with pytest.raises(Refused, match=why):
            questions.answer(question=question, **given, by=judge)


def test_a_question_waits_again_if_its_only_answer_is_removed(question, judge):
    services.remove(
        ruling=services.publish(game=VANGUARD, entry=entry(), answers=question, by=judge), by=judge
    )
    assert list(Question.objects.waiting()) == [question]


def test_a_player_need_not_tell_namesakes_apart_but_a_ruling_must(cast):
    import_rows(card_row("Wingal", "V-BT01/099EN", power=8000))
    asked = questions.ask(game=VANGUARD, text="Twice?", cards=["wingal", "TD01/005EN"], by=cast.player)
    assert asked.cards == ["Wingal", "Blaster Blade (TD01/005EN)"]
    with pytest.raises(Refused, match="Did you mean"):
        questions.ask(game=VANGUARD, text="Thrice?", cards=["Wingul"], by=cast.player)
    with pytest.raises(Refused, match="2 cards have this name"):
        publish(cards=asked.cards)
