"""The ruleset as the engine sees it."""

from collections.abc import Sequence
from functools import lru_cache

from arena.kit import Action, Battle, Build, Cover, Menace, Option, PushBoulder, Ruleset, Square, Step, d
from arena.kit.grid import BOULDER
from arena.kit.vocabulary import regenerate
from arena.rulesets.stride.abilities import loadout_for, weapon_ability
from arena.rulesets.stride.advancement import improvements
from arena.rulesets.stride.attack_rolls import expected_damage
from arena.rulesets.stride.attacks import Attack
from arena.rulesets.stride.charge import Charge
from arena.rulesets.stride.describe import describe, gauges, tags
from arena.rulesets.stride.movement import begin_movement, move_forecast, movement_left, record_distance
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.spells import RaiseDead, SupportSpell
from arena.rulesets.stride.state import Equipment, attacks_this_turn, stats_of
from arena.rulesets.stride.unsupported import unsupported
from arena.rulesets.stride.vocabulary import VOCABULARY
from arena.rulesets.stride.weapons import Draw, Recover, Reload
from arena.rulesets.stride.weaving import FIGHT_ON_THE_MOVE, TIRING


@lru_cache(maxsize=512)
def _actions(sheet: Sheet, held: int, boulders: bool) -> tuple[Action, ...]:
    carried = loadout_for(sheet, held)
    stowed = [(index, weapon) for index, weapon in enumerate(sheet.weapons) if index != held]
    return (
        *(Attack(ability) for ability in carried.hands),
        Charge(carried.melee, sheet.physique),
        *(
            Attack(ability) if ability.hostile else RaiseDead(ability) if ability.raises else SupportSpell(ability)
            for ability in carried.spells
        ),
        *(Reload(weapon) for weapon in carried.hands if weapon.delay and not weapon.unusable),
        *(Recover(spell) for spell in carried.spells if spell.delay and not spell.unusable),
        *(Draw(index, weapon_ability(sheet, weapon)) for index, weapon in stowed),
        FIGHT_ON_THE_MOVE,
        *([PushBoulder()] if boulders else []),
    )


class Stride(Ruleset):
    name = "stride"
    summary = "Movement is your defence: whoever keeps moving is hard to hit, and hits badly."
    card = (
        "Move, then act. Roll 2d6 above a difficulty, which starts at your skill's score: an expert's is low.",
        "Every 2 squares between where you start and stop make you 1 harder to hit.",
        "Going beyond your Walk is running: your own attack is 2 harder.",
        "A foe exactly a Run away can be charged, for your Physique in extra damage.",
        "Every other turn, fight on the move to be very hard to hit: in your turn, or when you are struck at.",
        "Reloading a bow or recovering a spell takes your action.",
    )
    sheet = Sheet
    vocabulary = VOCABULARY
    options = (Option(TIRING, "ST-6: nobody fights on the move two turns in a row.", True),)
    action_ids = ("attack", "charge", "weave", "cast", "reload", "recover", "draw", "push_boulder")

    describe = staticmethod(describe)
    gauges = staticmethod(gauges)
    tags = staticmethod(tags)
    improvements = staticmethod(improvements)
    movement = staticmethod(movement_left)
    move_forecast = staticmethod(move_forecast)
    displaced = staticmethod(record_distance)

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return list(unsupported(sheet))

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        return (battle.dice.roll(d(2, 6)) + battle.sheets[who].walk,)

    def start_turn(self, battle: Battle, who: str) -> bool:
        begin_movement(battle, who)
        regenerate(battle, who, battle.sheets[who].regeneration)
        return True

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        return _actions(battle.sheets[actor], battle.get(actor, Equipment).held, bool(battle.grid.where[BOULDER]))

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        record_distance(battle, who)
        return ()

    def menace(self, battle: Battle, who: str) -> Menace:
        return stats_of(battle, who).menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        stats = stats_of(battle, attacker)
        fresh = stats.as_attacker[stats.posture.weaving and attacks_this_turn(battle, attacker)][False]
        return expected_damage(fresh, stats.equipment, stats_of(battle, target).posture, distance, cover)
