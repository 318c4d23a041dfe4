"""The ruleset as the engine meets it: turns, movement, and what players are told."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from arena.kit import (
    Action,
    Battle,
    Build,
    Condition,
    Cover,
    Did,
    Forecast,
    Gauge,
    Improvement,
    Menace,
    Modifier,
    Movement,
    Option,
    Ruleset,
    Square,
    Step,
    Tag,
    resolve,
    successes,
)
from arena.kit.grid import BOULDER, free_movement
from arena.kit.state import Blind, look
from arena.rulesets.ubiquity import advancement, portrait
from arena.rulesets.ubiquity.footwork import Heave, catch_breath
from arena.rulesets.ubiquity.handling import PickUp
from arena.rulesets.ubiquity.injury import injure, lose_manoeuvre, mend, part, release
from arena.rulesets.ubiquity.kit import Dropped, kit_of
from arena.rulesets.ubiquity.outlook import Armament, armament_of, threat_of
from arena.rulesets.ubiquity.pools import (
    STAGES,
    Blow,
    guard_of,
    oppose,
    pool,
    shooting_dice,
    weapon_dice,
)
from arena.rulesets.ubiquity.repertoire import repertoire
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.state import (
    BLINDED,
    HOUSE_RULE,
    Plight,
    Sights,
    Stance,
    change_plight,
    move_of,
    personal,
    sheet_of,
)
from arena.rulesets.ubiquity.wrestling import Escape

_ESCAPE, _PICK_UP, _HEAVE = Escape(), PickUp(), Heave()
_MOVE_OVER = Movement(0, 0, "your move is over")
_ROCKS = Blow(Weapon("rocks", "athletics", 0, range=1), (Modifier(10, "falling rocks", "GR-6"),), "GR-6")


@lru_cache(maxsize=1024)
def _menace(arms: Armament, pace: int) -> Menace:
    """A shot has no greatest range, so this is the last band in which there are dice left to roll."""
    farthest = 1
    for weapon, _ in arms.weapons:
        for distance in [times * weapon.range for times in (1, 2, 4, 8)] if weapon.ranged else ():
            if pool(
                "attack", weapon_dice(arms.sheet, weapon) + shooting_dice(weapon.range, distance, Cover.NONE)
            ).value:
                farthest = max(farthest, distance)
    return Menace(pace, 1, farthest)


@personal
def _menaces(battle: Battle, who: str) -> tuple[Menace, Menace]:
    """As a rule, and at Health 0."""
    plight, arms = battle.get(who, Plight), armament_of(battle, who)
    return _menace(arms, 0 if plight.prone or plight.holder else move_of(battle, who)), _menace(arms, 0)


class Ubiquity(Ruleset):
    name = "ubiquity"
    summary = "Pools of dice, and a manoeuvre every turn: trade attack dice against defence dice."
    card = (
        "Each die succeeds half the time. Attack successes less defence successes are the damage.",
        "A turn is one move and one manoeuvre, in either order. Compare them in the action list.",
        "Bold manoeuvres leave you Passive: no Dexterity in your defence, and no reactions.",
        "Block, parry or dodge when attacked, at the price of your next manoeuvre.",
        "A blow above Body stuns, and above twice Body knocks out. You fall below Health 0.",
    )
    sheet = Sheet
    options = (Option(HOUSE_RULE, "UB-30: a vital shot's target tests Body against the damage, or collapses.", True),)
    action_ids = (
        *("attack", "total_attack", "dual_wield", "rapid_fire", "flurry", "cautious_attack", "total_defence"),
        *("charge", "push", "trip", "throw", "grapple", "escape", "disarm", "finish", "run", "sprint"),
        *("draw", "use", "stand", "reload", "pick_up", "burst", "full_auto", "strafe", "aim", "aimed_shot"),
        *("vital_shot", "torso_shot", "limb_shot", "hand_shot", "head_shot", "eye_shot", "item_shot"),
        *("block", "parry", "dodge", "push_boulder"),
    )

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.health, sheet.footprint, sheet.flying)

    def describe(self, sheet: Sheet) -> Iterable[tuple[str, str]]:
        return list(portrait.describe(sheet))

    def improvements(self, sheet: Sheet) -> Iterable[Improvement]:
        return list(advancement.improvements(sheet))

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        sheet = sheet_of(battle, who)
        return (battle.dice.roll(successes(sheet.dexterity + sheet.intelligence)),)

    def start_turn(self, battle: Battle, who: str) -> bool:
        battle.drop(who, Stance)
        plight, health, regained = battle.get(who, Plight), battle.health[who], sheet_of(battle, who).regeneration
        if regained and health.hp < health.maximum and not plight.knocked_out:
            mend(battle, who, regained, None, "UB-5")
        if not battle.standing(who):
            return False
        if plight.forfeit or plight.reeling:
            change_plight(battle, who, forfeit="", reeling=plight.forfeit in ("blow", "collapse"))
        if plight.forfeit == "collapse":
            battle.emit(Did(who, "loses the turn", rule="UB-30" if plight.prone else "UB-20"))
            return False
        if plight.forfeit:
            lose_manoeuvre(battle, who, "UB-5" if plight.forfeit == "blow" else "UB-3")
        return True

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        actions = repertoire(battle.sheets[actor], kit_of(battle, actor))
        if battle.get(actor, Plight).holder:
            actions += (_ESCAPE,)
        if battle.all(Dropped):
            actions += (_PICK_UP,)
        return (*actions, _HEAVE) if battle.grid.where[BOULDER] else actions

    def end_turn(self, battle: Battle, who: str) -> None:
        catch_breath(battle, who)

    def condition_ended(self, battle: Battle, who: str, condition: Condition) -> None:
        if condition.name == BLINDED.name:
            battle.drop(who, Blind)
            look(battle)

    def left(self, battle: Battle, who: str, source: str | None) -> None:
        part(battle, who)

    def movement(self, battle: Battle, actor: str) -> Movement:
        plight, stance, turn = battle.get(actor, Plight), battle.get(actor, Stance), battle.turn
        if plight.prone or plight.holder:
            return Movement(0, 0, "you are prone" if plight.prone else "you are held")
        if not stance.pace:
            return _MOVE_OVER
        points = max(0, stance.pace * move_of(battle, actor) - turn.spent)
        if battle.health[actor].hp > 0:
            return free_movement(points)
        if turn.acted and not stance.idle:
            return Movement(0, 0, "at Health 0 you move or act, not both")
        return Movement(points, 0)

    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Forecast | None:
        losses = (
            battle.find(actor, Sights) and "loses your aim",
            battle.get(actor, Plight).holding and "ends your hold",
        )
        return Forecast(notes=tuple(loss for loss in losses if loss)) if any(losses) else None

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        battle.drop(who, Sights)
        release(battle, who)
        return ()

    def displaced(self, battle: Battle, who: str) -> None:
        battle.drop(who, Sights)
        part(battle, who)

    def rockfall(self, battle: Battle, who: str) -> None:
        contest, checks = oppose(_ROCKS, sheet_of(battle, who), guard_of(battle, who))
        damage = resolve(STAGES, contest, battle.dice).damage
        phrase = "is caught by the rocks" if damage else "escapes the rocks"
        battle.emit(Did(who, phrase, rule="GR-6", rolls=battle.dice.take(), checks=checks))
        injure(battle, who, damage, None, cause="falling rocks")

    def menace(self, battle: Battle, who: str) -> Menace:
        return _menaces(battle, who)[battle.health[who].hp <= 0]

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        return threat_of(
            armament_of(battle, attacker), battle.sheets[target], guard_of(battle, target), distance, cover
        )

    def gauges(self, battle: Battle, who: str) -> Iterable[Gauge]:
        return portrait.gauges(battle, who)

    def tags(self, battle: Battle, who: str) -> Iterable[Tag]:
        return portrait.tags(battle, who)
