"""A gaze strikes whoever starts a turn in sight of it, unless they look away."""

from collections.abc import Iterator, Sequence

import attrs

from arena.kit import Action, Avert, Battle, Did, Edge, Forecast, Names, Picks, Purpose, Reaction
from arena.kit.forecasts import firepower
from arena.rulesets.srd5.apply_effects import Cause, apply_effects, save_for, subject_to
from arena.rulesets.srd5.conditions import add_conditions
from arena.rulesets.srd5.d20 import success_chance
from arena.rulesets.srd5.economy import FREE
from arena.rulesets.srd5.effects import Effect, condition_named
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.profile import mean_damage, profile, profile_of
from arena.rulesets.srd5.scaling import scaled
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.state import ActiveEffect
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.threat import gains_from

_UNTIL_NEXT_TURN = Effect(rounds=1, until="start")
_BADLY = 4
"""Failing by 5 or more is failing against a DC so much lower."""


def meet_gazes(battle: Battle, who: str) -> None:
    """As its turn starts. One who is surprised or helpless has no choice."""
    me = profile(battle, who)
    gazes = [GazeChance(who, gazer, name) for gazer, name in _gazes_on(battle, who)]
    if me.able and "surprised" not in me.conditions:
        battle.push(*gazes)
        return
    for gaze in gazes:
        gaze.run(battle)


def _gazes_on(battle: Battle, who: str) -> Iterator[tuple[str, str]]:
    for gazer in battle.squares:
        for trait, gaze in profile(battle, gazer).triggers.get("gaze", ()):
            aimed = gazer != who and (battle.hostile(who, gazer) or not gaze.enemies_only)
            near = aimed and battle.standing(gazer) and battle.distance(who, gazer) * SQUARE <= gaze.radius
            if near and sees(battle, who, gazer) and sees(battle, gazer, who):
                yield gazer, trait.name


@attrs.frozen
class GazeChance(Reaction, tag="srd5.GazeChance"):
    """The choice between meeting a gaze and looking away."""

    gazer: str
    gaze: str

    @property
    def cause(self) -> Cause:
        return Cause(self.gaze, self.gazer, rule=RULE)

    def effects(self, battle: Battle) -> list[Effect]:
        if self.gazer not in battle.squares or not battle.standing(self.who):
            return []
        gazes = profile(battle, self.gazer).triggers.get("gaze", ())
        effects = (one for trait, gaze in gazes if trait.name == self.gaze for one in gaze.effects)
        sheet = battle.sheets[self.gazer]
        return [scaled(one, sheet) for one in effects if subject_to(battle, self.cause, one, self.who)]

    def open(self, battle: Battle) -> bool:
        return profile(battle, self.who).able and bool(self.effects(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.gazer)} turns its {self.gaze} on {name(self.who)}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (AvertEyes(self),)

    def run(self, battle: Battle) -> None:
        apply_effects(battle, self.cause, self.effects(battle), [self.who])


class AvertEyes(Action):
    """Looking away until its next turn."""

    id, label, group, rule, cost, purpose = "avert", "Look away", "Reactions", RULE, FREE, Purpose.GUARD
    help = "The gaze does nothing, but until your next turn you cannot see its owner."

    def __init__(self, chance: GazeChance) -> None:
        self.chance = chance

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        gazer, me = self.chance.gazer, profile(battle, actor)
        turn = firepower(battle, actor, gazer, battle.distance(actor, gazer))
        averted, checks, notes = 0.0, [], []
        for effect in self.chance.effects(battle):
            fails = badly = 1.0
            if attempt := save_for(battle, self.chance.cause, effect, actor):
                trial = attempt.certain
                fails = 1 - success_chance(trial)
                badly = 1 - success_chance(trial._replace(against=trial.against - _BADLY))
                checks.append(attempt.check)
            at_once = badly if effect.badly else 0.0
            lost = at_once + ((fails - at_once) * fails if effect.worsens else 0.0)
            averted += lost * battle.health[actor].hp + fails * (turn / 2 + mean_damage([effect]))
            notes.append(f"if you look: fails save {fails:.0%}")
            notes += [f"ends {worst[0].name} {lost:.0%}" for worst in [effect.worsens or effect.badly] if worst]
        attack, defence = gains_from(battle, actor, profile_of(me.sheet, (*me.states, condition_named("blinded"))))
        effects = Avert(actor, averted), Edge(actor, attack, defence, label="looking away")
        return Forecast(effects, tuple(checks), tuple(notes))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        gazer = self.chance.gazer
        battle.emit(Did(actor, "looks away from", gazer, rule=RULE))
        looking_away = ActiveEffect((condition_named("looking away"),), gazer, "a gaze", _UNTIL_NEXT_TURN, 1)
        add_conditions(battle, actor, looking_away, quiet=True)
