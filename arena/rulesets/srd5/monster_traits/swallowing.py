"""Being inside another creature, or on another plane: who is cut off from whom, and getting out."""

from collections.abc import Iterator
from functools import partial
from operator import is_

from arena.kit import Battle, Deny, Edge
from arena.rulesets.srd5.conditions import add_conditions, end_effects
from arena.rulesets.srd5.effects import ConditionTrait, condition_named
from arena.rulesets.srd5.monster_traits.state import RULE, DamageThisTurn
from arena.rulesets.srd5.profile import active_effects, captives, mean_damage, profile
from arena.rulesets.srd5.saves_and_checks import roll_and_log, save
from arena.rulesets.srd5.state import ActiveEffect


def enclosure(battle: Battle, who: str) -> ActiveEffect | None:
    """What has it swallowed or engulfed."""
    return next((one for one in active_effects(battle, who) if one.encloses), None)


def is_inside(battle: Battle, who: str | None, holder: str) -> bool:
    held = enclosure(battle, who) if who else None
    return held is not None and held.source == holder


def cut_off(battle: Battle, source: str | None, target: str) -> bool:
    """Whether nothing that the one does can reach the other. One who is inside reaches only what it is inside of."""
    theirs = profile(battle, target).cut_off_by
    mine = profile(battle, source).cut_off_by if source and source in battle.sheets else ""
    if not (mine or theirs) or source == target:
        return False
    if "ethereal" in (mine, theirs):
        return mine != theirs
    return bool(theirs) or not is_inside(battle, source, target)


def forecast_digestion(
    battle: Battle, holder: str | None, who: str, states: tuple[ConditionTrait, ...], turns: float, chance: float
) -> Iterator[Edge | Deny]:
    """The damage that will cost its holder no action, and the turns in which the victim can help nobody."""
    if holder and any("enclosed" in state.flags for state in states):
        each_turn = mean_damage(one for state in states for trigger in state.triggers for one in trigger.effects)
        yield Edge(holder, min(each_turn * turns, battle.health[who].hp), chance=chance, label="digestion")
        yield Deny(who, turns / 2, chance, "cut off")


def end_other_grapples(battle: Battle, who: str) -> None:
    """Nothing else can keep hold of one who has just been swallowed."""
    end_effects(battle, who, lambda one: one.has("grappled") and not one.encloses, quiet=True)


def regurgitate(battle: Battle, who: str) -> None:
    """As a turn of one who is swallowed ends: if it has hurt its swallower enough, all inside may be brought up."""
    held = enclosure(battle, who)
    if not (held and held.effect and held.effect.expels and held.source):
        return
    holder, (enough, dc) = held.source, held.effect.expels
    if battle.get(holder, DamageThisTurn).from_inside < enough:
        return
    if roll_and_log(battle, holder, save(battle, holder, "con", dc), "keeps its meal down", "retches", RULE) < 0:
        let_out(battle, holder)


def let_out(battle: Battle, holder: str) -> None:
    """Whoever it has swallowed lands prone."""
    for captive in captives(battle, holder):
        if (held := enclosure(battle, captive)) and held.source == holder and held.has("swallowed"):
            end_effects(battle, captive, partial(is_, held))
            add_conditions(battle, captive, ActiveEffect((condition_named("prone"),)))
