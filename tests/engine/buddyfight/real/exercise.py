"""Makes a card's abilities happen, by playing eagerly from positions that are made for it."""

from engine.buddyfight.abilities import queries
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.attacks import LINK
from engine.buddyfight.cards import ability_of
from engine.buddyfight.prompts import ATTACK
from engine.buddyfight.zones import FIGHTER
from engine.core.errors import BadPosition
from engine.core.messages import PASS
from engine.core.randomness import Stream, derive
from engine.core.trees import nodes_in
from tests.engine.buddyfight.invention import any_of
from tests.engine.buddyfight.real.settings import Setting
from tests.engine.buddyfight.real.staging import staged, watch

_TURNS = 1  # after the one in which the position is
_MOST_ACTIONS = 80
_PLAYS = ("call", "buddy-call", "equip", "cast")
_KEYWORD_EVENTS = {"double-attack": "stand", "triple-attack": "stand"}  # the others have their keyword's name


def unexercised(card, tries):
    """The abilities of which some effect, in whatever branch, never began, or which never applied."""
    trial, chance = _Trial(card), Stream(derive("exercise", card.key))
    for _ in range(tries):
        if not trial.left():
            break
        try:
            game, _ = staged(Setting(card, chance).written(), chance.below(2), "main")
        except BadPosition:  # too many cards of one name
            continue
        trial.play(game, chance)
    return trial.left()


def _effects_in(ability):
    holds_effects = isinstance(ability, t.Spell | t.Act | t.Auto | t.Cost | t.Transform)
    effects = [node for node in nodes_in(ability) if holds_effects and isinstance(node, t.Effect)]
    return {id(effect) for effect in effects if not isinstance(effect, t.If)}  # its branches speak for it


class _Trial:
    def __init__(self, card):
        self.card = card
        self.unbegun = {ability: _effects_in(ability) for ability in card.abilities}
        self.unapplied = {ability for ability, effects in self.unbegun.items() if not effects}

    def left(self):
        return [ability for ability, effects in self.unbegun.items() if effects or ability in self.unapplied]

    def play(self, game, chance):
        table = game.state
        watch(game, self._note_step)
        copies = [card for card in table.box.cards if card.printed is self.card]
        last_turn, patience = table.turn + _TURNS, any_of([1, 1, 4], chance)
        while (decision := game.decision) and table.turn <= last_turn and len(table.actions) < _MOST_ACTIONS:
            action, told = self._eager_choice(table, decision, patience, chance), len(table.events)
            game.apply(action)
            self._note_gauge(action, table.events[told:])
            self.unapplied -= {
                ability
                for ability in self.unapplied
                if any(_is_in_force(table, card, ability) for card in copies)
                or self._is_applied(ability, decision, action, table.events[told:])
            }
            if not self.left():
                return

    def _note_step(self, step):
        if isinstance(step, Run) and step.effects:
            for effects in self.unbegun.values():
                effects.discard(id(step.effects[0]))

    def _note_gauge(self, action, events):
        """A price in gauge alone can be paid with no step of its own. The log shows it, after the play."""
        cost = ability_of(self.card, t.Cost)
        if cost and action.card == self.card.key and all(isinstance(part, t.PayGauge) for part in cost.parts):
            payment = [action.do, *["pay-gauge"] * sum(part.count for part in cost.parts)]
            kinds = [event.kind for event in events if event.kind != "counter"]
            if action.do in _PLAYS and kinds[: len(payment)] == payment:
                self.unbegun[cost].clear()

    def _eager_choice(self, table, decision, patience, chance):
        """Mostly something with the card, and otherwise anything. With patience it passes more often."""
        options = decision.options
        own = [option for option in options if self._involves(option, table)]
        if own and decision.prompt != "charge" and chance.below(1 + 3 // patience):
            return any_of(own, chance)
        is_passing = decision.prompt == "charge" or chance.below(8) < patience
        fitting = [option for option in options if (option.do == PASS) == is_passing]
        return any_of(fitting or options, chance)

    def _involves(self, option, table):
        if option.do not in (ATTACK, LINK):
            return option.card == self.card.key
        areas = [*option.at.split("+")] if option.seat == 0 else [option.to]
        cards = [table.players[0].areas.get(area) for area in areas]
        return FIGHTER in areas or any(card and card.printed is self.card for card in cards)

    def _is_applied(self, ability, decision, action, events):
        key = self.card.key
        kinds = {event.kind for event in events if event.card == key}
        is_played = action.card == key and action.do in _PLAYS
        match ability:
            case t.Keyword(name="counterattack" | "equipment-change"):
                return (decision.prompt, decision.card) == (ability.name, key) and action.do != PASS
            case t.Keyword():
                return _KEYWORD_EVENTS.get(ability.name, ability.name) in kinds
            case t.Lifelink():
                return not kinds.isdisjoint(("lifelink", "lifelink-lose"))
            case t.FreeIf():
                return (action.do, decision.card) == ("waive", key)
            case t.AsCounter():
                return is_played and decision.prompt in ("counter", "respond")
            case t.StandsInForBuddy() | t.CanBeBuddy():
                return is_played and action.do == "buddy-call"
            case t.CastsFromSoul():
                return (action.do, action.at) == ("cast", "soul")
            case t.Transform():
                return "equip" in kinds
            case t.Cont() | t.Rule():
                return False
        return not kinds.isdisjoint(_PLAYS)  # a name, or a term on which it is played


def _is_in_force(table, card, ability):
    if not (isinstance(ability, t.Cont | t.Rule) and table.is_at_home(card, ability.home)):
        return False
    context = table.context(card)
    if isinstance(ability, t.Rule):
        return queries.hold(table, ability.conditions, context)
    return any(
        source.card is card and type(grant) is type(ability.grants[0])
        for target in queries.select(table, ability.target, context)
        for grant, source in queries.sourced_grants(table, target)
    ) and queries.hold(table, ability.conditions, context)
