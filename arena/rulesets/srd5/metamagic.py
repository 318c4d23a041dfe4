"""A sorcerer's spells, changed with sorcery points (S5-27)."""

from arena.kit import Battle, Did, Picks, Slot, SlotKind, Spend
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.economy import BONUS
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.scaling import count_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.spells import UsePower


class Metamagic(UsePower):
    """The base of both kinds."""

    kind: str

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(power, sheet, cost)
        self.id, self.group = self.kind, "Metamagic"

    def points(self, level: int | None) -> int:
        raise NotImplementedError

    def blocked(self, battle: Battle, actor: str) -> str | None:
        short = resources.left(battle, actor, resources.SORCERY) < self.points(self.lowest_level(battle, actor))
        return "too few sorcery points" if short else super().blocked(battle, actor)

    def lowest_level(self, battle: Battle, actor: str) -> int | None:
        levels = resources.slot_levels(battle, actor, self.power) if resources.takes_slot(self.power) else []
        return levels[0] if levels else self.power.level

    def power_costs(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        points = resources.spending(battle, actor, resources.SORCERY, self.points(level))
        return (*super().power_costs(battle, actor, level), points)

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        resources.draw(battle, actor, resources.SORCERY, self.points(level))
        battle.emit(Did(actor, f"{self.id}s a spell", rule=self.rule))
        super().pay(battle, actor, level)


class Quickened(Metamagic):
    """A one-action spell as a bonus action."""

    kind = "quicken"

    def __init__(self, power: Power, sheet: Sheet) -> None:
        super().__init__(power, sheet, BONUS)
        self.label, self.help = f"Quickened {power.name}", "Cast it as a bonus action, for 2 sorcery points."

    def points(self, level: int | None) -> int:
        return 2


class Twinned(Metamagic):
    """A one-target spell at two, from the lowest slot left."""

    kind = "twin"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(power, sheet, cost)
        self.label, self.help = f"Twinned {power.name}", "Cast it at two targets, for a sorcery point a level."

    def points(self, level: int | None) -> int:
        return max(1, level or 0)

    def level(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, Picks]:
        return self.lowest_level(battle, actor), picks

    def most(self, level: int | None) -> int:
        return 2

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        single = count_of(self.power, self.sheet, self.lowest_level(battle, actor)) == 1
        options = self.candidates(battle, actor) if single else []
        empty = "needs two targets in range" if single else "no slot of its own level left"
        return None if picks else Slot(SlotKind.CREATURES, "Two targets", options, empty, least=2, most=2)
