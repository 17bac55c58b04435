"""Tapping a pad in few words."""

from uuid import uuid4

from django.utils import timezone

from tournaments.scorepads import services
from tournaments.scorepads.logs import log_of
from tournaments.scorepads.models import Pad, Tap
from tournaments.scorepads.sheets import sheet_of


def tap(kind, game=1, **details):
    return Tap(**{"key": uuid4().hex, "kind": kind, "game": game, "at": timezone.now()} | details)


def count(seat, was, now, **details):
    return tap("count", seat=seat, was=was, now=now, **details)


class Phone:
    def __init__(self, pad, holder):
        self.code, self.holder = pad.code, holder

    @property
    def pad(self):
        return Pad.objects.get(code=self.code)

    @property
    def sheet(self):
        return sheet_of(self.pad)

    @property
    def log(self):
        return [line.text + (f" ({line.note})" if line.note else "") for line in log_of(self.sheet)]

    def held_by(self, holder):
        return Phone(self, holder)

    def send(self, *taps):
        return services.record_taps(pad=self.pad, taps=taps, by=self.holder)

    def play(self, games):
        """Such as "ab-", which ends in a draw."""
        for letter in games:
            game = self.sheet.game
            self.send(tap("draw", game) if letter == "-" else tap("win", game, side="ab".index(letter)))

    def undo(self):
        return self.send(tap("undo", undoes=self.sheet.standing[-1].key))

    def report(self, **options):
        return services.report_from(pad=self.pad, by=self.holder, **options)
