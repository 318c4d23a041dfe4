"""Drawing (GR-7) and reloading weapons."""

from functools import lru_cache

from arena.kit import Battle, Cover, Edge, Forecast, Picks, weapons
from arena.kit.forecasts import closing, gains, nearest_foe
from arena.rulesets.temperament.machines import stats_with_machines
from arena.rulesets.temperament.rolls import expected_damage
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import Stats, best_damage, stats_for, stats_of


def _firepower(attacker: Stats, target: Stats, apart: int) -> float:
    fought_at, turns = closing(attacker.menace, apart)
    return best_damage(attacker, target.combatant, fought_at, Cover.NONE) / turns


@lru_cache(maxsize=4096)
def _drawing(now: Stats, index: int, foe: Stats, apart: int) -> tuple[float, float]:
    drawn = stats_for(now.combatant.sheet, Equipment(index, now.equipment.loading), now.conditions, now.machines)
    return gains(_firepower, now, drawn, foe, apart)


class Draw(weapons.Draw):
    """Taking another of the sheet's weapons in hand."""

    def __init__(self, index: int, weapon: Weapon) -> None:
        super().__init__(weapon.name, f"Take it in hand: {weapon.kind}, {weapon}.")
        self.index = index

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack = defence = 0.0
        if nearest := nearest_foe(battle, actor):
            own, foe = stats_with_machines(battle, actor), stats_with_machines(battle, nearest[0])
            attack, defence = _drawing(own, self.index, foe, nearest[1])
        return Forecast((Edge(actor, attack, defence, self.turns_of_use, label=f"{self.variant} in hand"),))

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Equipment(self.index, battle.get(actor, Equipment).loading))


class Reload(weapons.Reload):
    """One action of the work that an empty weapon needs."""

    def __init__(self, weapon: Weapon) -> None:
        super().__init__(weapon.name, f"Takes {weapon.reload} {'actions' if weapon.reload > 1 else 'action'} in all.")
        self.weapon = weapon

    def work_left(self, battle: Battle, actor: str) -> int:
        return battle.get(actor, Equipment).reload_left(self.weapon)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, nearest, shot = self.work_left(battle, actor), nearest_foe(battle, actor), 0.0
        if nearest:
            foe = stats_of(battle, nearest[0]).combatant
            shot = expected_damage(stats_of(battle, actor).combatant, self.weapon, foe, self.weapon.span[0], Cover.NONE)
        label = "loaded" if left == 1 else f"{left - 1} more to go"
        return Forecast((Edge(actor, shot / (1 + left), label=label),))

    def rearm(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, battle.get(actor, Equipment).with_reload_left(self.weapon, self.work_left(battle, actor) - 1))
