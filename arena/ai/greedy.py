"""The `greedy` AI, which looks no further than this turn."""

from collections.abc import Iterable
from math import fsum, inf
from typing import NamedTuple

from arena.ai.attack_squares import WORTH_MOVING, best_firing_square, nearest_in_span
from arena.ai.finishing import finishing_move
from arena.ai.navigation import (
    furthest_along,
    objective_field,
    objective_squares,
    pursued,
    pursuit_field,
    search_field,
    squares_to_attack,
)
from arena.ai.picks import beside_props, candidate_picks, label_of
from arena.ai.player import Choice, Weighed
from arena.ai.routes import clears, route_beyond, route_to
from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.basic import LEAVE
from arena.engine.actions.decision import Decision
from arena.engine.actions.edges import firepower, nearest_foe
from arena.engine.actions.forecast import Avert, Deny, Edge, Forecast, Harm, Hasten, Shift
from arena.engine.actions.slots import Command, Picks, SlotKind
from arena.engine.features.registry import ACTION_IDS
from arena.engine.map.terrain import Cover
from arena.engine.state.battle import Battle
from arena.engine.state.components import Down, Prop
from arena.engine.state.objectives import should_escape
from arena.engine.state.view import View

_Scored = tuple[float, Command | None]
_NOTHING: _Scored = (0.0, None)
_READY_TURNS = 2
"""Turns of better attacks that are set against the one spent getting ready."""
_OPTIONS_SHOWN = 12


class _Preparation(NamedTuple):
    gain: float
    lost: float
    """Turns of its own."""
    action: Action
    picks: Picks


class Greedy:
    """Takes the attack that deals most, moving or getting ready first if that deals more."""

    def choose(self, view: View, decision: Decision) -> Command:
        known, actor = view.known, decision.actor
        if decision.reaction:
            return _react(decision)
        if known.terms.has_objectives and (command := _escape(decision)):
            return command
        if known.stores[Down] and (finish := finishing_move(decision)):
            taken = finish.action
            return Command(taken.id, taken.variant, finish.picks) if taken else Command("move", "", (finish.square,))
        attacks = _open(decision, Purpose.ATTACK)
        damage, command = _best(decision, attacks) if attacks else _NOTHING
        if command and known.turn.spent and _arrived(decision, command):
            return command
        if not known.turn.acted or attacks:
            command = _attack_move_or_prepare(decision, attacks, (damage, command))
        if command:
            return command
        menace = known.rules.menace(known, actor)
        if known.turn.acted and known.enemies_within(actor, menace.nearest, menace.farthest):
            return decision.default
        if known.terms.ground_acts and (command := _clear_the_way(decision)):
            return command
        return _close_in(decision) or decision.default

    def explain(self, view: View, decision: Decision) -> Choice:
        known, actor, command = view.known, decision.actor, self.choose(view, decision)
        options = []
        for action in _open(decision, Purpose.ATTACK):
            for picks in candidate_picks(action, known, actor):
                damage = _worth(known, actor, action.forecast(known, actor, picks))
                label = label_of(known, action, picks)
                options.append(Weighed(label, damage, {"damage": damage}, known.squares[actor]))
        enemies = sorted(known.enemies(actor), key=lambda enemy: known.distance(actor, enemy))[:3]
        for square in () if known.turn.acted else decision.reach:
            if damage := max((view.threat(actor, enemy, square) for enemy in enemies), default=0.0):
                options.append(Weighed(f"Attack from {square[0]},{square[1]}", damage, {"damage": damage}, square))
        options.sort(key=lambda option: -option.score)
        return Choice(command, options[:_OPTIONS_SHOWN], "It takes the most damage in reach, or else closes in.")


def _arrived(decision: Decision, attack: Command) -> bool:
    """After a move. One cut short by a sighting may leave it only a javelin to throw, with its sword still to bring."""
    plainest = attack.variant == decision.actions[0].variant
    return plainest or bool(decision.view.known.enemies_within(decision.actor, 1, 1))


def _open(decision: Decision, purpose: Purpose) -> list[Action]:
    known, actor = decision.view.known, decision.actor
    return [
        action
        for action in decision.actions
        if action.purpose is purpose and not action.milder and not action.blocked(known, actor)
    ]


