"""The ruleset as the engine sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from arena.kit import Action, Build, Cover, Improvement, Menace, Movement, Ruleset, Tag, condition, d, heal
from arena.kit.grid import BOULDER, free_movement
from arena.rulesets.temperament import growth, terrain
from arena.rulesets.temperament.argument import GROUNDS, Argue, Swayed, falters, ready_to_yield, standing_on
from arena.rulesets.temperament.arms import Arms, Reload, form_of
from arena.rulesets.temperament.attacks import Attack
from arena.rulesets.temperament.contest import MANNERS, trait_name
from arena.rulesets.temperament.machines import machines_for
from arena.rulesets.temperament.readiness import Draw, best_attack, readiness
from arena.rulesets.temperament.sheet import Machine, Sheet

if TYPE_CHECKING:
    from arena.kit import Battle

_PINNED = Movement(0, 0, "pinned")
_TRAITS = {
    "Character": ("initiative", "activity", "emotivity", "non_emotivity", "primarity"),
    "Body": ("agility", "flexibility", "strength", "resistance"),
    "Fighting": ("physical_attack", "physical_defence", "armour", "shield"),
}


@lru_cache(maxsize=512)
def _actions(sheet: Sheet, held: int, boulders: bool) -> tuple[Action, ...]:
    hands = sheet.hands(held)
    return (
        *(Attack(weapon, manner) for weapon in hands for manner in MANNERS[weapon.kind]),
        *(Argue(ground, sheet.vision) for ground in GROUNDS if sheet.vision and not sheet.beast),
        *(Reload(weapon) for weapon in hands if weapon.reload),
        *(Draw(index, weapon) for index, weapon in enumerate(sheet.weapons) if index != held),
        *((terrain.SHOULDER,) if boulders else ()),
    )


class Temperament(Ruleset):
    name = "temperament"
    summary = "Character decides: traits are combat stats, every roll is opposed, and words can end a fight."
    card = (
        "Move and then act, or act and then move. Each side adds a d6, and a tie misses.",
        "A direct blow tests Emotivity + Agility, a feint Primarity + Flexibility: pick the foe's weaker side.",
        "Shots get +2 inside your vision area, 0 on its ring and -2 beyond.",
        "Anyone beside a war machine can fire it, and shields are no use against it.",
        "Argue with a foe once: if convinced it loses a turn, or surrenders at half health.",
    )
    sheet = Sheet
    prop_sheet = Machine
    action_ids = ("direct", "feint", "shot", "mechanical", "machine", "argue", "reload", "draw", "push_boulder")

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def describe_prop(self, sheet: Machine) -> str:
        numbers = f"precision {sheet.precision}, attack {sheet.attack}, range {sheet.min_range}-{sheet.range}"
        return f"Anyone beside it can fire it: {numbers}."

    def describe(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        regrows = f", regains {sheet.regeneration} a turn" * bool(sheet.regeneration)
        yield "Health", f"{sheet.hp} hit points{regrows}"
        yield "Range", f"{'flies' if sheet.flying else 'moves'} {sheet.move}, vision {sheet.vision}"
        for heading, stats in _TRAITS.items():
            yield heading, ", ".join(f"{trait_name(stat)} {getattr(sheet, stat)}" for stat in stats)
        roles = () if sheet.beast else ("attack",) if sheet.hero else ("attack", "defence")
        values = [str(standing_on(sheet, ground, role)) for role in roles for ground in GROUNDS]
        deaf = ["a beast, deaf to reason"] if sheet.beast else ["a hero, never swayed"] * sheet.hero
        yield "Argument", ", ".join((*values, *deaf))
        for weapon in sheet.weapons:
            yield weapon.name, f"{weapon.kind}: {weapon}"

    def improvements(self, sheet: Sheet) -> Iterable[Improvement]:
        return growth.improvements(sheet)

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        sheet = battle.sheets[who]
        return (sheet.initiative + sheet.activity + sheet.emotivity + battle.dice.roll(d(1, 6)),)

    def start_turn(self, battle: Battle, who: str) -> bool:
        regained = battle.sheets[who].regeneration
        if regained and battle.health[who].hp < battle.health[who].maximum:
            heal(battle, who, regained, who)
        return not falters(battle, who)

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        own = _actions(battle.sheets[actor], battle.get(actor, Arms).held, bool(battle.grid.where[BOULDER]))
        fires = machines_for(battle, actor)
        return (*own, *fires) if fires else own

    def movement(self, battle: Battle, actor: str) -> Movement:
        form = form_of(battle, actor)
        return _PINNED if form.pinned else free_movement(form.menace.pace - battle.turn.spent)

    def rockfall(self, battle: Battle, who: str) -> None:
        terrain.rockfall(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        return readiness(battle, who).menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        return best_attack(readiness(battle, attacker), form_of(battle, target).party, distance, cover)

    def tags(self, battle: Battle, who: str) -> Iterator[Tag]:
        sheet, arms = battle.sheets[who], battle.get(who, Arms)
        weapon = sheet.weapon(arms.held)
        yield Tag(f"{weapon.name} empty", "bad") if arms.work_left(weapon) else Tag(weapon.name)
        if not sheet.hero and not sheet.beast and ready_to_yield(battle, who):
            yield Tag("may surrender", "bad", "TE-16")
        elif battle.get(who, Swayed).faltered and not condition(battle, who, "faltering"):
            yield Tag("has faltered", rule="TE-16")
