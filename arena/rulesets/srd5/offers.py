"""Which actions a creature is offered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.kit import Action, Names, Reaction
from arena.kit.grid import BOULDER
from arena.kit.schema import keyword
from arena.kit.state import Down
from arena.rulesets.srd5.afflictions import sleeps
from arena.rulesets.srd5.attacks import Finish, FollowUp, Guess, Offhand, Strike
from arena.rulesets.srd5.economy import ACTION, BONUS, FREE, LEGENDARY, SWING, attacks_left
from arena.rulesets.srd5.effects import Attack
from arena.rulesets.srd5.ledger import Afflictions, Economy
from arena.rulesets.srd5.manoeuvres import (
    Dash,
    Disengage,
    Dodge,
    DropProne,
    FirstAid,
    Heave,
    HelpAttack,
    HelpCheck,
    Rouse,
    Stand,
)
from arena.rulesets.srd5.payment import is_spell
from arena.rulesets.srd5.powers import Metamagic, Use
from arena.rulesets.srd5.profile import Profile, captives, count_of, profile, reach_of
from arena.rulesets.srd5.ready import Ready
from arena.rulesets.srd5.sheet import SEARCH
from arena.rulesets.srd5.stealth import Hide, Search
from arena.rulesets.srd5.wrestling import Escape, Grapple, Push, Release, Topple, bond

if TYPE_CHECKING:
    from arena.kit import Battle

_COSTS = {"action": ACTION, "bonus": BONUS, "free": FREE}
_NIMBLE = {"bonus dash": Dash, "bonus disengage": Disengage, "bonus hide": Hide}
_ESCAPE, _RELEASE, _ROUSE, _FIRST_AID, _HEAVE = Escape(), Release(), Rouse(), FirstAid(), Heave()


def actions(battle: Battle, who: str) -> Sequence[Action]:
    me, extra = profile(battle, who), list[Action]()
    if follow_up := battle.get(who, Economy).follow_up:
        extra += [FollowUp(attack) for attack in me.attacks if keyword(attack.name) == keyword(follow_up)]
    if me.states and bond(battle, who):
        extra.append(_ESCAPE)
    if captives(battle, who):
        extra.append(_RELEASE)
    for other in battle.all(Afflictions):
        if other != who and battle.standing(other) and not battle.hostile(who, other) and sleeps(battle, other):
            extra.append(_ROUSE)
            break
    if battle.stores[Down]:
        sides = {battle.hostile(who, other) for other in battle.stores[Down]}
        extra += [_FIRST_AID] * (False in sides)
        extra += _finishers(me) if True in sides else ()
    if _lost_from_view(battle, who):
        extra += _guesses(me)
    if battle.grid.where[BOULDER]:
        extra.append(_HEAVE)
    return (*_usual(me), *extra) if extra else _usual(me)


def _lost_from_view(battle: Battle, who: str) -> bool:
    """Whether an enemy is unseen although the place where it was last seen is in sight."""
    team, here = battle.units[who].team, battle.squares[who]
    seen, size = battle.seen[team], battle.units[who].size
    for foe, last in battle.memory[team].items():
        if foe not in seen and last.square and battle.grid.sees(here, last.square, size):
            return True
    return False


@lru_cache(maxsize=512)
def _guesses(me: Profile) -> tuple[Action, ...]:
    return tuple(Guess(attack) for attack in me.sheet.attacks if not (attack.only or attack.on_held))


@lru_cache(maxsize=512)
def _finishers(me: Profile) -> tuple[Action, ...]:
    return tuple(Finish(attack) for attack in me.sheet.attacks or me.attacks)


@lru_cache(maxsize=1024)
def _usual(me: Profile) -> tuple[Action, ...]:
    return (
        *(Strike(attack) for attack in me.attacks),
        *(Offhand(attack) for attack in _off_hand(me)),
        *[Grapple()] * bool(me.sheet.free_hands or me.sheet.character),
        Topple(),
        Push(),
        *_powers(me),
        *(kind(BONUS) for flag, kind in _NIMBLE.items() if flag in me.flags),
        *(kind() for kind in (Dash, Disengage, Dodge, HelpAttack, HelpCheck, Hide, Ready, Search)),
        Stand() if me.prone else DropProne(),
    )


def _off_hand(me: Profile) -> Iterator[Attack]:
    """S5-26: the second of two light weapons, without the modifier to its damage."""
    light = [attack for attack in me.attacks if "light" in attack.properties and reach_of(attack)]
    for attack in light if len(light) > 1 else ():
        if attack.damage and "two weapons" not in me.flags:
            modifier = max(me.sheet.modifier("str"), me.sheet.modifier("dex") if "finesse" in attack.properties else -5)
            attack = attrs.evolve(attack, damage=attack.damage + -max(0, min(modifier, attack.damage.bonus)))
        yield attack


def _powers(me: Profile) -> Iterator[Action]:
    in_routine = {name for routine in me.routines for name in routine}
    usable = [(power, _COSTS[power.cost]) for power in me.powers if power.cost in _COSTS]
    for power, cost in usable:
        yield Use(power, me.sheet, SWING if cost == ACTION and power.name in in_routine else cost)
    for power, cost in usable:
        if is_spell(power) and "quicken" in me.flags and cost == ACTION:
            yield Metamagic(power, me.sheet, cost, "quicken")
    for power, cost in usable:
        single = power.effects and count_of(power, me.sheet) == 1 and not power.area and power.target != "self"
        if is_spell(power) and "twin" in me.flags and single:
            yield Metamagic(power, me.sheet, cost, "twin")


def turn_spent(battle: Battle, who: str) -> bool:
    """Nothing but free choices of no consequence is left, and its last command was not a move."""
    if not battle.turn.acted:
        return False
    me, economy = profile(battle, who), battle.get(who, Economy)
    if not me.able and not me.speed:
        return True
    if economy.actions or economy.walked != battle.turn.spent or battle.rules.movement(battle, who).points > 0:
        return False
    if attacks_left(me, economy) or economy.follow_up:
        return False
    # Whether these have a target is not asked: on the true battle that would tell of hidden enemies.
    return all(
        action.blocked(battle, who) if action.id != "hide" else not economy.bonus
        for action in _usual(me)
        if action.cost in (BONUS, FREE) and action.id not in ("drop_prone", "disengage")
    )


@lru_cache(maxsize=256)
def _legendary(me: Profile) -> tuple[Action, ...]:
    listed = me.sheet.legendary
    return (
        *(Strike(attack, LEGENDARY) for attack in me.attacks if keyword(attack.name) in listed),
        *(Use(power, me.sheet, LEGENDARY) for power in me.powers if keyword(power.name) in listed),
        *[Search(LEGENDARY)] * (SEARCH in listed),
    )


@attrs.frozen
class Interlude(Reaction, tag="srd5.Interlude"):
    """A legendary creature's chance to act at the end of another's turn."""

    def open(self, battle: Battle) -> bool:
        alert = battle.standing(self.who) and "surprised" not in profile(battle, self.who).conditions
        return alert and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"A turn has ended: {name(self.who)} can take a legendary action."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return [action for action in _legendary(profile(battle, self.who)) if not action.blocked(battle, self.who)]
