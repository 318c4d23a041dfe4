"""The ruleset as the engine sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from arena.kit import (
    Action,
    Build,
    Cover,
    Forecast,
    Gauge,
    Improvement,
    Menace,
    Movement,
    Ruleset,
    Square,
    Step,
    Tag,
    d,
    heal,
)
from arena.kit.grid import BOULDER, free_movement
from arena.rulesets.stride import footwork, growth, terrain
from arena.rulesets.stride.attacks import Attack
from arena.rulesets.stride.boons import MOST_RAISED, Boon, Raise, raised_by
from arena.rulesets.stride.charge import Charge
from arena.rulesets.stride.kit import Gear, kit, kit_of, weapon_arm
from arena.rulesets.stride.poise import Footwork, Poise, attacking, form_of, poise_of
from arena.rulesets.stride.readying import Draw, Ready
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.strike import best_damage

if TYPE_CHECKING:
    from arena.kit import Battle

_ACTED = Movement(0, 0, "movement comes before the action")
_WEAVING = Movement(0, 0, "fighting on the move")


@lru_cache(maxsize=512)
def _actions(sheet: Sheet, held: int, boulders: bool) -> tuple[Action, ...]:
    carried = kit_of(sheet, held)
    stowed = [(index, weapon) for index, weapon in enumerate(sheet.weapons) if index != held]
    return (
        *(Attack(arm) for arm in carried.hands),
        Charge(carried.melee, sheet.physique),
        *(Attack(arm) if arm.hostile else Raise(arm) if arm.raises else Boon(arm) for arm in carried.spells),
        *(Ready(arm) for arm in (*carried.hands, *carried.spells) if arm.delay and not arm.unusable),
        *(Draw(index, weapon_arm(sheet, weapon)) for index, weapon in stowed),
        footwork.WEAVE,
        *((terrain.HEAVE,) if boulders else ()),
    )


class Stride(Ruleset):
    name = "stride"
    summary = "Movement is your defence: whoever keeps moving is hard to hit, and hits badly."
    card = (
        "Move, then act. Roll 2d6 above a difficulty, which starts at your skill's score: an expert's is low.",
        "Every 2 squares between where you start and stop make you 1 harder to hit.",
        "Going beyond your Walk is running: your own attack is 2 harder.",
        "A foe exactly a Run away can be charged, for your Physique in extra damage.",
        "Beside a foe, fight on the move every other turn to be very hard to hit.",
        "Reloading a bow or recovering a spell takes your action.",
    )
    sheet = Sheet
    action_ids = ("attack", "charge", "weave", "cast", "reload", "recover", "draw", "push_boulder")

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def describe(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        flies = ", flies" * sheet.flying
        regrows = f", regains {sheet.regeneration} a turn" * bool(sheet.regeneration)
        yield "Body", f"{sheet.hp} hit points{regrows}, Physique {sheet.physique}"
        yield "Movement", f"Walk {sheet.walk}, Run {Poise(sheet).run} (run level {sheet.run_level}){flies}"
        yield "Defence", f"armour {sheet.armour}, shield {sheet.shield}"
        skills = (f"{name} score {skill.score} level {skill.level}" for name, skill in sheet.skills.items())
        yield "Skills", "; ".join(skills) or "none"
        for weapon in sheet.weapons:
            staff = f", spells x{weapon.multiplier:g}" * (weapon.multiplier != 1)
            yield weapon.name, f"{weapon.skill} level {weapon.level}: {weapon_arm(sheet, weapon)}{staff}"
        for spell in kit_of(sheet, 0).spells:
            yield spell.name, f"{spell.skill} spell: {spell}"

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        arms = (*(weapon_arm(sheet, weapon) for weapon in sheet.weapons), *kit_of(sheet, 0).spells)
        return [f"{arm.name} ({arm.unusable})" for arm in arms if arm.unusable]

    def improvements(self, sheet: Sheet) -> Iterable[Improvement]:
        return growth.improvements(sheet)

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        return (battle.dice.roll(d(2, 6)) + battle.sheets[who].walk,)

    def start_turn(self, battle: Battle, who: str) -> bool:
        if battle.get(who, Footwork).weaving:
            battle.put(who, Footwork(winded=True))
        else:
            battle.drop(who, Footwork)
        regained, health = battle.sheets[who].regeneration, battle.health[who]
        if regained and health.hp < health.maximum:
            heal(battle, who, regained, who)
        return True

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        return _actions(battle.sheets[actor], battle.get(actor, Gear).held, bool(battle.grid.where[BOULDER]))

    def movement(self, battle: Battle, actor: str) -> Movement:
        if battle.turn.acted:
            return _ACTED
        form = form_of(battle, actor)
        return _WEAVING if form.poise.weaving else free_movement(form.run - battle.turn.spent)

    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Forecast:
        return footwork.move_forecast(battle, actor, to, cost)

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        footwork.note_progress(battle, who)
        return ()

    def displaced(self, battle: Battle, who: str) -> None:
        footwork.note_progress(battle, who)

    def rockfall(self, battle: Battle, who: str) -> None:
        terrain.rockfall(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        return form_of(battle, who).menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        form = form_of(battle, attacker)
        fresh = form.striking[form.poise.weaving and attacking(battle, attacker)][False]
        return best_damage(fresh, form.gear, form_of(battle, target).poise, distance, cover)

    def gauges(self, battle: Battle, who: str) -> Iterator[Gauge]:
        if battle.turn.actor == who:
            poise, spent = poise_of(battle, who), battle.turn.spent
            left = self.movement(battle, who).points
            yield Gauge("walk", min(left, max(0, poise.walk - spent)), poise.walk, lasting=False)
            yield Gauge("run", left, poise.run, lasting=False)
        if any(spell.raises for spell in kit(battle, who).spells):
            yield Gauge("dead", MOST_RAISED - raised_by(battle, who), MOST_RAISED)

    def tags(self, battle: Battle, who: str) -> Iterator[Tag]:
        poise, gear, weapon = poise_of(battle, who), battle.get(who, Gear), kit(battle, who).weapon
        if poise.weaving:
            yield Tag(f"on the move +{poise.walk + poise.sheet.run_level}", "good", "ST-6")
        elif poise.moved > 1:
            yield Tag(f"moving +{poise.moved // 2}", "good", "ST-5")
        if battle.turn.actor == who and battle.turn.spent > poise.walk:
            yield Tag("running", "bad", "ST-3")
        yield Tag(f"{weapon.name} empty", "bad", "ST-10") if gear.wait(weapon) else Tag(weapon.name)
        for spell, _ in gear.recovering:
            yield Tag(f"{spell} spent", "bad", "ST-13")