def _worth(known: Battle, actor: str, forecast: Forecast) -> float:
    """Damage to enemies, less damage to friends. Damage averted counts too, which is what reactions are for."""
    total = 0.0
    for effect in forecast.effects:
        if type(effect) is Harm:
            if known.standing(effect.target):
                total += effect.odds.mean if known.hostile(actor, effect.target) else -effect.odds.mean
        elif type(effect) is Edge:
            if effect.attack > 0 and total > 0 and effect.target == actor and effect.turns <= 1:
                total += effect.attack * effect.chance  # The further blows that this one leads to.
        elif type(effect) is Avert:
            total += effect.amount
    return total / (1 + forecast.delay)


def _best(decision: Decision, actions: Iterable[Action], enough: float = inf) -> _Scored:
    """The best of them, or the first that is worth more than enough."""
    known, actor = decision.view.known, decision.actor
    most, best = 0.0, None
    for action in actions:
        for picks in candidate_picks(action, known, actor):
            worth = _worth(known, actor, action.forecast(known, actor, picks))
            if worth > most + 1e-9:
                most, best = worth, (action, picks)
                if worth > enough:
                    return worth, Command(action.id, action.variant, picks)
    return (most, Command(best[0].id, best[0].variant, best[1])) if best else _NOTHING


def _react(decision: Decision) -> Command:
    """The response that deals or averts most, unless it costs a turn that would deal more."""
    known, actor = decision.view.known, decision.actor
    most, best = 0.0, decision.default
    for action in decision.actions:
        for picks in () if action.blocked(known, actor) else candidate_picks(action, known, actor):
            forecast = action.forecast(known, actor, picks)
            worth, lost = _worth(known, actor, forecast), _turns_lost(actor, forecast)
            if lost > 0 and (foe := nearest_foe(known, actor)):
                worth -= lost * firepower(known, actor, *foe)
            if worth > most:
                most, best = worth, Command(action.id, action.variant, picks)
    return best


def _turns_lost(actor: str, forecast: Forecast) -> float:
    return fsum([e.turns * e.chance for e in forecast.effects if type(e) is Deny and e.target == actor])


def _attack_move_or_prepare(decision: Decision, attacks: list[Action], here: _Scored) -> Command | None:
    """The attack from here, a move to a better one, or getting ready."""
    preparations = _preparations(decision)
    # Once a move is known to beat every way of getting ready, it does not matter by how much.
    rival = max([inf if one.lost < 0 else one.gain for one in preparations], default=0.0)
    damage, command = _better_elsewhere(decision, attacks, here[0], rival) or here
    gain, preparation = _best_preparation(decision, preparations, damage)
    return preparation if gain > damage else command


def _better_elsewhere(decision: Decision, attacks: list[Action], damage: float, rival: float) -> _Scored | None:
    """A move after which it can do more damage than from here."""
    known, actor = decision.view.known, decision.actor
    points = known.movement_left(actor).keeping_action
    if points <= 0 or not known.opposed(actor):
        return None
    squares = [best_firing_square(decision, points, damage > 0)]
    if not damage and not squares[0]:
        spans = dict.fromkeys(action.span for action in attacks if action.span)
        squares = [nearest_in_span(known, actor, span, points) for span in spans]
    if props := known.all(Prop):
        squares += beside_props(known, actor, points)
    most, best = damage * WORTH_MOVING, None
    enough = max(most, rival) if len(squares) == 1 else inf
    for square in filter(None, squares):
        moved = decision.after_moving(square)
        worth = _best(moved, _open(moved, Purpose.ATTACK), enough)[0]
        if props and worth <= enough:
            worth = max(worth, _best_preparation(moved, _preparations(moved), worth)[0])
        if worth > most:
            most, best = worth, square
    return (most, Command("move", "", (best,))) if best else None


