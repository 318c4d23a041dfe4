"""What changes about a creature in a fight (its components), and the stats that follow from that and its sheet."""

from functools import lru_cache
from typing import NamedTuple

import attrs

from arena.kit import Battle, Component, Condition, Menace
from arena.kit.state import conditions_of, per_creature
from arena.rulesets.stride.abilities import AbilityKind, CombatAbility, Loadout, loadout_for
from arena.rulesets.stride.data import WALK_PER_POINT
from arena.rulesets.stride.sheet import Sheet


@attrs.frozen(cache_hash=True)
class Equipment(Component, tag="stride.Gear"):
    """Which of its weapons is in hand, and what it has to reload or recover."""

    held: int = 0
    reloading: tuple[tuple[str, int], ...] = ()
    """Each empty weapon, with the turns of work left on it."""
    recovering: tuple[tuple[str, int], ...] = ()

    def wait(self, ability: CombatAbility) -> int:
        """The turns of work before the ability is ready."""
        for name, left in self.recovering if ability.kind is AbilityKind.SPELL else self.reloading:
            if name == ability.name:
                return left
        return 0

    def waiting(self, ability: CombatAbility, left: int) -> "Equipment":
        spell = ability.kind is AbilityKind.SPELL
        others = [wait for wait in (self.recovering if spell else self.reloading) if wait[0] != ability.name]
        waits = tuple([*others, (ability.name, left)] if left else others)
        return Equipment(self.held, self.reloading, waits) if spell else Equipment(self.held, waits, self.recovering)


@attrs.frozen
class MoveState(Component, tag="stride.Footwork"):
    """How it has moved in its turn in progress, or else in its last."""

    moved: int = 0
    """Squares from where the turn began."""
    weaving: bool = False
    """Fighting on the move."""
    winded: bool = False
    """Fighting on the move took the movement of its turn before."""
    reacted: bool = False
    """It began to fight on the move when attacked, which takes the movement of its next turn."""
    rooted: bool = False
    """This is that next turn."""
    off_balance: bool = False
    """It has not attacked since it began to fight on the move when attacked."""


class Posture(NamedTuple):
    """All about a creature that bears on a difficulty. A plain tuple, since the caches key on it."""

    sheet: Sheet
    conditions: tuple[Condition, ...] = ()
    moved: int = 0
    weaving: bool = False
    ran: bool = False

    @property
    def immobile(self) -> bool:
        return any(one.name in ("held", "stunned") for one in self.conditions)

    @property
    def guard(self) -> int:
        """What its conditions add to the difficulty of attacks on it."""
        return sum(one.power for one in self.conditions if one.name == "guarded")

    @property
    def walk(self) -> int:
        if not self.conditions:
            return self.sheet.walk
        change = sum(WALK_PER_POINT.get(one.name, 0) * one.power for one in self.conditions)
        return 0 if self.immobile else max(0, self.sheet.walk + change)

    @property
    def run(self) -> int:
        """ST-2. A creature slowed to a standstill cannot run either."""
        walk = self.walk
        return 2 * walk + self.sheet.run_level if walk or not (self.sheet.walk or self.immobile) else 0

    def running(self, ran: bool) -> "Posture":
        return Posture(self.sheet, self.conditions, self.moved, self.weaving, ran)


class Stats:
    """What a creature's sheet and state come to. Made only by `stats_for`, so that it is worked out once."""

    def __init__(self, posture: Posture, equipment: Equipment, off_balance: bool = False, stuck: bool = False) -> None:
        self.posture, self.equipment, self.walk, self.run = posture, equipment, posture.walk, posture.run
        self.menace = Menace(0 if stuck else self.run, *loadout_for(posture.sheet, equipment.held).span)
        self.as_attacker = [
            [Posture(posture.sheet, posture.conditions, 0, weaving, ran) for ran in (False, True)]
            for weaving in (off_balance, off_balance or posture.weaving)
        ]
        """As an attacker, by whether its turn is in progress and whether it has run."""


stats_for = lru_cache(maxsize=4096)(Stats)


@per_creature
def stats_of(battle: Battle, who: str) -> Stats:
    """The creature's stats at this moment."""
    move_state = battle.get(who, MoveState)
    posture = Posture(battle.sheets[who], conditions_of(battle, who), move_state.moved, move_state.weaving)
    return stats_for(posture, battle.get(who, Equipment), move_state.off_balance, move_state.reacted)


def attacks_this_turn(battle: Battle, who: str) -> bool:
    """Whether its next attack comes in the turn in progress, rather than at the start of its next."""
    return battle.turn.actor == who and not battle.turn.acted


def attacker_posture(battle: Battle, who: str) -> Posture:
    """Its posture for its next attack."""
    stats, now = stats_of(battle, who), attacks_this_turn(battle, who)
    return stats.as_attacker[now][now and battle.turn.spent > stats.walk]


def loadout_of(battle: Battle, who: str) -> Loadout:
    return loadout_for(battle.sheets[who], battle.get(who, Equipment).held)
