"""The ruleset as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from arena.kit import (
    Action,
    Battle,
    Build,
    Cover,
    Dice,
    Gauge,
    Improvement,
    Menace,
    Movement,
    Option,
    Risk,
    Ruleset,
    Square,
    Step,
    Tag,
    d,
)
from arena.kit.schema import OptionValue
from arena.rulesets.srd5 import describe, mid_attack, movement, turns
from arena.rulesets.srd5.actions import offers, stealth
from arena.rulesets.srd5.actions.ready import response_of
from arena.rulesets.srd5.advancement import improvements
from arena.rulesets.srd5.attack_steps import ResolveAttack
from arena.rulesets.srd5.characters.classes import ready_made
from arena.rulesets.srd5.characters.short_file import WrittenSheet
from arena.rulesets.srd5.damage import will_rise
from arena.rulesets.srd5.dead_keys import dead_keys
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.profile import profile, profile_of
from arena.rulesets.srd5.resources import armed_profile
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.spells import Counter
from arena.rulesets.srd5.terms import SQUARE, SQUARES_ACROSS
from arena.rulesets.srd5.threat import menace_of, turn_damage
from arena.rulesets.srd5.vocabulary import Srd5Vocabulary

_DISTANCES = {
    "indoors": (2, 6, 10),
    "open": (2, 6, 30),
    "forest": (1, 8, 30),
    "swamp": (1, 8, 30),
    "hills": (1, 10, 30),
    "jungle": (1, 6, 30),
    "mountains": (2, 10, 30),
}
"""S5-4: dice, their sides, and the feet for each pip."""
_COUNTRY = {"open": "open", "ruins": "open", "forest": "forest", "snow": "open"}
"""The generated landscapes that are out of doors."""


class Srd5(Ruleset):
    """Fifth edition. Each method hands over to the module for that job."""

    name = "srd5"
    summary = "Fifth edition: an action, a bonus action and a reaction, with spells and conditions."
    card = (
        "A turn is an action, a bonus action and your speed in feet, in any order: move, attack, move again.",
        "d20 + bonus must reach Armour Class. Advantage rolls two dice and keeps the better.",
        "Leaving an enemy's reach provokes an attack, unless you Disengage. Everyone has one reaction a round.",
        "Spells above cantrips use slots, and you can concentrate on only one at a time.",
        "A hero at 0 hit points is dying, not dead: any healing brings them back.",
    )
    sheet = WrittenSheet
    vocabulary = Srd5Vocabulary()
    options = (
        Option(
            "encounter_distance",
            "On a generated map, roll how far apart the sides start: for its landscape, or for the one named (S5-4).",
            False,
            (False, True, *_DISTANCES),
        ),
        Option("worst_roll_stealth", "A side sneaks as well as its worst roll, not as its better half (S5-2).", True),
        Option("flanking", "Melee attacks have advantage with an ally on the target's far side.", False),
        Option("maximised_criticals", "A critical hit adds its dice's maximum instead of rolling them twice.", False),
    )
    action_ids = (
        *("attack", "offhand", "opportunity_attack", "finish", "grapple", "shove", "escape", "release"),
        *("cast", "use", "quicken", "twin", "dash", "disengage", "dodge", "help", "hide", "ready", "reposition"),
        *("search", "drop_prone", "stand", "push_boulder"),
    )
    later_action_ids = ("avert", "pass_through", "materialise", "free_ally", "cut_free")

    @cached_property
    def bestiary(self) -> Mapping[str, Mapping[str, Any]]:
        """With a hero of each class at each level, where the file has none of that name."""
        written = super().bestiary
        return {**written, **{name: table for name, table in ready_made().items() if name not in written}}

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, SQUARES_ACROSS.get(sheet.size, 1), profile_of(sheet).flies, squeezes=True)

    def describe(self, sheet: Sheet) -> Iterable[tuple[str, str]]:
        return list(describe.describe(sheet))

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return (*sheet.unsupported, *dead_keys(sheet))

    def improvements(self, sheet: Sheet) -> Iterable[Improvement]:
        return list(improvements(sheet))

    def experience(self, battle: Battle, who: str) -> int:
        """Levels come by milestones: each fight counts as one."""
        return 1

    def opening_distance(self, options: Mapping[str, OptionValue], landscape: str, dice: Dice) -> int | None:
        chosen = options.get("encounter_distance")
        if not chosen:
            return None
        count, sides, feet = _DISTANCES[chosen if isinstance(chosen, str) else _COUNTRY.get(landscape, "indoors")]
        return dice.roll(d(count, sides)) * feet // SQUARE

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        sheet: Sheet = battle.sheets[who]
        return battle.dice.roll(d(1, 20)) + sheet.modifier("dex"), sheet.abilities.dex

    def begin(self, battle: Battle) -> None:
        stealth.begin(battle)

    def start_turn(self, battle: Battle, who: str) -> bool:
        return turns.start_turn(battle, who)

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        return offers.actions(battle, actor)

    def turn_spent(self, battle: Battle, actor: str) -> bool:
        return offers.turn_spent(battle, actor)

    def readied_response(self, battle: Battle, who: str, foe: str) -> Action:
        return response_of(battle, who, foe)

    def defences(self, battle: Battle, who: str, landing: ResolveAttack, others: tuple[str, ...]) -> list[Action]:
        return mid_attack.defences(battle, who, landing, others)

    def on_hit_powers(self, battle: Battle, who: str, landing: ResolveAttack) -> list[Action]:
        return mid_attack.on_hit_powers(battle, who, landing)

    def counter(self, battle: Battle, who: str, power: Power, attacker: str) -> Action:
        return Counter(power, battle.sheets[who], attacker)

    def will_rise(self, battle: Battle, who: str) -> bool:
        return will_rise(battle, who)

    def end_turn(self, battle: Battle, who: str) -> None:
        turns.end_turn(battle, who)

    def left(self, battle: Battle, who: str, source: str | None) -> None:
        turns.left(battle, who)

    def movement(self, battle: Battle, actor: str) -> Movement:
        return movement.movement(battle, actor)

    def step_risk(self, battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
        return movement.step_risk(battle, who, origin, to)

    def before_step(self, battle: Battle, who: str, to: Square) -> Sequence[Step]:
        return movement.before_step(battle, who, to)

    def permit_step(self, battle: Battle, who: str, to: Square) -> bool:
        return profile(battle, who).speed > 0

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        return movement.after_step(battle, who, origin)

    def displaced(self, battle: Battle, who: str) -> None:
        movement.displaced(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        return menace_of(armed_profile(battle, who))

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        me, them = armed_profile(battle, attacker), profile(battle, target)
        if (me.cut_off_by or them.cut_off_by) and cut_off(battle, attacker, target):
            return 0.0
        return turn_damage(me, them, distance, cover)

    def gauges(self, battle: Battle, who: str) -> Iterable[Gauge]:
        return describe.gauges(battle, who)

    def tags(self, battle: Battle, who: str) -> Iterable[Tag]:
        return describe.tags(battle, who)
