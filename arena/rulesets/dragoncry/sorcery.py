"""What a finished spell does, and what it is expected to do (DC-2, DC-22, DC-23)."""

from collections.abc import Iterator

import attrs

from arena.kit import (
    Allies,
    Attacked,
    Battle,
    Burst,
    Condition,
    Cover,
    Dice,
    Did,
    Fate,
    Forecast,
    Formula,
    Heal,
    Names,
    Picks,
    Square,
    afflict,
    announce,
    areas,
    condition,
    heal,
    odds_of,
    resolve,
    retire,
    summon,
)
from arena.kit.forecasts import Effect, nearest_foe
from arena.rulesets.dragoncry.checks import Trial, passes
from arena.rulesets.dragoncry.components import Summoned
from arena.rulesets.dragoncry.feats import shown
from arena.rulesets.dragoncry.form import form_for, form_of
from arena.rulesets.dragoncry.injury import harm, injure
from arena.rulesets.dragoncry.lore import SPELLS, Spell
from arena.rulesets.dragoncry.plans import expected_damage
from arena.rulesets.dragoncry.upshots import foresee_condition, inflict


@attrs.frozen
class Blessing(Burst, tag="dragoncry.Blessing"):
    def words(self, name: Names) -> str:
        return f"{name(self.who)} casts {self.what} on every friend nearby."


@attrs.frozen
class _Working:
    """A spell on its way to one creature."""

    save: Trial | None
    dice: Formula | None
    measure: str
    """What the dice give: "damage" or "healing"."""
    hit: bool = False
    damage: int = 0


def _take_hold(working: _Working, dice: Dice) -> _Working:
    return _Working(working.save, working.dice, working.measure, not (working.save and passes(working.save, dice)))


def _measure(working: _Working, dice: Dice) -> _Working:
    if not (working.hit and working.dice):
        return working
    return attrs.evolve(working, damage=dice.roll(working.dice.distribution, working.measure))


_STAGES = (_take_hold, _measure)


