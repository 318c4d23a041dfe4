"""Damage and healing (S5-24), and what happens at 0 hit points (S5-25)."""

from collections.abc import Iterable, Mapping

import attrs

from arena.kit import Battle, Dice, Did, Fate, Formula, Modifier, Odds, heal, lay_down, raise_up, retire, wound
from arena.kit.events import Downed
from arena.kit.state import Down, Health, Hidden
from arena.rulesets.srd5.conditions import add_conditions, end_concentration, end_effects, end_form, end_on
from arena.rulesets.srd5.d20 import D20Test, DamagePart, roll_d20, success_chance
from arena.rulesets.srd5.effects import condition_named
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.resources import RELENTLESS, draw, left
from arena.rulesets.srd5.saves_and_checks import ExplainedTest, aura_on, bonus_dice, roll_and_log, save
from arena.rulesets.srd5.scaling import merge_dice
from arena.rulesets.srd5.state import ActiveEffect, Concentration, DeathSaves, SinceLastTurn, TempHp, TrueForm

DYING, STABLE, REGENERATING = "dying", "stable", "down for now"
_FELLED = "0 hit points"
_GETS_PAST = {"nonmagical": "magical", "unsilvered": "silvered", "nonadamantine": "adamantine"}


def parts_against(
    target: Profile, damage: Iterable[tuple[Formula, str]], made: Iterable[str]
) -> tuple[DamagePart, ...]:
    """Damage gathered by type, with how the target takes each. `made` is "attack", "magical", "silvered"."""
    by_type: dict[str, Formula] = {}
    for dice, kind in damage:
        by_type[kind] = merge_dice(by_type[kind] + dice) if kind in by_type else dice
    made, lists = set(made), (target.resistances, target.sheet.vulnerabilities, target.immunities)
    parts = []
    for kind, dice in by_type.items():
        wards = {kind, "all", "spells"} if "spell" in made else {kind, "all"}
        if "attack" in made and not made & {"magical", "spell"}:
            wards |= {f"{ward} {kind}" for ward, key in _GETS_PAST.items() if key not in made}
        met = [not wards.isdisjoint(listed) for listed in lists]
        parts.append(DamagePart(dice, kind, met[0], met[1], met[2] or kind in target.absorbs))
    return tuple(parts)


def resistance_modifiers(parts: Iterable[DamagePart]) -> list[Modifier]:
    return [
        Modifier(0, f"{word} {part.type}", "S5-24")
        for part in parts
        for word, holds in (("resists", part.resisted), ("vulnerable to", part.vulnerable), ("immune to", part.immune))
        if holds
    ]


def take_damage(
    battle: Battle, who: str, damage: Mapping[str, int], source: str | None, cause: str = "", critical: bool = False
) -> None:
    """One instance of damage, by type, after resistances. `cause` is for damage that no attack has told of."""
    amount = sum(damage.values())
    if who not in battle.squares or amount <= 0:
        return
    me, hp = profile(battle, who), battle.health[who].hp
    if banes := [kind for kind in me.regeneration_stopped_by if damage.get(kind)]:
        battle.put(who, attrs.evolve(battle.get(who, SinceLastTurn), suffered=tuple(banes)))
    through = amount
    if buffer := battle.get(who, TempHp).temp_hp:
        through = max(0, amount - buffer)
        battle.put(who, TempHp(max(0, buffer - amount)))
        battle.emit(Did(who, f"loses {amount - through} temporary hit points", rule="S5-24"))
    if will_rise(battle, who):
        if banes:
            retire(battle, who, Fate.DEAD, source, "S5-25")
        return
    if not battle.standing(who):
        _hurt_while_down(battle, who, through, critical, source)
        return
    if through >= hp and _stays_at_one_hp(battle, who, amount, critical or bool(damage.get("radiant"))):
        wound(battle, who, hp - 1, source, cause, "S5-24")
    else:
        wound(battle, who, through, source, cause, "S5-24")
    if me.form_hp and battle.health[who].hp <= battle.get(who, TrueForm).hp:
        end_form(battle, who)
    if battle.health[who].hp <= 0:
        drop_to_zero(battle, who, source)
        return
    end_on(battle, who, "damage")
    check_concentration(battle, who, amount)


