"""War machines that stand on the map, for whoever is beside them (TE-3, TE-8)."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena.kit import Battle, Cover, Forecast, Overlay, Picks, Slot, SlotKind, Square, areas
from arena.kit.grid import gap
from arena.kit.props import Prop
from arena.rulesets.temperament.attacks import Attack, explain_roll
from arena.rulesets.temperament.rolls import AttackType
from arena.rulesets.temperament.sheet import Machine
from arena.rulesets.temperament.stats import Stats, stats_for, stats_of


class FireMachine(Attack):
    """Firing a war machine on the map. Range, sight and cover are the machine's, not its crew's."""

    def __init__(self, machine: Machine, prop: Prop, namesakes: bool) -> None:
        super().__init__(machine.weapon(prop.name), AttackType.machine)
        self.squares = prop.squares
        x, y = prop.squares[0]
        self.variant = f"{prop.name}@{x},{y}"
        self.label = f"Fire {prop.name} {x},{y}" if namesakes else f"Fire {prop.name}"
        numbers = f"attack {machine.attack}, range {self.span[0]}-{self.span[1]}"
        self.help = f"From beside it: {numbers}. {explain_roll(self.attack_type)}."

    def manned(self, battle: Battle, who: str) -> bool:
        here, size = battle.squares.get(who), battle.units[who].size
        return here is not None and any(gap(here, size, square, 1) <= 1 for square in self.squares)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) if self.manned(battle, actor) else "you are not beside it"

    def _lines(self, battle: Battle, target: str) -> list[tuple[Square, Square]]:
        return [(a, b) for a in self.squares for b in battle.body(target) if battle.grid.sees(a, b)]

    def allows(self, battle: Battle, actor: str, target: str) -> bool:
        apart = min(gap(square, 1, battle.squares[target], battle.units[target].size) for square in self.squares)
        return self.span[0] <= apart <= self.span[1] and bool(self._lines(battle, target))

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        targets = [enemy for enemy in battle.enemies(actor) if self.allows(battle, actor, enemy)]
        return Slot(SlotKind.CREATURE, "Target", targets, "no enemy in its line of fire")

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        grid, (nearest, farthest) = battle.grid, self.span
        covered = too_near = 0
        for square in self.squares:
            covered |= grid.mask(areas.in_sight(grid, square, farthest))
            too_near |= grid.near[square, 1, nearest - 1]
        return (Overlay("line of fire", tuple(grid.squares(covered & ~too_near))),)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return attrs.evolve(super().forecast(battle, actor, picks), origin=self.origin(battle, actor))

    def origin(self, battle: Battle, actor: str) -> Square:
        return self.squares[0]

    def cover(self, battle: Battle, actor: str, target: str) -> Cover:
        others = battle.bodies() & ~battle.grid.mask((*battle.body(actor), *battle.body(target)))
        return min(battle.grid.cover(a, b, others) for a, b in self._lines(battle, target))


_fire = lru_cache(maxsize=256)(FireMachine)


def machines_for(battle: Battle, who: str) -> list[FireMachine]:
    standing = battle.all(Machine)
    if not standing or battle.sheets[who].beast:
        return []
    props = {entity: battle.all(Prop)[entity] for entity in standing}
    names = [prop.name for prop in props.values()]
    fires = [_fire(standing[entity], prop, names.count(prop.name) > 1) for entity, prop in props.items()]
    return list({fire.variant: fire for fire in fires}.values())


def stats_with_machines(battle: Battle, who: str) -> Stats:
    """Its stats with the war machines that it stands beside."""
    stats = stats_of(battle, who)
    if not battle.stores.get(Machine):
        return stats
    machines = tuple([fire.weapon for fire in machines_for(battle, who) if fire.manned(battle, who)])
    return stats_for(stats.combatant.sheet, stats.equipment, stats.conditions, machines)
