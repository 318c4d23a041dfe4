"""Turns that a creature does not choose: it is dominated, berserk or confused."""

from collections.abc import Iterable

import attrs

from arena.kit import Battle, Cover, Did, Reach, Square, Step, Walk, d
from arena.kit.grid import gap
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.attack_steps import RollAttack
from arena.rulesets.srd5.economy import remaining_attacks
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.monster_traits.swallowing import cut_off
from arena.rulesets.srd5.movement import movement
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.threat import attack_mean
from arena.rulesets.srd5.weapons import farthest

_WANDERS, _STARES, _LASHES_OUT, _RECOVERS = "wanders off", "does nothing", "lashes out", "keeps its wits"
_ON_A_DIE = {
    "confused": (_WANDERS, *[_STARES] * 5, *[_LASHES_OUT] * 2, *[_RECOVERS] * 2),
    "raving": (*[_STARES] * 4, *[_WANDERS] * 2, *[_LASHES_OUT] * 2),
}
COMPELLED = frozenset({"dominated", "berserk", *_ON_A_DIE})


def play_compelled_turn(battle: Battle, who: str) -> bool:
    """Returns whether its turn is its own after all."""
    me = profile(battle, who)
    if "dominated" in me.flags or "berserk" in me.flags:
        _turn_on_nearest(battle, who, me)
        return False
    faces = next(faces for flag, faces in _ON_A_DIE.items() if flag in me.flags)
    roll = battle.dice.roll(d(1, len(faces)), "confusion")
    deed = faces[roll - 1]
    battle.emit(Rolled(who, deed, f"{roll} on a d{len(faces)}", rule=RULE, rolls=battle.dice.take()))
    if deed == _LASHES_OUT and (near := _others(battle, who, me.reach)):
        target = near[battle.dice.roll(d(1, len(near))) - 1]
        battle.push(CompelledAttacks(who, target, (_best(me, me.melee, battle, who, target).name,)))
    elif deed == _WANDERS and (reach := Reach(battle, who, movement(battle, who))):
        squares = sorted(reach, key=reach.costs.__getitem__)[-8:]
        battle.push(Walk(who, reach.path(squares[battle.dice.roll(d(1, len(squares))) - 1]), heedless=True))
    return deed == _RECOVERS


def _others(battle: Battle, who: str, within: int) -> list[str]:
    others = (one for one in battle.squares if one != who and battle.standing(one) and not cut_off(battle, who, one))
    return [one for one in others if battle.distance(who, one) <= within and sees(battle, who, one)]


def _best(me: Profile, attacks: Iterable[Attack], battle: Battle, who: str, target: str) -> Attack:
    them, apart = profile(battle, target), max(1, battle.distance(who, target))
    return max(attacks, key=lambda attack: attack_mean(attack, me, them, apart, Cover.NONE))


def _turn_on_nearest(battle: Battle, who: str, me: Profile) -> None:
    """One who is dominated goes for its own side, and one who is berserk for anybody."""
    flag = "berserk" if "berserk" in me.flags else "dominated"
    seen = _others(battle, who, max(battle.grid.width, battle.grid.height))
    victims = [one for one in seen if flag == "berserk" or not battle.hostile(who, one)]
    if not victims:
        battle.emit(Did(who, f"is {me.named(flag)}, and stands idle", rule=RULE))
        return
    target = min(victims, key=lambda one: battle.distance(who, one))
    battle.emit(Did(who, f"is {me.named(flag)}, and turns on", target, rule=RULE))
    here, reach = battle.squares[who], Reach(battle, who, movement(battle, who))

    def how_far(square: Square) -> tuple[int, int]:
        apart = gap(square, battle.units[who].size, battle.squares[target], battle.units[target].size)
        return max(apart, 1), reach.costs[square]

    to = min([here, *reach], key=how_far)
    routine = max(remaining_attacks(me, ()), key=len)
    walk = [Walk(who, reach.path(to), heedless=True)] if to != here else []
    battle.push(*walk, CompelledAttacks(who, target, routine))


@attrs.frozen
class CompelledAttacks(Step, tag="srd5.CompelledAttacks"):
    """The attacks of a compelled turn, once it has moved. An empty name stands for its best."""

    who: str
    target: str
    attacks: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        who, target = self.who, self.target
        if not (self.attacks and battle.standing(who) and battle.standing(target)):
            return
        me, apart = profile(battle, who), battle.distance(who, target)
        plain = (one for one in me.attacks if not (one.uses or one.recharge or one.only))
        usable = [one for one in plain if self.attacks[0] in ("", one.name) and apart <= farthest(one)]
        battle.push(attrs.evolve(self, attacks=self.attacks[1:]))
        if usable and battle.in_line(who, target):
            battle.push(RollAttack(who, target, _best(me, usable, battle, who, target)))
