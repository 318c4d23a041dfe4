"""Drawing (GR-7) and reloading weapons."""

from functools import lru_cache

from arena.kit import Battle, Cover, Did, Edge, Forecast, Picks, Purpose
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.rulesets.temperament.machines import stats_with_machines
from arena.rulesets.temperament.rolls import expected_damage
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import Stats, best_damage, stats_for, stats_of
from arena.rulesets.temperament.turn_action import TurnAction

_TURNS_IN_HAND = 3


def _firepower(attacker: Stats, target: Stats, apart: int) -> float:
    fought_at, turns = closing(attacker.menace, apart)
    return best_damage(attacker, target.combatant, fought_at, Cover.NONE) / turns


@lru_cache(maxsize=4096)
def _drawing(now: Stats, index: int, foe: Stats, apart: int) -> tuple[float, float]:
    drawn = stats_for(
        now.combatant.sheet, Equipment(index, now.equipment.loading), now.combatant.shaken, now.pinned, now.machines
    )
    return gains(_firepower, now, drawn, foe, apart)


class Draw(TurnAction):
    """Taking another of the sheet's weapons in hand."""

    id = "draw"
    group = "Weapons"
    rule = "GR-7"
    purpose = Purpose.PREPARE

    def __init__(self, index: int, weapon: Weapon) -> None:
        self.index, self.variant, self.label = index, weapon.name, f"Draw {weapon.name}"
        self.help = f"Take it in hand: {weapon.kind}, {weapon}."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = defence = 0.0
        if nearest := nearest_foe(battle, actor):
            attack, defence = _drawing(
                stats_with_machines(battle, actor), self.index, stats_with_machines(battle, nearest[0]), nearest[1]
            )
        return Forecast((Edge(actor, attack, defence, _TURNS_IN_HAND, label=f"{self.variant} in hand"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.spend_action(battle, actor)
        battle.put(actor, Equipment(self.index, battle.get(actor, Equipment).loading))
        battle.emit(Did(actor, f"draws the {self.variant}", rule=self.rule))


class Reload(TurnAction):
    """One action of the work that an empty weapon needs."""

    id = "reload"
    group = "Weapons"
    purpose = Purpose.PREPARE

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.label = weapon, weapon.name, f"Reload {weapon.name}"
        self.help = f"Takes {weapon.reload} {'actions' if weapon.reload > 1 else 'action'} in all."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return (
            super().blocked(battle, actor) if battle.get(actor, Equipment).reload_left(self.weapon) else "it is loaded"
        )

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, nearest, shot = battle.get(actor, Equipment).reload_left(self.weapon), nearest_foe(battle, actor), 0.0
        if nearest:
            foe = stats_of(battle, nearest[0]).combatant
            shot = expected_damage(stats_of(battle, actor).combatant, self.weapon, foe, self.weapon.span[0], Cover.NONE)
        label = "loaded" if left == 1 else f"{left - 1} more to go"
        return Forecast((Edge(actor, shot / (1 + left), label=label),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        equipment = battle.get(actor, Equipment)
        left = equipment.reload_left(self.weapon) - 1
        self.spend_action(battle, actor)
        battle.put(actor, equipment.with_reload_left(self.weapon, left))
        battle.emit(Did(actor, f"{'is reloading' if left else 'reloads'} the {self.weapon.name}"))
