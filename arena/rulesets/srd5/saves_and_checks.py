"""Saving throws and ability checks: what bears on each, and rolling it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from arena.kit import Battle, Check, Cover, Modifier
from arena.kit.schema import keyword
from arena.rulesets.srd5.conditions import end_effects, end_on
from arena.rulesets.srd5.d20 import D20Test, advantage_modifiers, margin, net_advantage
from arena.rulesets.srd5.effects import Effect, Trait
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.profile import Profile, can_affect, profile
from arena.rulesets.srd5.resources import LEGENDARY_RESISTANCE, draw, left
from arena.rulesets.srd5.senses import in_fear
from arena.rulesets.srd5.state import ActiveEffect, Helped
from arena.rulesets.srd5.terms import SKILLS, SQUARE, Ability

COVER = {Cover.NONE: 0, Cover.HALF: 2, Cover.THREE_QUARTERS: 5}
_SUSCEPTIBLE = "(susceptible)"
"""Among what a save is against: the effect puts this sort of creature at a disadvantage."""
_WATCHED, _RESISTED, _HEIGHTENED = "(watched)", "(resisted)", "(heightened)"
_WORTH_RESISTING = 20
"""Mean damage on which Legendary Resistance is spent."""


class ExplainedTest(NamedTuple):
    """A d20 test, with its modifiers as players are shown them."""

    trial: D20Test
    check: Check
    legendary: bool = False
    """A failure is turned into a success."""

    @property
    def certain(self) -> D20Test:
        """As it will come out."""
        return self.trial._replace(forced=True) if self.legendary else self.trial

    def figures(self, by: int) -> str:
        if self.trial.forced is not None:
            return f"{self.check.name} {'succeeds' if self.trial.forced else 'fails'} outright"
        return f"{self.check.name} {self.trial.against + by} against DC {self.trial.against}"


def bonus_dice(traits: Iterable[Trait], rolls: str) -> tuple[tuple[int, ...], list[Modifier]]:
    lucky = [trait for trait in traits if trait.boon and rolls in trait.boon_to]
    labels = [Modifier(0, f"{one.name} {'+' if one.boon > 0 else '-'}d{abs(one.boon)}", "S5-27") for one in lucky]
    return tuple(trait.boon for trait in lucky), labels


@lru_cache(maxsize=4096)
def explain_save(
    who: Profile, ability: Ability, dc: int, against: tuple[str, ...] = (), cover: Cover = Cover.NONE, aura: int = 0
) -> ExplainedTest:
    """`against` is what the save is against: "magic", "poison", "frightened"."""
    words = {ability, *map(keyword, against)}

    def applies(entries: tuple[str, ...]) -> bool:
        return any(entry in words or words.issuperset(entry.split("_")) for entry in entries)

    helps = [(trait.name, "S5-20") for trait in who.traits if applies(trait.save_advantage)]
    hinders = [(trait.name, "S5-23") for trait in who.traits if applies(trait.save_disadvantage)]
    hinders += [("its kind", "S5-27")] if _SUSCEPTIBLE in against else []
    hinders += [("its source is in sight", "S5-28")] if _WATCHED in against else []
    hinders += [("heightened spell", "S5-27")] if _HEIGHTENED in against else []
    helps += [("resisted", "S5-27")] if _RESISTED in against else []
    doomed = [Modifier(0, f"fails: {trait.name}", "S5-23") for trait in who.traits if ability in trait.save_fails]
    modifiers = [Modifier(who.sheet.save(ability), "save bonus", "S5-27")]
    modifiers += [Modifier(trait.saves[ability], trait.name, "S5-27") for trait in who.traits if ability in trait.saves]
    if ability == "dex" and cover:
        modifiers.append(Modifier(COVER[cover], cover.label, "S5-21"))
    if aura:
        modifiers.append(Modifier(aura, "protective aura", "S5-27"))
    dice, labels = bonus_dice(who.traits, "saves")
    trial = D20Test(
        sum(one.amount for one in modifiers), dc, net_advantage(helps, hinders), dice, False if doomed else None
    )
    shown = (*(one for one in modifiers if one.amount), *labels, *advantage_modifiers(helps, hinders), *doomed)
    return ExplainedTest(trial, Check(f"{ability.title()} save", dc, "DC {}", shown))


def save(
    battle: Battle, who: str, ability: Ability, dc: int, against: tuple[str, ...] = (), cover: Cover = Cover.NONE
) -> ExplainedTest:
    return explain_save(profile(battle, who), ability, dc, against, cover, aura_on(battle, who))


def aura_on(battle: Battle, who: str) -> int:
    aura = 0
    if who in battle.squares:
        for friend in (who, *battle.allies(who)):
            feet = profile(battle, friend).save_aura
            near = feet and battle.distance(friend, who) * SQUARE <= feet
            if near and "unconscious" not in profile(battle, friend).conditions:
                aura = max(aura, 1, battle.sheets[friend].modifier("cha"))
    return aura


@lru_cache(maxsize=1024)
def save_keywords(effect: Effect, magical: bool) -> tuple[str, ...]:
    poison = effect.type == "poison" or effect.gives("poisoned")
    return (
        *(state.name for state in effect.conditions),
        *(["poison"] if poison else []),
        *(["magic"] if magical else []),
    )


def save_against(
    battle: Battle,
    who: str,
    effect: Effect,
    magical: bool,
    cover: Cover = Cover.NONE,
    harder: bool = False,
    easier: bool = False,
    heightened: bool = False,
) -> ExplainedTest | None:
    if effect.save is None:
        return None
    against = save_keywords(effect, magical)
    if effect.save_disadvantage and can_affect(battle, effect.save_disadvantage, None, who):
        against += (_SUSCEPTIBLE,)
    if harder:
        against += (_WATCHED,)
    if heightened:
        against += (_HEIGHTENED,)
    if effect.resisted or easier:
        against += (_RESISTED,)
    ability = max(effect.save, effect.or_save or effect.save, key=profile(battle, who).sheet.save)
    attempt = save(battle, who, ability, effect.dc, against, cover)
    if left(battle, who, LEGENDARY_RESISTANCE) and (
        effect.slays
        or any(state.name != "prone" for state in effect.conditions)
        or (effect.damage and effect.damage.mean >= _WORTH_RESISTING)
    ):
        check = attempt.check
        shown = (*check.modifiers, Modifier(0, "legendary resistance", "S5-27"))
        return ExplainedTest(attempt.trial, Check(check.name, check.value, check.form, shown), legendary=True)
    return attempt


def roll_save(battle: Battle, who: str, attempt: ExplainedTest) -> tuple[int, str]:
    """The margin, and the figures for the log."""
    by = margin(attempt.trial, battle.dice)
    if attempt.trial.forced is None:
        end_on(battle, who, "roll")
        end_on(battle, who, "save")
    if by < 0 and attempt.legendary:
        draw(battle, who, LEGENDARY_RESISTANCE)
        return 0, f"{attempt.figures(by)}, legendary resistance"
    return by, attempt.figures(by)


def roll_and_log(battle: Battle, who: str, attempt: ExplainedTest, made: str, failed: str, rule: str) -> int:
    """Roll a save that has a line of its own in the log, and return the margin."""
    by, figures = roll_save(battle, who, attempt)
    phrase = made if by >= 0 else failed
    battle.emit(Rolled(who, phrase, figures, rule=rule, rolls=battle.dice.take(), checks=(attempt.check,)))
    return by


def save_again(battle: Battle, who: str, held: ActiveEffect, harder: bool = False, easier: bool = False) -> bool:
    """Roll to shake an effect off, and return whether that ended it."""
    attempt = (
        save_against(battle, who, held.effect, held.magical, harder=harder, easier=easier) if held.effect else None
    )
    assert attempt is not None
    shaken = (
        roll_and_log(battle, who, attempt, f"shakes off {held.cause}", f"cannot shake off {held.cause}", "S5-23") >= 0
    )
    if shaken:
        end_effects(battle, who, lambda one: one is held)
    return shaken


def ability_check(battle: Battle, who: str, *skills: str, dc: int = 0, opposing: bool = False) -> ExplainedTest:
    """With the best of some skills, or of plain Strength if none is named."""
    me = profile(battle, who)
    helped = not opposing and any(not foe for _, foe in battle.get(who, Helped).by)
    afraid = "afraid" in me.flags and who in battle.squares and in_fear(battle, who)
    return _explain_check(me, skills, dc, opposing, helped, afraid)


@lru_cache(maxsize=1024)
def _explain_check(
    me: Profile, skills: tuple[str, ...], dc: int, opposing: bool, helped: bool, afraid: bool
) -> ExplainedTest:
    bonus, name = max(((me.sheet.skill(one), one) for one in skills), default=(me.sheet.modifier("str"), "strength"))
    helps = [("helped", "S5-13")] if helped else []
    hinders = [(me.named("clumsy"), "S5-23")] if "clumsy" in me.flags else []
    hinders += [(me.named("noisy"), "S5-14")] if name == "stealth" and "noisy" in me.flags else []
    if afraid:
        hinders.append((me.named("afraid"), "S5-23"))
    ability = SKILLS.get(name, "str")
    hinders += [(trait.name, "S5-23") for trait in me.states if ability == "str" and "str" in trait.save_disadvantage]
    helps += [(trait.name, "S5-27") for trait in me.traits if ability in trait.check_advantage]
    dice, labels = bonus_dice(me.traits, "checks")
    trial = D20Test(bonus, dc, net_advantage(helps, hinders), dice, False if opposing and not me.able else None)
    shown = (*labels, *advantage_modifiers(helps, hinders))
    if dc:
        return ExplainedTest(
            trial, Check(name.title(), dc, "DC {}", (Modifier(bonus, "bonus"), *shown) if bonus else shown)
        )
    return ExplainedTest(trial, Check(name.title(), abs(bonus), "d20-{}" if bonus < 0 else "d20+{}", shown))


def use_help(battle: Battle, who: str, foe: str = "") -> None:
    """S5-13: help is good for one roll, as is whatever else ends on one."""
    end_on(battle, who, "roll")
    if not foe:
        end_on(battle, who, "check")
    if helped := battle.find(who, Helped):
        battle.put(who, Helped(tuple(aid for aid in helped.by if aid[1] != foe)))


def roll_check(battle: Battle, who: str, attempt: ExplainedTest, made: str, failed: str, rule: str) -> bool:
    passed = roll_and_log(battle, who, attempt, made, failed, rule) >= 0
    use_help(battle, who)
    return passed
