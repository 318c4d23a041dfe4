"""The `Ruleset` that the engine calls: turns, movement, and what players are told."""

from collections.abc import Sequence

from arena import kit
from arena.kit import Action, Battle, Build, Cover, Did, Forecast, Menace, Movement, Option, Ruleset, Square, Step
from arena.kit.grid import BOULDER, free_movement
from arena.kit.state import Blind, look
from arena.kit.vocabulary import regenerate
from arena.rulesets.ubiquity.actions import manoeuvres_for
from arena.rulesets.ubiquity.advancement import improvements
from arena.rulesets.ubiquity.conditions import BLINDED, end_holds, lose_manoeuvre, release_hold
from arena.rulesets.ubiquity.describe import describe, gauges, tags
from arena.rulesets.ubiquity.equipment import DroppedWeapon, equipment_of
from arena.rulesets.ubiquity.forecasts import best_damage
from arena.rulesets.ubiquity.movement import PushBoulderManoeuvre, rest_after_sprint
from arena.rulesets.ubiquity.sheet import Sheet
from arena.rulesets.ubiquity.state import HOUSE_RULE, Aiming, Impairments, Stance, change_impairments, sheet_of
from arena.rulesets.ubiquity.stats import stats_of
from arena.rulesets.ubiquity.unsupported import unsupported
from arena.rulesets.ubiquity.vocabulary import UbiquityVocabulary
from arena.rulesets.ubiquity.weapons import PickUp
from arena.rulesets.ubiquity.wrestling import Escape

_ESCAPE, _PICK_UP, _PUSH_BOULDER = Escape(), PickUp(), PushBoulderManoeuvre()
_MOVE_OVER = Movement(0, 0, "your move is over")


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
    vocabulary = UbiquityVocabulary()

    describe = staticmethod(describe)
    gauges = staticmethod(gauges)
    tags = staticmethod(tags)
    improvements = staticmethod(improvements)

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.health, sheet.footprint, sheet.flying)

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return list(unsupported(sheet))

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        sheet = sheet_of(battle, who)
        return (battle.dice.roll(kit.successes(sheet.dexterity + sheet.intelligence)),)

    def start_turn(self, battle: Battle, who: str) -> bool:
        battle.drop(who, Stance)
        impairments = battle.get(who, Impairments)
        if not impairments.knocked_out:
            regenerate(battle, who, sheet_of(battle, who).regeneration, "UB-5")
        if not battle.standing(who):
            return False
        if impairments.forfeit or impairments.reeling:
            change_impairments(battle, who, forfeit="", reeling=impairments.forfeit in ("blow", "collapse"))
        if impairments.forfeit == "collapse":
            battle.emit(Did(who, "loses the turn", rule="UB-30" if impairments.prone else "UB-20"))
            return False
        if impairments.forfeit:
            lose_manoeuvre(battle, who, "UB-5" if impairments.forfeit == "blow" else "UB-3")
        return True

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        actions = manoeuvres_for(battle.sheets[actor], equipment_of(battle, actor))
        if battle.get(actor, Impairments).holder:
            actions += (_ESCAPE,)
        if battle.all(DroppedWeapon):
            actions += (_PICK_UP,)
        return (*actions, _PUSH_BOULDER) if battle.grid.where[BOULDER] else actions

    def end_turn(self, battle: Battle, who: str) -> None:
        rest_after_sprint(battle, who)

    def condition_ended(self, battle: Battle, who: str, condition: kit.Condition) -> None:
        if condition.name == BLINDED.name:
            battle.drop(who, Blind)
            look(battle)

    def left(self, battle: Battle, who: str, source: str | None) -> None:
        end_holds(battle, who)

    def movement(self, battle: Battle, actor: str) -> Movement:
        impairments, stance, turn = battle.get(actor, Impairments), battle.get(actor, Stance), battle.turn
        if impairments.prone or impairments.holder:
            return Movement(0, 0, "you are prone" if impairments.prone else "you are held")
        if not stance.pace:
            return _MOVE_OVER
        points = max(0, stance.pace * stats_of(battle, actor).move - turn.spent)
        if battle.health[actor].hp > 0:
            return free_movement(points)
        if turn.acted and not stance.idle:
            return Movement(0, 0, "at Health 0 you move or act, not both")
        return Movement(points, 0)

    def move_forecast(self, battle: Battle, actor: str, to: Square, cost: int) -> Forecast | None:
        losses = (
            battle.find(actor, Aiming) and "loses your aim",
            battle.get(actor, Impairments).holding and "ends your hold",
        )
        return Forecast(notes=tuple(loss for loss in losses if loss)) if any(losses) else None

    def after_step(self, battle: Battle, who: str, origin: Square) -> Sequence[Step]:
        battle.drop(who, Aiming)
        release_hold(battle, who)
        return ()

    def displaced(self, battle: Battle, who: str) -> None:
        battle.drop(who, Aiming)
        end_holds(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        stats = stats_of(battle, who)
        return stats.menace if battle.health[who].hp > 0 else stats.stationary_menace

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        return best_damage(stats_of(battle, attacker).armament, stats_of(battle, target).defender, distance, cover)
