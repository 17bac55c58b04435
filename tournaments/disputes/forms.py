import re
from typing import Any, Final

from django import forms

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.files.text import Source, read_upload
from foundation.ui.forms import FilesField, ReplacingForm
from foundation.ui.pages import cleaned
from tournaments.disputes import deciding, limits
from tournaments.disputes.models import Case, Decision, Finding
from tournaments.disputes.records import online_games
from tournaments.disputes.statements import require_few
from tournaments.events import scores
from tournaments.events.forms.floor import ScoreForm, button_value
from tournaments.events.models import Event, Match, Score
from tournaments.events.views.games import games_at

STAND: Final = "stand"
OTHER: Final = "other"
REWIND: Final = "rewind-"
_SCORE: Final = re.compile(r"^([0-9])[-–:/ ]+([0-9])(?:[-–:/ ]+([0-9]))?$")


def sources_of(uploads: list[Any]) -> list[Source]:
    require_few(uploads)
    return [read_upload(upload, max_bytes=limits.MAX_PHOTO_BYTES) for upload in uploads if upload]


def _area(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


class StatementForm(forms.Form):
    text = forms.CharField(label="What happened?", required=False, widget=_area(4))
    file = FilesField(
        label="Evidence",
        required=False,
        allow_empty_file=True,
        help_text=f"Up to {limits.MAX_FILES_AT_ONCE} photos of the table, game records or text files.",
    )
    is_private = forms.BooleanField(
        label="Only for the judges", required=False, help_text="For anything that shows a hand."
    )

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        return {"files": sources_of(given.pop("file"))} | given


class CaseForm(StatementForm):
    board = forms.TypedChoiceField(label="Which game?", coerce=int)
    topic = forms.ChoiceField(
        label="What is it about?", choices=Case.Topic.choices, widget=forms.RadioSelect({"class": "picks"})
    )
    field_order = ["board", "topic"]

    def __init__(self, *arguments: Any, match: Match, by: Actor, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.initial["topic"] = Case.Topic.RESULT if match.source else Case.Topic.PLAY
        if match.event.teams != Event.Teams.SEATS:
            del self.fields["board"]
            return
        games = {0: "The teams' whole match"}
        for board in match.boards.all():
            if board.a and board.b:
                games[board.number] = f"Seat {board.number}: {board}"
                if board.a.belongs_to(by) or board.b.belongs_to(by):
                    self.initial["board"] = board.number
        _offer(self, "board", games)


def _offer(form: forms.Form, name: str, choices: dict[Any, str]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class DecisionForm(ReplacingForm):
    outcome = forms.ChoiceField(label="Your decision", widget=forms.RadioSelect({"class": "picks"}))
    score = forms.RegexField(
        _SCORE,
        strip=True,
        label="For another score",
        required=False,
        error_messages={"invalid": "Write it like 1-0-1."},
    )
    to = forms.IntegerField(
        label="For a rewind, the last action that stands",
        required=False,
        min_value=0,
        help_text="The game's record numbers them. The unseen cards are reshuffled.",
    )
    unplayed = forms.BooleanField(
        label="The new result was not played for",
        required=False,
        help_text="As with a no-show. It earns no attendance, and leaves ratings alone.",
    )
    reason = forms.CharField(widget=_area(4), help_text="Both sides read it, and the event's log keeps it.")
    confirmed = forms.BooleanField(label="Go ahead all the same", required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, case: Case, match: Match, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.case, self.match, board = case, match, case.seat_game
        self.initial["seen"] = deciding.as_it_stands(case)
        stored = (board or match).score
        stands = f"The result stands: {scores.in_words(match, board, stored)}" if stored else "Play goes on"
        game = next((each for each in games_at(match, None, is_staff=True) if each.board == board), None)
        rewinds = {f"{REWIND}{each.number}": f"Rewind game {each.number}" for each in online_games(case)}
        results: dict[str, str] = dict(game.choices if game else ())
        if match.round.best_of > 1 or scores.counts_seats(match, board):
            sides = board or match
            results[OTHER] = "Another score"
            self.fields["score"].help_text = f"Won by {sides.a}, won by {sides.b}, and drawn: 1-0-1."
        else:
            del self.fields["score"]
        _offer(self, "outcome", {STAND: stands, **results, **rewinds})
        if not rewinds:
            del self.fields["to"]

    def ask_to_confirm(self) -> None:
        self.fields["confirmed"].widget = forms.CheckboxInput()

    def decide(self, by: Actor) -> Decision:
        given = self.cleaned_data
        outcome, shared = given["outcome"], {"reason": given["reason"], "seen": given["seen"]}
        if (outcome == OTHER) != bool(given.get("score")):
            raise Refused("For another score, choose that and write it in. Otherwise leave its field empty.")
        if outcome == STAND:
            return deciding.let_stand(case=self.case, **shared, by=by)
        shared["confirmed"] = given["confirmed"]
        if outcome.startswith(REWIND):
            if given["to"] is None:
                raise Refused("Say which action the game goes back to.")
            game = int(outcome.removeprefix(REWIND))
            return deciding.rewind_game(case=self.case, game=game, to=given["to"], **shared, by=by)
        if typed := _SCORE.match(given.get("score", "")):
            outcome = button_value(self.match, Score(int(typed[1]), int(typed[2]), int(typed[3] or 0)))
        score = cleaned(ScoreForm({"score": outcome}))
        shared |= {name: score[name] for name in ("wins", "draws", "double_loss") if name in score}
        return deciding.give_result(case=self.case, was_played=not given["unplayed"], **shared, by=by)


class MomentForm(forms.Form):
    after = forms.IntegerField(required=False, min_value=0)


class RulingForm(forms.Form):
    question = forms.CharField(widget=_area(3), help_text="Put it so that it fits any game, without names.")
    answer = forms.CharField(widget=_area(5), help_text="Anybody can read it. A rule's id becomes a link.")
    cards = forms.CharField(required=False, widget=_area(2), help_text="One a line, by name or number.")
    rules = forms.CharField(required=False, max_length=400, help_text="Their ids.")
    finding = forms.TypedChoiceField(
        label="A position for the ruling to play",
        required=False,
        coerce=int,
        empty_value=None,
        help_text="It loses the players' names and lists, but shows every card that you put on the table.",
    )

    def __init__(self, *arguments: Any, positions: list[Finding], **options: Any) -> None:
        super().__init__(*arguments, **options)
        headlines = {each.pk: each.report.headline for each in positions if each.report}
        _offer(self, "finding", {"": "None", **headlines})
        if not positions:
            del self.fields["finding"]

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {"cards": given["cards"].splitlines(), "rules": [given["rules"]]}
