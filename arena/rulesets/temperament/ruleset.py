"""The `Ruleset` that the engine calls: turns, movement, and what players are told."""

from collections.abc import Sequence
from functools import lru_cache

from arena.kit import Action, Battle, Build, Cover, Menace, Movement, PushBoulder, Ruleset, d
from arena.kit.grid import BOULDER, free_movement
from arena.kit.vocabulary import regenerate
from arena.rulesets.temperament.advancement import improvements
from arena.rulesets.temperament.argument import GROUNDS, Argue
from arena.rulesets.temperament.attacks import Attack
from arena.rulesets.temperament.conditions import PINNED, loses_turn_to_argument
from arena.rulesets.temperament.describe import describe, describe_machine, tags
from arena.rulesets.temperament.machines import machines_for, stats_with_machines
from arena.rulesets.temperament.rolls import ATTACK_TYPES
from arena.rulesets.temperament.sheet import Machine, Sheet
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import best_damage, stats_of
from arena.rulesets.temperament.unsupported import unsupported
from arena.rulesets.temperament.vocabulary import VOCABULARY
from arena.rulesets.temperament.weapons import Draw, Reload

_CANNOT_MOVE = Movement(0, 0, "pinned")


@lru_cache(maxsize=512)
def _actions(sheet: Sheet, held: int, boulders: bool) -> tuple[Action, ...]:
    hands = sheet.ready_weapons(held)
    return (
        *(Attack(weapon, attack_type) for weapon in hands for attack_type in ATTACK_TYPES[weapon.kind]),
        *(Argue(ground, sheet.vision) for ground in GROUNDS if sheet.vision and not sheet.beast),
        *(Reload(weapon) for weapon in hands if weapon.reload),
        *(Draw(index, weapon) for index, weapon in enumerate(sheet.weapons) if index != held),
        *((PushBoulder(),) if boulders else ()),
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
    vocabulary = VOCABULARY

    describe = staticmethod(describe)
    describe_prop = staticmethod(describe_machine)
    tags = staticmethod(tags)
    improvements = staticmethod(improvements)

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return list(unsupported(sheet))

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        sheet = battle.sheets[who]
        return (sheet.initiative + sheet.activity + sheet.emotivity + battle.dice.roll(d(1, 6)),)

    def start_turn(self, battle: Battle, who: str) -> bool:
        regenerate(battle, who, battle.sheets[who].regeneration)
        return not loses_turn_to_argument(battle, who)

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        own = _actions(battle.sheets[actor], battle.get(actor, Equipment).held, bool(battle.grid.where[BOULDER]))
        fires = machines_for(battle, actor)
        return (*own, *fires) if fires else own

    def movement(self, battle: Battle, actor: str) -> Movement:
        stats = stats_of(battle, actor)
        return _CANNOT_MOVE if PINNED.name in stats.conditions else free_movement(stats.menace.pace - battle.turn.spent)

    def menace(self, battle: Battle, who: str) -> Menace:
        return stats_with_machines(battle, who).menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        return best_damage(stats_with_machines(battle, attacker), stats_of(battle, target).combatant, distance, cover)