def _relentless(battle: Battle, who: str, amount: int) -> bool:
    health = battle.health[who]
    if battle.sheets[who].character and amount - battle.get(who, TempHp).temp_hp >= health.hp + health.maximum:
        return False  # It is killed outright.
    return left(battle, who, RELENTLESS) > 0 and any(amount <= one.relentless for one in profile(battle, who).traits)


def _fortitude(battle: Battle, who: str, amount: int, final: bool) -> ExplainedTest | None:
    if final or "undead fortitude" not in profile(battle, who).flags:
        return None
    return save(battle, who, "con", 5 + amount)


def _stays_at_one_hp(battle: Battle, who: str, amount: int, final: bool) -> bool:
    if _relentless(battle, who, amount):
        draw(battle, who, RELENTLESS)
        battle.emit(Did(who, "is relentless, and stays up", rule="S5-25"))
        return True
    attempt = _fortitude(battle, who, amount, final)
    return attempt is not None and roll_and_log(battle, who, attempt, "stays up", "cannot stay up", "S5-25") >= 0


def defeat_chance(battle: Battle, who: str, odds: Odds, parts: Iterable[DamagePart] = (), final: bool = False) -> float:
    """The chance that this damage puts a standing creature down, or keeps a troll down. A critical hit is `final`."""
    if who in battle.stores[Down]:
        banes = profile(battle, who).regeneration_stopped_by if will_rise(battle, who) else []
        return odds.at_least(1) if any(part.type in banes and not part.immune for part in parts) else 0.0
    needed, me = battle.health[who].hp + battle.get(who, TempHp).temp_hp, profile(battle, who)
    if not me.may_stay_up:
        return odds.at_least(needed)
    final = final or any(part.type == "radiant" and not part.immune for part in parts)
    falls = 0.0
    for amount, share in odds.damage.items():
        if amount >= needed and not _relentless(battle, who, amount):
            attempt = _fortitude(battle, who, amount, final)
            falls += share * (1 - success_chance(attempt.trial) if attempt else 1)
    return falls


def drop_to_zero(battle: Battle, who: str, source: str | None) -> None:
    """It has just been brought to 0 hit points, or below."""
    me, health = profile(battle, who), battle.health[who]
    regenerates = "undying" in me.flags and me.regeneration and not battle.get(who, SinceLastTurn).suffered
    if not regenerates and (not me.sheet.character or -health.hp >= health.maximum):
        retire(battle, who, Fate.DEAD, source, "S5-25")
        return
    battle.health[who] = Health(0, health.maximum)
    battle.drop(who, DeathSaves)
    battle.drop(who, Hidden)
    lay_down(battle, who, REGENERATING if regenerates else DYING, "S5-25")
    end_effects(battle, who, lambda one: one.has("grappled") and not one.encloses)
    add_conditions(battle, who, ActiveEffect((condition_named("unconscious"),), cause=_FELLED), quiet=True)


def will_rise(battle: Battle, who: str) -> bool:
    """S5-25: it is down, and regenerates at the start of its turn unless it is burnt first."""
    down = battle.stores[Down]
    return who in down and down[who].state == REGENERATING


def slay(battle: Battle, who: str, source: str | None, outright: bool) -> None:
    wound(battle, who, battle.health[who].hp, source, rule="S5-25")
    if outright:
        retire(battle, who, Fate.DEAD, source, "S5-25")
    elif battle.standing(who):
        drop_to_zero(battle, who, source)


def _hurt_while_down(battle: Battle, who: str, amount: int, critical: bool, source: str | None) -> None:
    if not battle.sheets[who].character or not amount:
        return
    saves = battle.get(who, DeathSaves)
    failures = 3 if amount >= battle.health[who].maximum else min(3, saves.failures + 1 + critical)
    battle.put(who, Down(DYING))
    battle.put(who, DeathSaves(saves.successes, failures))
    battle.emit(Rolled(who, "is hurt while down", f"{failures} of 3 failures", rule="S5-25"))
    if failures >= 3:
        retire(battle, who, Fate.DEAD, source, "S5-25")


