"""Saving throws and ability checks: what bears on each, and rolling it."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from arena.kit import Check, Cover, Modifier
from arena.rulesets.srd5.d20 import Trial, lean, leanings, margin
from arena.rulesets.srd5.effects import Effect
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.ledger import Helped
from arena.rulesets.srd5.pools import LEGENDARY_RESISTANCE, draw, left
from arena.rulesets.srd5.profile import Profile, profile, profile_of
from arena.rulesets.srd5.senses import in_fear
from arena.rulesets.srd5.words import SKILLS, SQUARE, Ability

if TYPE_CHECKING:
    from arena.kit import Battle

COVER = {Cover.NONE: 0, Cover.HALF: 2, Cover.THREE_QUARTERS: 5}
_WORTH_RESISTING = 20
"""Mean damage on which Legendary Resistance is spent."""


class Attempt(NamedTuple):
    """A trial, and how it came about."""

    trial: Trial
    check: Check
    legendary: bool = False
    """A failure is turned into a success."""

    @property
    def certain(self) -> Trial:
        """As it will come out."""
        return self.trial._replace(forced=True) if self.legendary else self.trial

    def figures(self, by: int) -> str:
        if self.trial.forced is not None:
            return f"{self.check.name} fails outright"
        return f"{self.check.name} {self.trial.against + by} against DC {self.trial.against}"


def boons(who: Profile) -> tuple[tuple[int, ...], list[Modifier]]:
    lucky = [trait for trait in who.traits if trait.boon]
    labels = [Modifier(0, f"{one.name} {'+' if one.boon > 0 else '-'}d{abs(one.boon)}", "S5-27") for one in lucky]
    return tuple(trait.boon for trait in lucky), labels


@lru_cache(maxsize=4096)
def saving(
    who: Profile, ability: Ability, dc: int, against: tuple[str, ...] = (), cover: Cover = Cover.NONE, aura: int = 0
) -> Attempt:
    """`against` is what the save is against: "magic", "poison", "frightened"."""
    words = {ability, *against}

    def applies(entries: tuple[str, ...]) -> bool:
        return any(words.issuperset(entry.split("_")) for entry in entries)

    helps = [(trait.name, "S5-20") for trait in who.traits if applies(trait.save_advantage)]
    hinders = [(trait.name, "S5-23") for trait in who.traits if applies(trait.save_disadvantage)]
    doomed = [Modifier(0, f"fails: {trait.name}", "S5-23") for trait in who.traits if ability in trait.save_fails]
    modifiers = [Modifier(who.sheet.save(ability), "save bonus", "S5-27")]
    if ability == "dex" and cover:
        modifiers.append(Modifier(COVER[cover], cover.label, "S5-21"))
    if aura:
        modifiers.append(Modifier(aura, "protective aura", "S5-27"))
    dice, labels = boons(who)
    trial = Trial(sum(one.amount for one in modifiers), dc, lean(helps, hinders), dice, False if doomed else None)
    shown = (*(one for one in modifiers if one.amount), *labels, *leanings(helps, hinders), *doomed)
    return Attempt(trial, Check(f"{ability.title()} save", dc, "DC {}", shown))


@lru_cache(maxsize=512)
def _aura_of(sheet: object) -> int:
    return max((trait.save_aura for trait in profile_of(sheet).traits), default=0)


def save(
    battle: Battle, who: str, ability: Ability, dc: int, against: tuple[str, ...] = (), cover: Cover = Cover.NONE
) -> Attempt:
    return saving(profile(battle, who), ability, dc, against, cover, aura_on(battle, who))


def aura_on(battle: Battle, who: str) -> int:
    aura = 0
    if who in battle.squares:
        for friend in (who, *battle.allies(who)):
            feet = _aura_of(battle.sheets[friend])
            near = feet and battle.distance(friend, who) * SQUARE <= feet
            if near and "unconscious" not in profile(battle, friend).conditions:
                aura = max(aura, 1, battle.sheets[friend].modifier("cha"))
    return aura


@lru_cache(maxsize=1024)
def perils(effect: Effect, magical: bool) -> tuple[str, ...]:
    poison = effect.type == "poison" or effect.gives("poisoned")
    return (*(state.name for state in effect.conditions), *["poison"] * poison, *["magic"] * magical)


def save_against(battle: Battle, who: str, effect: Effect, magical: bool, cover: Cover = Cover.NONE) -> Attempt | None:
    if effect.save is None:
        return None
    attempt = save(battle, who, effect.save, effect.dc, perils(effect, magical), cover)
    if left(battle, who, LEGENDARY_RESISTANCE) and (
        effect.slays
        or any(state.name != "prone" for state in effect.conditions)
        or (effect.damage and effect.damage.mean >= _WORTH_RESISTING)
    ):
        check = attempt.check
        shown = (*check.modifiers, Modifier(0, "legendary resistance", "S5-27"))
        return Attempt(attempt.trial, Check(check.name, check.value, check.form, shown), legendary=True)
    return attempt


def roll_save(battle: Battle, who: str, attempt: Attempt) -> tuple[int, str]:
    """The margin, and the figures for the log."""
    by = margin(attempt.trial, battle.dice)
    if by < 0 and attempt.legendary:
        draw(battle, who, LEGENDARY_RESISTANCE)
        return 0, f"{attempt.figures(by)}, legendary resistance"
    return by, attempt.figures(by)


def tell_save(battle: Battle, who: str, attempt: Attempt, made: str, failed: str, rule: str) -> int:
    """Roll a save that has a line of its own in the log, and return the margin."""
    by, figures = roll_save(battle, who, attempt)
    phrase = made if by >= 0 else failed
    battle.emit(Rolled(who, phrase, figures, rule=rule, rolls=battle.dice.take(), checks=(attempt.check,)))
    return by


def ability_check(battle: Battle, who: str, *skills: str, dc: int = 0, opposing: bool = False) -> Attempt:
    """With the best of some skills, or of plain Strength if none is named."""
    me = profile(battle, who)
    helped = not opposing and any(not foe for _, foe in battle.get(who, Helped).by)
    afraid = "afraid" in me.flags and who in battle.squares and in_fear(battle, who)
    return _checking(me, skills, dc, opposing, helped, afraid)


@lru_cache(maxsize=1024)
def _checking(me: Profile, skills: tuple[str, ...], dc: int, opposing: bool, helped: bool, afraid: bool) -> Attempt:
    bonus, name = max(((me.sheet.skill(one), one) for one in skills), default=(me.sheet.modifier("str"), "strength"))
    helps = [("helped", "S5-13")] * helped
    hinders = [(me.named("clumsy"), "S5-23")] if "clumsy" in me.flags else []
    if afraid:
        hinders.append((me.named("afraid"), "S5-23"))
    ability = SKILLS.get(name, "str")
    hinders += [(trait.name, "S5-23") for trait in me.states if ability == "str" and "str" in trait.save_disadvantage]
    trial = Trial(bonus, dc, lean(helps, hinders), forced=False if opposing and not me.able else None)
    shown = tuple(leanings(helps, hinders))
    if dc:
        return Attempt(trial, Check(name.title(), dc, "DC {}", (Modifier(bonus, "bonus"),) * bool(bonus) + shown))
    return Attempt(trial, Check(name.title(), abs(bonus), "d20-{}" if bonus < 0 else "d20+{}", shown))


def use_help(battle: Battle, who: str, foe: str = "") -> None:
    """S5-13: help is good for one roll."""
    if helped := battle.find(who, Helped):
        battle.put(who, Helped(tuple(aid for aid in helped.by if aid[1] != foe)))


def tell_check(battle: Battle, who: str, attempt: Attempt, made: str, failed: str, rule: str) -> bool:
    passed = tell_save(battle, who, attempt, made, failed, rule) >= 0
    use_help(battle, who)
    return passed