def _preparations(decision: Decision) -> list[_Preparation]:
    """Reloading, rearming or getting up. With nobody in sight it moves first."""
    known, actor = decision.view.known, decision.actor
    actions, found = _open(decision, Purpose.PREPARE), list[_Preparation]()
    if actions and not known.turn.spent and not known.opposed(actor) and known.movement_left(actor).points > 0:
        return found
    for action in actions:
        for picks in candidate_picks(action, known, actor):
            forecast = action.forecast(known, actor, picks)
            gain, lost = _worth(known, actor, forecast) * (1 + forecast.delay), _turns_lost(actor, forecast)
            for effect in forecast.effects:
                if type(effect) is Edge and effect.target == actor:
                    gain += effect.attack * effect.chance * _READY_TURNS
            if gain > 0 or lost < 0:
                found.append(_Preparation(gain, lost, action, picks))
    return found


def _best_preparation(decision: Decision, preparations: list[_Preparation], damage: float) -> _Scored:
    """The one that is worth most, if that is a fair part of what it could do as it is."""
    if not preparations:
        return _NOTHING
    known, actor, usual = decision.view.known, decision.actor, damage
    if not damage and (enemies := known.enemies(actor)):
        nearest = known.rules.menace(known, actor).nearest
        usual = max([known.rules.threat(known, actor, enemy, nearest, Cover.NONE) for enemy in enemies])
    most, best = 0.0, None
    for gain, lost, action, picks in preparations:
        if (worth := gain - lost * (usual + 1) * _READY_TURNS) > max(most, usual / 2):
            most, best = worth, Command(action.id, action.variant, picks)
    return most, best


def _escape(decision: Decision) -> Command | None:
    """One who is to escape heads for the exit, and fights only when it can get no nearer."""
    known, actor = decision.view.known, decision.actor
    if not should_escape(known, actor):
        return None
    if not LEAVE.blocked(known, actor):
        return Command("leave")
    field = objective_field(known, actor)
    square = field and furthest_along(known.reach(actor), field, known.movement_left(actor).points)
    return Command("move", "", (square,)) if square else None


def _clear_the_way(decision: Decision) -> Command | None:
    """Where a crate or a gate bars its way, it breaks the one or pulls the lever of the other, or walks there."""
    known, actor = decision.view.known, decision.actor
    goals = objective_squares(known, actor)
    goals = goals or squares_to_attack(known, actor, pursued(known, actor), known.rules.menace(known, actor))
    route = route_to(known, actor, goals) or route_beyond(known, actor)
    if route is None or not route.barrier:
        return None
    for action in _open(decision, Purpose.OTHER):
        if action.id in ACTION_IDS and (slot := action.slot(known, actor, ())):
            picks = known.grid.squares(route.barrier) if slot.kind is SlotKind.AREA else slot.options
            for pick in filter(slot.accepts, picks):
                if clears(known, action.forecast(known, actor, (pick,)).effects, route.barrier):
                    return Command(action.id, action.variant, (pick,))
    square = furthest_along(known.reach(actor), route.field, known.movement_left(actor).points)
    return Command("move", "", (square,)) if square else decision.default


def _close_in(decision: Decision) -> Command | None:
    known, actor = decision.view.known, decision.actor
    points = known.movement_left(actor).points
    travels = _open(decision, Purpose.TRAVEL)
    if points <= 0 and not travels:
        return None
    menace = known.rules.menace(known, actor)
    field = objective_field(known, actor) if known.terms.has_objectives else None
    field = field or pursuit_field(known, actor, menace) or search_field(known, actor)
    if field is None:
        return None
    width, (x, y) = known.grid.width, known.squares[actor]
    square = furthest_along(known.reach(actor), field, points) if points > 0 else None
    left = field[square[1] * width + square[0]] if square else field[y * width + x]
    for action in travels if left > menace.pace else ():
        for picks in candidate_picks(action, known, actor):
            forecast = action.forecast(known, actor, picks)
            lost = _turns_lost(actor, forecast)
            for effect in forecast.effects:
                faster = type(effect) is Hasten and effect.points > 0 and (square or points <= 0)
                landing = field[effect.square[1] * width + effect.square[0]] if type(effect) is Shift else inf
                if faster or points * lost < landing < left - 1:
                    return Command(action.id, action.variant, picks)
    return Command("move", "", (square,)) if square else None
