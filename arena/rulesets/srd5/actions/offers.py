"""Which actions a creature is offered."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import attrs

from arena.kit import Action, Battle, Names, PushBoulder, Reaction
from arena.kit.grid import BOULDER
from arena.kit.schema import keyword
from arena.kit.state import Down
from arena.rulesets.srd5.actions.basic import (
    Dash,
    Disengage,
    Dodge,
    DropProne,
    HelpAttack,
    HelpCheck,
    ShakeAwake,
    Stabilise,
    Stand,
)
from arena.rulesets.srd5.actions.grappling import Escape, Grapple, Release, ShoveAway, ShoveProne, escapable_effect
from arena.rulesets.srd5.actions.ready import Ready
from arena.rulesets.srd5.actions.stealth import Hide, Search
from arena.rulesets.srd5.attacks import AttackFallen, AttackSquare, FollowUpAttack, OffhandAttack, Torch, WeaponAttack
from arena.rulesets.srd5.casting import is_spell
from arena.rulesets.srd5.conditions import sleep_effects
from arena.rulesets.srd5.damage import will_rise
from arena.rulesets.srd5.economy import ACTION, BONUS, FREE, LEGENDARY, ONE_ATTACK, attacks_left
from arena.rulesets.srd5.metamagic import metamagic
from arena.rulesets.srd5.monster_actions.offers import monster_actions
from arena.rulesets.srd5.profile import Profile, captives, profile
from arena.rulesets.srd5.sheet import SEARCH
from arena.rulesets.srd5.spells import UsePower
from arena.rulesets.srd5.state import ActionEconomy, ActiveEffects
from arena.rulesets.srd5.weapons import off_hand_attacks

_TORCH = Torch()
_COSTS = {"action": ACTION, "bonus": BONUS, "free": FREE}
_BONUS_ACTIONS = {"bonus dash": Dash, "bonus disengage": Disengage, "bonus hide": Hide}
_ESCAPE, _RELEASE, _SHAKE_AWAKE, _STABILISE, _PUSH_BOULDER = (
    Escape(),
    Release(),
    ShakeAwake(),
    Stabilise(),
    PushBoulder(),
)


def actions(battle: Battle, who: str) -> Sequence[Action]:
    me = profile(battle, who)
    extra = monster_actions(battle, who, me)
    if follow_up := battle.get(who, ActionEconomy).follow_up:
        extra += [FollowUpAttack(attack) for attack in me.attacks if keyword(attack.name) == keyword(follow_up)]
    if me.states and escapable_effect(battle, who):
        extra.append(_ESCAPE)
    if captives(battle, who):
        extra.append(_RELEASE)
    for other in battle.all(ActiveEffects):
        if other != who and battle.standing(other) and not battle.hostile(who, other) and sleep_effects(battle, other):
            extra.append(_SHAKE_AWAKE)
            break
    if battle.stores[Down]:
        enemies = [other for other in battle.stores[Down] if battle.hostile(who, other)]
        extra += [_STABILISE] if len(enemies) < len(battle.stores[Down]) else []
        extra += _attacks_on_fallen(me) if enemies else ()
        extra += [_TORCH] if enemies and any(will_rise(battle, other) for other in enemies) else []
    if _lost_from_view(battle, who):
        extra += _square_attacks(me)
    if battle.grid.where[BOULDER]:
        extra.append(_PUSH_BOULDER)
    return (*_standard_actions(me), *extra) if extra else _standard_actions(me)


def _lost_from_view(battle: Battle, who: str) -> bool:
    """Whether an enemy is unseen although the place where it was last seen is in sight."""
    team, here = battle.units[who].team, battle.squares[who]
    seen, size = battle.seen[team], battle.units[who].size
    for foe, last in battle.memory[team].items():
        if foe not in seen and last.square and battle.grid.sees(here, last.square, size):
            return True
    return False


@lru_cache(maxsize=512)
def _square_attacks(me: Profile) -> tuple[Action, ...]:
    return tuple(AttackSquare(attack) for attack in me.sheet.attacks if not (attack.only or attack.on_held))


@lru_cache(maxsize=512)
def _attacks_on_fallen(me: Profile) -> tuple[Action, ...]:
    return tuple(AttackFallen(attack) for attack in me.sheet.attacks or me.attacks)


@lru_cache(maxsize=1024)
def _standard_actions(me: Profile) -> tuple[Action, ...]:
    return (
        *(WeaponAttack(attack) for attack in me.attacks),
        *(OffhandAttack(attack) for attack in off_hand_attacks(me.sheet, "two weapons" in me.flags)),
        *([Grapple()] if me.sheet.free_hands or me.sheet.character else []),
        ShoveProne(),
        ShoveAway(),
        *_powers(me),
        *(kind(BONUS) for flag, kind in _BONUS_ACTIONS.items() if flag in me.flags),
        *(kind() for kind in (Dash, Disengage, Dodge, HelpAttack, HelpCheck, Hide, Ready, Search)),
        Stand() if me.prone else DropProne(),
    )


def _powers(me: Profile) -> Iterator[Action]:
    in_routine = {name for routine in me.routines for name in routine}
    usable = [(power, _COSTS[power.cost]) for power in me.powers if power.cost in _COSTS]
    for power, cost in usable:
        yield UsePower(power, me.sheet, ONE_ATTACK if cost == ACTION and power.name in in_routine else cost)
    yield from metamagic(me, [(power, cost) for power, cost in usable if is_spell(power)])


def turn_spent(battle: Battle, who: str) -> bool:
    """Nothing but free choices of no consequence is left, and its last command was not a move."""
    if not battle.turn.acted:
        return False
    me, economy = profile(battle, who), battle.get(who, ActionEconomy)
    if not me.able and not me.speed:
        return True
    if economy.actions or economy.walked != battle.turn.spent or battle.movement_left(who).points > 0:
        return False
    if attacks_left(me, economy) or economy.follow_up:
        return False
    # Whether these have a target is not asked: on the true battle that would tell of hidden enemies.
    return all(
        action.blocked(battle, who) if action.id != "hide" else not economy.bonus
        for action in _standard_actions(me)
        if action.cost in (BONUS, FREE) and action.id not in ("drop_prone", "disengage")
    )


@lru_cache(maxsize=256)
def _legendary(me: Profile) -> tuple[Action, ...]:
    listed = me.sheet.legendary
    return (
        *(WeaponAttack(attack, LEGENDARY) for attack in me.attacks if keyword(attack.name) in listed),
        *(UsePower(power, me.sheet, LEGENDARY) for power in me.powers if keyword(power.name) in listed),
        *([Search(LEGENDARY)] if SEARCH in listed else []),
    )


@attrs.frozen
class LegendaryActionChance(Reaction, tag="srd5.Interlude"):
    """A legendary creature's chance to act at the end of another's turn."""

    def open(self, battle: Battle) -> bool:
        alert = battle.standing(self.who) and "surprised" not in profile(battle, self.who).conditions
        return alert and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"A turn has ended: {name(self.who)} can take a legendary action."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return [action for action in _legendary(profile(battle, self.who)) if not action.blocked(battle, self.who)]
