"""What a finished spell does, and what it is expected to do (DC-2, DC-22, DC-23)."""

from collections.abc import Iterator
from math import fsum

import attrs

from arena import kit
from arena.kit import Allies, Attacked, Battle, Burst, Cover, Did, Fate, Forecast, Heal, Names, Picks, Square, areas
from arena.kit.forecasts import Effect, nearest_foe
from arena.rulesets.dragoncry.attack_profiles import expected_damage
from arena.rulesets.dragoncry.checks import SAVE_STAGES, SaveRoll, check_display
from arena.rulesets.dragoncry.conditions import apply_condition, forecast_condition
from arena.rulesets.dragoncry.damage import deal_damage, forecast_damage
from arena.rulesets.dragoncry.data import SPELLS, Spell
from arena.rulesets.dragoncry.state import Summoned, stats_for, stats_of


@attrs.frozen
class FriendlyBurst(Burst, tag="dragoncry.Blessing"):
    """A spell cast on every ally nearby."""

    def words(self, name: Names) -> str:
        return f"{name(self.who)} casts {self.what} on every friend nearby."


def _spell_roll(battle: Battle, caster: str, spell: Spell, target: str) -> SaveRoll:
    intelligence, dice = battle.sheets[caster].intelligence, spell.damage or spell.heals
    save = stats_of(battle, target).check(spell.save, spell.difficulty + intelligence // 4) if spell.save else None
    return SaveRoll(save, dice + intelligence // 2 if dice else None, "damage" if spell.damage else "healing")


def _targets_and_area(battle: Battle, caster: str, spell: Spell, picks: Picks) -> tuple[list[str], tuple[Square, ...]]:
    """Who the spell reaches, the one aimed at first and the caster last, and the squares that it covers."""
    grid, here, size = battle.grid, battle.squares[caster], battle.units[caster].size
    if spell.aim in ("foes", "friends"):
        around = areas.band(battle, caster, 0, spell.range)
        if spell.friendly:
            return areas.friends_within(battle, caster, spell.range), around
        return battle.enemies_within(caster, 1, spell.range), around
    if spell.aim in ("cone", "line"):
        area = (areas.cone if spell.aim == "cone" else areas.line)(grid, here, size, picks[0], spell.range)
    elif spell.radius:
        area = areas.burst(battle, caster, picks[0], spell.radius)[0]
    else:
        return list(picks), ()
    return sorted(areas.caught(battle, area), key=lambda who: (who == caster, who != picks[0])), area


def _already_active(battle: Battle, spell: Spell, who: str) -> bool:
    return bool(spell.inflicts and not spell.damage and kit.condition(battle, who, spell.inflicts))


def forecast_spell(battle: Battle, caster: str, spell: Spell, picks: Picks) -> Forecast:
    if spell.summons:
        sheet, foe = battle.rules.bestiary_sheet(spell.summons), nearest_foe(battle, caster)
        servant = stats_for(sheet, None, ())
        attack = expected_damage(servant, stats_of(battle, foe[0]).core, 1, Cover.NONE) if foe else 0.0
        return Forecast((Allies(spell.count, sheet.hp, attack, spell.lasts, f"{spell.summons}s"),))
    struck, area = _targets_and_area(battle, caster, spell, picks)
    spared = [who for who in struck if _already_active(battle, spell, who)]
    rolls = {who: _spell_roll(battle, caster, spell, who) for who in struck if who not in spared}
    effects = [effect for who, one in rolls.items() for effect in _effects(battle, caster, spell, who, one)]
    checks = tuple(check_display(one.save) for one in rolls.values() if one.save)[:1]
    notes = tuple(f"fails on {battle.name(who)}: already {spell.inflicts} (DC-22)" for who in spared)
    return Forecast(tuple(effects), checks, notes, area)


def _effects(battle: Battle, caster: str, spell: Spell, who: str, roll: SaveRoll) -> Iterator[Effect]:
    odds = kit.odds_of(SAVE_STAGES, roll)
    lasting = odds.hit
    if spell.damage:
        yield (hurt := forecast_damage(battle, who, odds, "fails save"))
        lasting -= hurt.defeat
    if spell.heals:
        yield Heal(who, odds.mean_up_to(_missing_health(battle, who)))
    if spell.leeches:
        room = _missing_health(battle, caster)
        yield Heal(caster, fsum(min(room, amount // 2) * share for amount, share in odds.damage.items()))
    if spell.inflicts and lasting > 0:
        yield from forecast_condition(battle, caster, who, spell.inflicts, spell.lasts, lasting)


def _missing_health(battle: Battle, who: str) -> int:
    return battle.health[who].maximum - battle.health[who].hp


def resolve_spell(battle: Battle, caster: str, name: str, picks: Picks) -> None:
    """Do all that a finished spell does."""
    spell = SPELLS[name]
    if spell.summons:
        _summon_creatures(battle, caster, name)
        return
    (struck, area), origin = _targets_and_area(battle, caster, spell, picks), battle.squares[caster]
    if area:
        battle.emit((FriendlyBurst if spell.friendly else Burst)(caster, spell.title, area, rule="DC-21"))
    for who in filter(battle.standing, struck):
        if _already_active(battle, spell, who):
            battle.emit(Did(caster, f"wastes {spell.title}, which is already at work on", who, rule="DC-22"))
            continue
        if spell.damage:
            hit = _damage(battle, caster, spell, who, origin, spell.verb if area else f"casts {spell.title} at")
        else:
            hit = _enchant(battle, caster, spell, who, announced=bool(area))
        if hit and spell.inflicts and battle.standing(who):
            apply_condition(battle, who, spell.inflicts, spell.lasts, caster, "DC-22")


def _damage(battle: Battle, caster: str, spell: Spell, who: str, origin: Square, verb: str) -> bool:
    roll = _spell_roll(battle, caster, spell, who)
    end, checks = kit.resolve(SAVE_STAGES, roll, battle.dice), (check_display(roll.save),) if roll.save else ()
    result = end.hit, kit.odds_of(SAVE_STAGES, roll).hit, end.damage, verb, "" if end.hit else "saved"
    rolls = battle.dice.take()
    kit.announce(
        battle, Attacked(caster, who, spell.title, origin, *result, rule="DC-21 DC-2", rolls=rolls, checks=checks)
    )
    deal_damage(battle, who, end.damage, caster)
    if spell.leeches and end.damage and _missing_health(battle, caster):
        kit.heal(battle, caster, end.damage // 2, caster, "DC-21")
    return end.hit


def _enchant(battle: Battle, caster: str, spell: Spell, who: str, announced: bool) -> bool:
    end = kit.resolve(SAVE_STAGES, _spell_roll(battle, caster, spell, who), battle.dice)
    if not announced:
        phrase, target = (f"casts {spell.title}", None) if who == caster else (f"casts {spell.title} on", who)
        battle.emit(Did(caster, phrase, target, rule="DC-21"))
    if end.save:
        battle.emit(Did(who, "fails to resist" if end.hit else "resists", rule="DC-1 DC-2", rolls=battle.dice.take()))
    if spell.heals:
        kit.heal(battle, who, end.damage, caster, "DC-21")
    return end.hit


def _summon_creatures(battle: Battle, caster: str, name: str) -> None:
    spell = SPELLS[name]
    battle.emit(Did(caster, f"casts {spell.title}, and the ground cracks open", rule="DC-21 DC-23"))
    kit.afflict(battle, caster, kit.Condition(spell.marker, spell.lasts, rule="DC-23", tone="good", quiet=True))
    for _ in range(spell.count):
        if summoned := kit.summon(battle, caster, spell.summons, battle.rules.bestiary_sheet(spell.summons), "DC-23"):
            battle.put(summoned, Summoned(name))


def dismiss_summoned(battle: Battle, caster: str, marker: str | None = None) -> None:
    """Send away the servants of one expired spell, or of all."""
    for who, summoned in list(battle.all(Summoned).items()):
        if battle.units[who].summoner == caster and marker in (None, SPELLS[summoned.spell].marker):
            kit.retire(battle, who, Fate.VANISHED, rule="DC-23")