def _working(battle: Battle, caster: str, spell: Spell, target: str) -> _Working:
    intelligence, dice = battle.sheets[caster].intelligence, spell.damage or spell.heals
    save = form_of(battle, target).trial(spell.save, spell.difficulty + intelligence // 4) if spell.save else None
    return _Working(save, dice + intelligence // 2 if dice else None, "damage" if spell.damage else "healing")


def friends_within(battle: Battle, caster: str, reach: int) -> list[str]:
    near = [who for who in battle.allies(caster) if battle.distance(caster, who) <= reach]
    return [caster, *(who for who in near if battle.in_line(caster, who))]


def _struck(battle: Battle, caster: str, spell: Spell, picks: Picks) -> tuple[list[str], tuple[Square, ...]]:
    """Who the spell reaches, the one aimed at first and the caster last, and the squares that it covers."""
    grid, here, size = battle.grid, battle.squares[caster], battle.units[caster].size
    if spell.aim in ("foes", "friends"):
        around = tuple(areas.in_sight(grid, here, spell.range, size))
        if spell.friendly:
            return friends_within(battle, caster, spell.range), around
        return battle.enemies_within(caster, 1, spell.range), around
    if spell.aim in ("cone", "line"):
        area = (areas.cone if spell.aim == "cone" else areas.line)(grid, here, size, picks[0], spell.range)
    elif spell.radius:
        area = areas.sphere(grid, battle.squares[picks[0]], spell.radius)
    else:
        return list(picks), ()
    return sorted(areas.caught(battle, area), key=lambda who: (who == caster, who != picks[0])), area


def _already_active(battle: Battle, spell: Spell, who: str) -> bool:
    return bool(spell.inflicts and not spell.damage and condition(battle, who, spell.inflicts))


def foresee_spell(battle: Battle, caster: str, spell: Spell, picks: Picks) -> Forecast:
    if spell.summons:
        sheet, foe = battle.rules.bestiary_sheet(spell.summons), nearest_foe(battle, caster)
        attack = (
            expected_damage(form_for(sheet, None, ()), form_of(battle, foe[0]).bearing, 1, Cover.NONE) if foe else 0.0
        )
        return Forecast((Allies(spell.count, sheet.hp, attack, spell.lasts, f"{spell.summons}s"),))
    struck, area = _struck(battle, caster, spell, picks)
    spared = [who for who in struck if _already_active(battle, spell, who)]
    workings = {who: _working(battle, caster, spell, who) for who in struck if who not in spared}
    effects = [effect for who, one in workings.items() for effect in _effects(battle, caster, spell, who, one)]
    checks = tuple(shown(one.save) for one in workings.values() if one.save)[:1]
    notes = tuple(f"fails on {battle.name(who)}: already {spell.inflicts} (DC-22)" for who in spared)
    return Forecast(tuple(effects), checks, notes, area)


def _effects(battle: Battle, caster: str, spell: Spell, who: str, working: _Working) -> Iterator[Effect]:
    odds = odds_of(_STAGES, working)
    lasting = odds.hit
    if spell.damage:
        yield (hurt := harm(battle, who, odds, "fails save"))
        lasting -= hurt.defeat
    if spell.heals:
        yield Heal(who, odds.mean_up_to(_wounds(battle, who)))
    if spell.leeches:
        room = _wounds(battle, caster)
        yield Heal(caster, sum(min(room, amount // 2) * share for amount, share in odds.damage.items()))
    if spell.inflicts and lasting > 0:
        yield from foresee_condition(battle, caster, who, spell.inflicts, spell.lasts, lasting)


def _wounds(battle: Battle, who: str) -> int:
    return battle.health[who].maximum - battle.health[who].hp


def release(battle: Battle, caster: str, name: str, picks: Picks) -> None:
    spell = SPELLS[name]
    if spell.summons:
        _raise_the_dead(battle, caster, name)
        return
    (struck, area), origin = _struck(battle, caster, spell, picks), battle.squares[caster]
    if area:
        battle.emit((Blessing if spell.friendly else Burst)(caster, spell.title, area, rule="DC-21"))
    for who in struck:
        if not battle.standing(who):
            continue
        if _already_active(battle, spell, who):
            battle.emit(Did(caster, f"wastes {spell.title}, which is already at work on", who, rule="DC-22"))
            continue
        working = _working(battle, caster, spell, who)
        end = resolve(_STAGES, working, battle.dice)
        if spell.damage:
            _burn(battle, caster, spell, who, working, end, origin, spell.verb if area else f"casts {spell.title} at")
        else:
            _enchant(battle, caster, spell, who, end, told=bool(area))
        if end.hit and spell.inflicts and battle.standing(who):
            inflict(battle, who, spell.inflicts, spell.lasts, caster, "DC-22")


def _burn(
    battle: Battle, caster: str, spell: Spell, who: str, working: _Working, end: _Working, origin: Square, verb: str
) -> None:
    odds, note, rolls = odds_of(_STAGES, working).hit, "" if end.hit else "saved", battle.dice.take()
    checks = (shown(working.save),) if working.save else ()
    attack = Attacked(
        caster,
        who,
        spell.title,
        origin,
        end.hit,
        odds,
        end.damage,
        verb,
        note,
        rule="DC-21 DC-2",
        rolls=rolls,
        checks=checks,
    )
    announce(battle, attack)
    injure(battle, who, end.damage, caster)
    if spell.leeches and end.damage and _wounds(battle, caster):
        heal(battle, caster, end.damage // 2, caster, "DC-21")


def _enchant(battle: Battle, caster: str, spell: Spell, who: str, end: _Working, told: bool) -> None:
    if not told:
        phrase = f"casts {spell.title}"
        battle.emit(
            Did(caster, phrase, rule="DC-21") if who == caster else Did(caster, f"{phrase} on", who, rule="DC-21")
        )
    if end.save:
        battle.emit(Did(who, "fails to resist" if end.hit else "resists", rule="DC-1 DC-2", rolls=battle.dice.take()))
    if spell.heals:
        heal(battle, who, end.damage, caster, "DC-21")


def _raise_the_dead(battle: Battle, caster: str, name: str) -> None:
    spell = SPELLS[name]
    battle.emit(Did(caster, f"casts {spell.title}, and the ground cracks open", rule="DC-21 DC-23"))
    afflict(battle, caster, Condition(spell.command, spell.lasts, rule="DC-23", tone="good", quiet=True))
    for _ in range(spell.count):
        if servant := summon(battle, caster, spell.summons, battle.rules.bestiary_sheet(spell.summons), "DC-23"):
            battle.put(servant, Summoned(name))


def dismiss(battle: Battle, caster: str, command: str | None = None) -> None:
    """Send away the servants of one expired spell, or of all."""
    for who, summoned in list(battle.all(Summoned).items()):
        if battle.units[who].summoner == caster and command in (None, SPELLS[summoned.spell].command):
            retire(battle, who, Fate.VANISHED, rule="DC-23")
