"""Talking an enemy into faltering or giving up (TE-13 to TE-16)."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena import kit
from arena.kit import Aimed, Battle, Check, Deny, Did, Fate, Forecast, Modifier, Names, Picks, Remove, Slot, Spend
from arena.kit.events import RuleEvent
from arena.kit.vocabulary import MainAction
from arena.rulesets.temperament.attacks import vision_overlays
from arena.rulesets.temperament.conditions import FALTERING
from arena.rulesets.temperament.rolls import trait_name, traits
from arena.rulesets.temperament.sheet import Sheet
from arena.rulesets.temperament.state import ArgumentsHeard

GROUNDS = {"ideological": ("emotivity", "TE-13"), "intellectual": ("non_emotivity", "TE-14")}
"""The trait that each kind of argument adds, and its rule."""
OTHER_GROUND = -3
_ARGUMENT_SHARE = 0.5
"""A speaker who makes someone falter can no longer ask that one to surrender."""


@attrs.frozen
class Argued(RuleEvent, tag="temperament.Argued"):
    """The event of an argument. `checks` are the speaker's value and the listener's."""

    target: str
    ground: str
    convinced: bool

    def subjects(self) -> tuple[str, ...]:
        return self.who, self.target

    def words(self, name: Names) -> str:
        values = " against ".join(str(check.value) for check in self.checks)
        result = "convincing" if self.convinced else "in vain"
        return f"{name(self.who)} argues with {name(self.target)}: {self.ground} {values}, {result}."


def argument_value(sheet: Sheet, ground: str, role: str, *more: Modifier) -> Check:
    """Its attack or defence in one kind of argument."""
    trait, rule = GROUNDS[ground]
    return Check.total(f"{ground} {role}", "{}", (*traits(sheet, (trait, f"{ground}_{role}"), rule), *more))


@lru_cache(maxsize=2048)
def argument_checks(speaker: Sheet, listener: Sheet, ground: str) -> tuple[Check, Check]:
    """The argument, and the better of the two answers to it (TE-15)."""
    other = next(one for one in GROUNDS if one != ground)
    answers = (
        argument_value(listener, ground, "defence"),
        argument_value(listener, other, "defence", Modifier(OTHER_GROUND, "other ground", "TE-15")),
    )
    return argument_value(speaker, ground, "attack"), max(answers, key=lambda answer: answer.value)


def would_surrender(battle: Battle, who: str) -> bool:
    health = battle.health[who]
    return 2 * health.hp <= health.maximum


class Argue(MainAction, Aimed):
    """An ideological or intellectual argument with one listener."""

    id = "argue"
    group = "Arguments"
    purpose = kit.Purpose.CONTROL

    def __init__(self, ground: str, vision: int) -> None:
        trait, self.rule = GROUNDS[ground]
        self.variant, self.label, self.span = ground, f"Argue ({ground})", (1, vision)
        self.help = (
            f"{trait_name(trait)} + {ground} attack, no dice. The convinced falter, or at half health surrender."
        )

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        sheet = battle.sheets[target]
        return not (sheet.hero or sheet.beast or actor in battle.get(target, ArgumentsHeard).heard)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        slot = super().slot(battle, actor, picks)
        return slot and Slot(slot.kind, "Listener", slot.options, "nobody within vision will hear you")

    def overlays(self, battle: Battle, actor: str) -> Sequence[kit.Overlay]:
        return vision_overlays(battle, actor, "vision", "its limit")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        listener = picks[0]
        checks = argument_checks(battle.sheets[actor], battle.sheets[listener], self.variant)
        if checks[0].value <= checks[1].value:
            return Forecast((), checks, ("will not be convinced",))
        if would_surrender(battle, listener):
            return Forecast((Remove(listener, 1.0, "surrenders"),), checks)
        yields = f"would surrender at {battle.health[listener].maximum // 2} health"
        if battle.get(listener, ArgumentsHeard).faltered:
            return Forecast((), checks, ("will not falter again", yields))
        return Forecast((Deny(listener, 1, 1.0, "falters"), Spend("argument", 1, _ARGUMENT_SHARE)), checks, (yields,))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        listener, heard = picks[0], battle.get(picks[0], ArgumentsHeard)
        case, answer = argument_checks(battle.sheets[actor], battle.sheets[listener], self.variant)
        convinced = case.value > answer.value
        rule = f"{self.rule} TE-16" if answer.name.startswith(self.variant) else f"{self.rule} TE-15 TE-16"
        battle.put(listener, ArgumentsHeard((*heard.heard, actor), heard.faltered or convinced))
        battle.emit(Argued(actor, listener, self.variant, convinced, rule=rule, checks=(case, answer)))
        if convinced and would_surrender(battle, listener):
            kit.retire(battle, listener, Fate.SURRENDERED, actor, "TE-16")
        elif convinced and heard.faltered:
            battle.emit(Did(listener, "has faltered once, and fights on", rule="TE-16"))
        elif convinced:
            kit.afflict(battle, listener, FALTERING)
