"""The attack that comes with a pounce or a teleport."""

from collections.abc import Sequence

import attrs

from arena.kit import Action, Battle, Harm, Names, Reaction, Square
from arena.kit.schema import keyword
from arena.rulesets.srd5.attacks import WeaponAttack
from arena.rulesets.srd5.economy import FREE
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.profile import profile


def _attacks(battle: Battle, who: str, name: str) -> list[WeaponAttack]:
    return [WeaponAttack(one, FREE) for one in profile(battle, who).attacks if keyword(one.name) == keyword(name)]


def forecast_follow_up(battle: Battle, who: str, power: Power, to: Square) -> list[Harm]:
    """Of the best attack from where the move ends."""
    if not power.follow_up:
        return []
    moved = battle.clone()
    moved.place(who, to)
    harms = [
        attack.forecast(moved, who, (target,)).harms[0]
        for attack in _attacks(moved, who, power.follow_up)
        for target in attack.targets(moved, who)
    ]
    return [max(harms, key=lambda harm: harm.odds.mean)] if harms else []


@attrs.frozen
class FollowUpChance(Reaction, tag="srd5.FollowUpChance"):
    """It has moved, and can now make the attack."""

    attack: str

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.who)} can now attack with {self.attack}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        attacks = _attacks(battle, self.who, self.attack)
        return [one for one in attacks if not one.blocked(battle, self.who) and one.targets(battle, self.who)]
