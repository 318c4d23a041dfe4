"""The ruleset as the engine sees it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import attrs

from arena.kit import Action, Battle, Build, Condition, Cover, Did, Menace, Names, Ruleset
from arena.kit.events import Lost, RuleEvent
from arena.kit.grid import BOULDER
from arena.kit.state import conditions_of
from arena.kit.vocabulary import regenerate
from arena.rulesets.dragoncry.advancement import improvements
from arena.rulesets.dragoncry.attack_profiles import expected_damage
from arena.rulesets.dragoncry.attacks import Attack, special_attack
from arena.rulesets.dragoncry.check_actions import PUSH_BOULDER, SEARCH, SHOVE, rockfall
from arena.rulesets.dragoncry.conditions import leave_burnt_web, web_on
from arena.rulesets.dragoncry.damage import deal_damage, share_experience
from arena.rulesets.dragoncry.data import CONDITIONS, SPECIALS, SPELLS, STANCES
from arena.rulesets.dragoncry.describe import describe, gauges, tags
from arena.rulesets.dragoncry.movement import RUN, movement_left, passes_zones, rest_from_running, risk_of_step
from arena.rulesets.dragoncry.sheet import Sheet
from arena.rulesets.dragoncry.spell_effects import dismiss_summoned
from arena.rulesets.dragoncry.spells import Cast, KeepCasting
from arena.rulesets.dragoncry.stances import LeaveStance, TakeStance, forecast_support
from arena.rulesets.dragoncry.state import Casting, Dropped, Experience, Halted, Stats, braking, stats_of
from arena.rulesets.dragoncry.unsupported import unsupported
from arena.rulesets.dragoncry.vocabulary import DragoncryVocabulary
from arena.rulesets.dragoncry.weapons import PICK_UP, Draw, Reload


@attrs.frozen
class TurnOrderSet(RuleEvent, tag="dragoncry.Ranked"):
    """The order of turns is settled, with `who` at its head. Every side is told."""

    def subjects(self) -> tuple[str, ...]:
        return ()

    def words(self, name: Names) -> str:
        return f"Turns go by Agility: {name(self.who)} is first."


def _attacks(stats: Stats) -> Iterator[Action]:
    yield Attack(stats.weapons[0])
    if stats.stance:
        weapon = next((weapon for weapon in stats.held if stats.stance_helps(weapon)), None)
        yield from (special_attack(name, weapon) for name in stats.stance.opens if weapon)
    yield from map(Attack, stats.weapons[1:])


@lru_cache(maxsize=2048)
def _actions(stats: Stats, casting: str | None, items: bool, boulders: bool) -> tuple[Action, ...]:
    sheet = stats.sheet
    has_hands = not sheet.weapons or not all(weapon.natural for weapon in sheet.weapons)
    return (
        *_attacks(stats),
        *([KeepCasting(casting)] if casting else []),
        *(Cast(name) for name in sheet.spells if SPELLS[name].mana <= sheet.mana),
        *(Reload(weapon) for weapon in stats.weapons if weapon.name in stats.equipment.unloaded),
        *(Draw(weapon) for weapon in stats.carried if weapon not in stats.held),
        *([PICK_UP] if items and has_hands else []),
        *(TakeStance(name) for name in sheet.stances if STANCES[name] is not stats.stance),
        *([LeaveStance(stats.stance.title)] if stats.stance else []),
        SHOVE,
        *([PUSH_BOULDER] if boulders else []),
        SEARCH,
        RUN,
    )


class Dragoncry(Ruleset):
    name = "dragoncry"
    summary = "Checks on 2d6, blows on a d12, and position is everything."
    card = (
        "Take a full move, or half a move and then one action. You never move after acting.",
        "Stepping round an enemy takes an Agility contest. Walking up to one, or away, is free.",
        "Bows are best at 4 to 10 squares. A miss into a melee can hit your friend, and a blow knocks the bow away.",
        "A stance takes a turn and then lasts. A defensive one also guards every ally beside you.",
        "A 12 is a critical and a 1 a fumble. Nobody falls until below 0 health.",
    )
    sheet = Sheet
    vocabulary = DragoncryVocabulary()
    action_ids = (
        *("attack", "cast", "keep_casting", "deflect", "disarm", "draw", "pick_up", "reload"),
        *("stance", "leave_stance", "shove", "push_boulder", "search", "run", *SPECIALS),
    )

    describe = staticmethod(describe)
    gauges = staticmethod(gauges)
    tags = staticmethod(tags)
    improvements = staticmethod(improvements)
    movement = staticmethod(movement_left)
    step_risk = staticmethod(risk_of_step)
    permit_step = staticmethod(passes_zones)
    move_forecast = staticmethod(forecast_support)
    rockfall = staticmethod(rockfall)

    def build(self, sheet: Sheet) -> Build:
        return Build(sheet.hp, sheet.size, sheet.flying)

    def unsupported(self, sheet: Sheet) -> Sequence[str]:
        return list(unsupported(sheet))

    def experience(self, battle: Battle, who: str) -> int:
        return battle.get(who, Experience).points

    def initiative(self, battle: Battle, who: str) -> tuple[int, ...]:
        return (stats_of(battle, who).agility,)

    def begin(self, battle: Battle) -> None:
        if battle.order:
            battle.emit(TurnOrderSet(battle.order[0], rule="DC-5"))

    def start_turn(self, battle: Battle, who: str) -> bool:
        leave_burnt_web(battle, who)
        for one in conditions_of(battle, who):
            effect = CONDITIONS.get(one.name)
            if effect and effect.drain and battle.standing(who):
                deal_damage(battle, who, effect.drain, one.source, effect.cause, one.rule)
        if not battle.standing(who):
            return False
        stats = stats_of(battle, who)
        regenerate(battle, who, stats.sheet.regeneration, "DC-4")
        if stats.idle:
            cause = next(one for one in conditions_of(battle, who) if one.name == stats.idle)
            battle.emit(Did(who, "loses the turn", rule=cause.rule))
        return not stats.idle

    def actions(self, battle: Battle, actor: str) -> Sequence[Action]:
        casting = battle.find(actor, Casting)
        items, boulders = bool(battle.all(Dropped)), bool(battle.grid.where[BOULDER])
        return _actions(stats_of(battle, actor), casting.spell if casting else None, items, boulders)

    def turn_spent(self, battle: Battle, actor: str) -> bool:
        return battle.turn.acted or bool(stats_of(battle, actor).idle)

    def end_turn(self, battle: Battle, who: str) -> None:
        turn = battle.turn
        hurried = not turn.acted and turn.spent > stats_of(battle, who).half_move and not braking(battle, who)
        if hurried and (foes := battle.enemies_within(who, 1, 1)):
            battle.emit(Did(who, "comes too far to strike, and squares up to", foes[0], rule="DC-7"))
        battle.drop(who, Halted)
        rest_from_running(battle, who)

    def condition_ended(self, battle: Battle, who: str, condition: Condition) -> None:
        if condition.name == "webbed":
            battle.erase(web_on(who))
        if condition.name not in CONDITIONS:
            dismiss_summoned(battle, who, condition.name)
        elif battle.standing(who):
            battle.emit(Lost(who, condition.name, rule=condition.rule))

    def left(self, battle: Battle, who: str, source: str | None) -> None:
        battle.erase(web_on(who))
        share_experience(battle, who, source)
        dismiss_summoned(battle, who)

    def menace(self, battle: Battle, who: str) -> Menace:
        return stats_of(battle, who).menaces[braking(battle, who)]

    def threat(self, battle: Battle, attacker: str, target: str, distance: int, cover: Cover) -> float:
        return expected_damage(stats_of(battle, attacker), stats_of(battle, target).core, distance, cover)
