"""The ruleset as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from arena.kit import (
    Action,
    Battle,
    Build,
    Cover,
    Forecast,
    Gauge,
    Improvement,
    Menace,
    Movement,
    PushBoulder,
    Ruleset,
    Square,
    Step,
    Tag,
    d,
)
from arena.kit.grid import BOULDER, free_movement
from arena.kit.vocabulary import regenerate
from arena.rulesets.stride.abilities import loadout_for, weapon_ability
from arena.rulesets.stride.advancement import improvements
from arena.rulesets.stride.attack_rolls import expected_damage
from arena.rulesets.stride.attacks import Attack
from arena.rulesets.stride.charge import Charge
from arena.rulesets.stride.describe import describe
from arena.rulesets.stride.movement import FIGHT_ON_THE_MOVE, move_forecast, record_distance
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.spells import MOST_RAISED, RaiseDead, SupportSpell, raised_by
from arena.rulesets.stride.state import Equipment, MoveState, attacks_this_turn, loadout_of, stats_of
from arena.rulesets.stride.unsupported import unsupported
from arena.rulesets.stride.vocabulary import StrideVocabulary
from arena.rulesets.stride.weapons import Draw, Recover, Reload

_ACTED = Movement(0, 0, "movement comes before the action")
_ON_THE_MOVE = Movement(0, 0, "fighting on the move")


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
    """The Stride rules."""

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
    vocabulary = StrideVocabulary()
    action_ids = ("attack", "charge", "weave", "cast", "reload", "recover", "draw", "push_boulder")

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def describe(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        return describe(sheet)

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return list(unsupported(sheet))

    def improvements(self, sheet: Sheet) -> Iterable[Improvement]:
        return improvements(sheet)

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        return (battle.dice.roll(d(2, 6)) + battle.sheets[who].walk,)

    def start_turn(self, battle: Battle, who: str) -> bool:
        if battle.get(who, MoveState).weaving:
            battle.put(who, MoveState(winded=True))
        else:
            battle.drop(who, MoveState)
        regenerate(battle, who, battle.sheets[who].regeneration)
        return True

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        return _actions(battle.sheets[actor], battle.get(actor, Equipment).held, bool(battle.grid.where[BOULDER]))

    def movement(self, battle: Battle, actor: str) -> Movement:
        if battle.turn.acted:
            return _ACTED
        stats = stats_of(battle, actor)
        return _ON_THE_MOVE if stats.posture.weaving else free_movement(stats.run - battle.turn.spent)

    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Forecast:
        return move_forecast(battle, actor, to, cost)

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        record_distance(battle, who)
        return ()

    def displaced(self, battle: Battle, who: str) -> None:
        record_distance(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        return stats_of(battle, who).menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        stats = stats_of(battle, attacker)
        fresh = stats.as_attacker[stats.posture.weaving and attacks_this_turn(battle, attacker)][False]
        return expected_damage(fresh, stats.equipment, stats_of(battle, target).posture, distance, cover)

    def gauges(self, battle: Battle, who: str) -> Iterator[Gauge]:
        if battle.turn.actor == who:
            posture, spent = stats_of(battle, who).posture, battle.turn.spent
            left = self.movement(battle, who).points
            yield Gauge("walk", min(left, max(0, posture.walk - spent)), posture.walk, lasting=False)
            yield Gauge("run", left, posture.run, lasting=False)
        if any(spell.raises for spell in loadout_of(battle, who).spells):
            yield Gauge("dead", MOST_RAISED - raised_by(battle, who), MOST_RAISED)

    def tags(self, battle: Battle, who: str) -> Iterator[Tag]:
        posture, equipment, weapon = (
            stats_of(battle, who).posture,
            battle.get(who, Equipment),
            loadout_of(battle, who).weapon,
        )
        if posture.weaving:
            yield Tag(f"on the move +{posture.walk + posture.sheet.run_level}", "good", "ST-6")
        elif posture.moved > 1:
            yield Tag(f"moving +{posture.moved // 2}", "good", "ST-5")
        if battle.turn.actor == who and battle.turn.spent > posture.walk:
            yield Tag("running", "bad", "ST-3")
        yield Tag(f"{weapon.name} empty", "bad", "ST-10") if equipment.wait(weapon) else Tag(weapon.name)
        for spell, _ in equipment.recovering:
            yield Tag(f"{spell} spent", "bad", "ST-13")