def death_save(tally: tuple[DeathSaves, D20Test], dice: Dice) -> DeathSaves | None:
    """The tally after one more, or None if it is back on its feet."""
    saves, trial = tally
    natural, total = roll_d20(trial, dice)
    if natural == 20:
        return None
    if natural > 1 and total >= trial.against:
        return DeathSaves(saves.successes + 1, saves.failures)
    return DeathSaves(saves.successes, min(3, saves.failures + 1 + (natural == 1)))


def roll_death_save(battle: Battle, who: str) -> None:
    me = profile(battle, who)
    trial = D20Test(aura_on(battle, who), 10, int("hopeful" in me.flags), bonus_dice(me.traits, "saves")[0])
    saves = death_save((battle.get(who, DeathSaves), trial), battle.dice)
    rolls = battle.dice.take()
    end_on(battle, who, "roll")
    tally = "comes round" if saves is None else f"{saves.successes} made, {saves.failures} failed"
    battle.emit(Rolled(who, "rolls a death save", f"{rolls[0].result}, {tally}", rule="S5-25", rolls=rolls))
    if saves is None:
        restore_hp(battle, who, 1, None, forced=True)
    elif saves.failures >= 3:
        retire(battle, who, Fate.DEAD, None, "S5-25")
    elif saves.successes >= 3:
        stabilise(battle, who)
    else:
        battle.put(who, saves)


def stabilise(battle: Battle, who: str) -> None:
    battle.drop(who, DeathSaves)
    battle.put(who, Down(STABLE))
    battle.emit(Downed(who, STABLE, rule="S5-25"))


def room_to_heal(battle: Battle, who: str, up_to_half: bool = False) -> int:
    health = battle.health[who]
    if profile(battle, who).flags & {"no healing", "swarm"}:
        return 0
    under = battle.find(who, TrueForm)
    most = min(health.maximum, under.hp + under.added) if under else health.maximum
    return max(0, most // (1 + up_to_half) - health.hp)


def restore_hp(battle: Battle, who: str, amount: int, source: str | None, forced: bool = False) -> None:
    if who not in battle.squares or amount <= 0 or not (forced or room_to_heal(battle, who)):
        return
    heal(battle, who, amount, source, "S5-24")
    end_on(battle, who, "healing")
    if not battle.standing(who):
        battle.drop(who, DeathSaves)
        end_effects(battle, who, lambda one: one.cause == _FELLED)
        raise_up(battle, who, "S5-25")


def grant_temp_hp(battle: Battle, who: str, amount: int) -> None:
    """Temporary hit points do not add up: the larger lot stays."""
    if amount > battle.get(who, TempHp).temp_hp and "swarm" not in profile(battle, who).flags:
        battle.put(who, TempHp(amount))
        battle.emit(Did(who, f"gains {amount} temporary hit points", rule="S5-24", rolls=battle.dice.take()))


def raise_maximum(battle: Battle, who: str, amount: int, source: str | None) -> None:
    health = battle.health[who]
    battle.health[who] = Health(health.hp, health.maximum + amount)
    restore_hp(battle, who, amount, source, forced=True)


def drain(battle: Battle, who: str, amount: int, source: str | None) -> None:
    health = battle.health[who]
    if who not in battle.squares or amount <= 0:
        return
    battle.emit(Did(who, f"loses {amount} maximum hit points", rule="S5-24"))
    if amount >= health.maximum:
        slay(battle, who, source, outright=True)
    else:
        battle.health[who] = Health(min(health.hp, health.maximum - amount), health.maximum - amount)


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def check_concentration(battle: Battle, who: str, damage: int = 0) -> None:
    """S5-9."""
    if who in battle.all(Concentration) and who in battle.squares:
        attempt = save(battle, who, "con", concentration_dc(damage), ("concentration",))
        if roll_and_log(battle, who, attempt, "keeps concentrating", "loses concentration", "S5-9") < 0:
            end_concentration(battle, who, quiet=True)
