"""Sneaking up, hiding and searching (S5-2, S5-3, S5-14, S5-17)."""

import attrs

from arena.kit import Battle, Did, Edge, Forecast, Picks, Purpose
from arena.kit.forecasts import firepower, nearest_foe
from arena.kit.grid import gap
from arena.kit.props import Prop, PropKind, props
from arena.kit.state import Down, Hidden, Out, look, reveal
from arena.rulesets.srd5.actions.basic import BasicAction
from arena.rulesets.srd5.conditions import add_conditions
from arena.rulesets.srd5.d20 import roll_d20, success_chance
from arena.rulesets.srd5.economy import LEGENDARY, cannot_pay, pay
from arena.rulesets.srd5.effects import Effect, condition_named
from arena.rulesets.srd5.events import PrivateRoll
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.saves_and_checks import ability_check, use_help
from arena.rulesets.srd5.senses import hidden_from, watchers
from arena.rulesets.srd5.sheet import SEARCH
from arena.rulesets.srd5.state import ActiveEffect, Stealth

TRAP_DC = 12
TRAP_RANGE = 6
_FIRST_TURN = Effect(rounds=1)
_UNSEEN_ATTACK, _UNSEEN_DEFENCE = 0.3, 0.5
"""Roughly what being hidden adds to a turn's damage, and the share of attacks that it spares."""


def passive_perception(battle: Battle, who: str) -> int:
    return 10 + profile(battle, who).sheet.skill("perception")


def _check(battle: Battle, who: str, phrase: str, rule: str, *skills: str) -> int:
    attempt = ability_check(battle, who, *skills)
    total = roll_d20(attempt.trial, battle.dice)[1]
    figures = f"{attempt.check.name} {total}"
    battle.emit(PrivateRoll(who, phrase, figures, rule=rule, rolls=battle.dice.take(), checks=(attempt.check,)))
    use_help(battle, who)
    return total


def _try_to_hide(battle: Battle, who: str, roll: int) -> bool:
    """It is hidden from each side of which nobody sees or notices it."""
    foes = battle.enemies(who)
    aware = [*watchers(battle, who), *(foe for foe in foes if passive_perception(battle, foe) >= roll)]
    found_by = tuple(team for team in battle.teams if any(battle.units[foe].team == team for foe in aware))
    if all(battle.units[foe].team in found_by for foe in foes):
        return False
    battle.put(who, Hidden(found_by))
    battle.put(who, Stealth(roll))
    return True


def begin(battle: Battle) -> None:
    sneaking = [team.name for team in battle.terms.teams if team.sneaking]
    rolls: dict[str, list[int]] = {}
    for who in battle.order:
        if (team := battle.units[who].team) in sneaking:
            roll = _check(battle, who, "sneaks up", "S5-2", "stealth")
            rolls.setdefault(team, []).append(roll)
            _try_to_hide(battle, who, roll)
    if not rolls:
        return
    look(battle)
    # Without the house rule it is a group check: the side is as quiet as the better half of it.
    worst = battle.option("worst_roll_stealth")
    noise = {team: sorted(made)[0 if worst else len(made) // 2] for team, made in rolls.items()}
    for who in battle.order:
        threats = {battle.units[foe].team for foe in battle.enemies(who)}
        if threats and all(team in noise and noise[team] > passive_perception(battle, who) for team in threats):
            add_conditions(battle, who, ActiveEffect((condition_named("surprised"),), effect=_FIRST_TURN, rounds=1))


class Hide(BasicAction):
    """Hiding from enemies (S5-14)."""

    id, label, rule, purpose = "hide", "Hide", "S5-14", Purpose.GUARD
    help = "Stealth against passive Perception. Unseen, you cannot be aimed at, and attack with advantage."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if reason := super().blocked(battle, actor):
            return reason
        if battle.find(actor, Hidden) == Hidden():
            return "already hidden"
        seen_by = watchers(battle, actor)
        return f"in plain view of {battle.name(seen_by[0])}" if seen_by else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        foes = [who for who in battle.units if battle.hostile(actor, who) and not battle.find(who, Out)]
        sharpest = max((passive_perception(battle, foe) for foe in foes if foe not in battle.stores[Down]), default=0)
        attempt = ability_check(battle, actor, "stealth", dc=sharpest + 1)
        works, nearest = success_chance(attempt.trial), nearest_foe(battle, actor)
        in_view = any(battle.in_line(actor, foe) for foe in battle.enemies(actor))
        gain = _UNSEEN_ATTACK * firepower(battle, actor, *nearest) if nearest and in_view else 0.0
        edge = Edge(actor, gain, _UNSEEN_DEFENCE * in_view, 1, works, "hidden")
        return Forecast((edge,), (attempt.check,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        if _try_to_hide(battle, actor, _check(battle, actor, "tries to hide", self.rule, "stealth")):
            battle.emit(Did(actor, "slips out of sight", rule=self.rule))
            look(battle)
        else:
            battle.emit(Did(actor, "fails to hide", rule=self.rule))


class Search(BasicAction):
    """Looking for hidden enemies and traps (S5-17)."""

    id, label, rule, purpose = SEARCH, "Search", "S5-17", Purpose.SEARCH
    help = f"Look for hidden creatures in your line of sight, and for traps within {TRAP_RANGE * 5} feet."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost, SEARCH)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attempt = ability_check(battle, actor, "perception", "investigation", dc=TRAP_DC)
        notes = (f"finds traps {success_chance(attempt.trial):.0%}", "finds whoever rolled no more for Stealth")
        return Forecast(checks=(attempt.check,), notes=notes)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost, SEARCH)
        phrase = "searches, as a legendary action" if self.cost == LEGENDARY else "searches"
        roll = _check(battle, actor, phrase, self.rule, "perception", "investigation")
        unit, here = battle.units[actor], battle.squares[actor]
        for foe in battle.enemies(actor):
            if hidden_from(battle, foe, actor) and battle.in_line(actor, foe) and roll >= battle.get(foe, Stealth).roll:
                reveal(battle, foe, unit.team)
                battle.emit(Did(actor, "finds", foe, rule=self.rule))
        for entity, trap in props(battle, PropKind.TRAP).items() if roll >= TRAP_DC else ():
            near = gap(here, unit.size, trap.squares[0], 1) <= TRAP_RANGE
            if near and unit.team not in trap.found_by and battle.grid.sees(here, trap.squares[0], unit.size):
                found: Prop = attrs.evolve(trap, found_by=(*trap.found_by, unit.team))
                battle.put(entity, found)
                battle.emit(Did(actor, f"finds a {trap.name}", rule=self.rule))
