"""A sorcerer's spells, changed with sorcery points (S5-27)."""

from collections.abc import Callable, Iterator, Sequence

import attrs

from arena.kit import Battle, Did, Picks, Slot, SlotKind, Spend, Step
from arena.rulesets.srd5 import resources
from arena.rulesets.srd5.economy import ACTION, BONUS
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.profile import Profile
from arena.rulesets.srd5.resolution import ResolvePower
from arena.rulesets.srd5.scaling import count_of
from arena.rulesets.srd5.sheet import Sheet
from arena.rulesets.srd5.spells import UsePower
from arena.rulesets.srd5.terms import MOST_FEET
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS


class Metamagic(UsePower):
    """The base of all kinds."""

    kind: str
    price = 1

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(power, sheet, cost)
        self.id, self.group = self.kind, "Metamagic"

    def points(self, level: int | None) -> int:
        return self.price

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
        phrase = f"makes a spell {self.kind}" if self.id == "cast" else f"{self.id}s a spell"
        battle.emit(Did(actor, phrase, rule=self.rule))
        super().pay(battle, actor, level)


class Quickened(Metamagic):
    """A one-action spell as a bonus action."""

    kind, price = "quicken", 2

    def __init__(self, power: Power, sheet: Sheet) -> None:
        super().__init__(power, sheet, BONUS)
        self.label, self.help = f"Quickened {power.name}", "Cast it as a bonus action, for 2 sorcery points."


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


class _Altered(Metamagic):
    """A spell that is cast as usual but for one thing. It is offered as a variant of that spell."""

    change: str

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(power, sheet, cost)
        self.id, self.variant, self.label = "cast", f"{power.name} ({self.kind})", f"{self.kind.title()} {power.name}"
        self.help = f"{self.change}, for {self.price} sorcery point{'s' if self.price > 1 else ''}."


class Careful(_Altered):
    """An area that spares the caster's side some harm."""

    kind, change = "careful", "As many allies as your Charisma modifier make their saves"

    def chosen(self, battle: Battle, actor: str, picks: Picks) -> ResolvePower:
        use = super().chosen(battle, actor, picks)
        allies = [who for who in use.targets if who != actor and not battle.hostile(actor, who)]
        return attrs.evolve(use, spared=tuple(allies[: max(1, self.sheet.modifier("cha"))]))


class Heightened(_Altered):
    """A save that is harder for one enemy."""

    kind, price, change = "heightened", 3, "The enemy aimed at saves with disadvantage"

    def chosen(self, battle: Battle, actor: str, picks: Picks) -> ResolvePower:
        use = super().chosen(battle, actor, picks)
        return attrs.evolve(use, hindered=next((who for who in use.targets if battle.hostile(actor, who)), None))


class Distant(_Altered):
    """A spell that reaches farther."""

    kind, change = "distant", "Double its range, or touch at 30 feet"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(attrs.evolve(power, range=min(MOST_FEET, 2 * power.range) or 30), sheet, cost)


class Subtle(_Altered):
    """A spell with no words or gestures."""

    kind, change = "subtle", "Cast it even in silence, and with no chance to counter it"

    def __init__(self, power: Power, sheet: Sheet, cost: str) -> None:
        super().__init__(attrs.evolve(power, verbal=False), sheet, cost)

    def counterspell_chances(self, battle: Battle, actor: str, picks: Picks, level: int | None) -> list[Step]:
        return []


def metamagic(me: Profile, spells: Sequence[tuple[Power, str]]) -> Iterator[Metamagic]:
    """For each kind that it knows, the spells that this can change. Each spell comes with its cost."""
    if "quicken" in me.flags:
        yield from (Quickened(power, me.sheet) for power, cost in spells if cost == ACTION)
    kinds: dict[type[Metamagic], Callable[[Power], object]] = {
        Twinned: lambda one: one.twinnable and one.effects and count_of(one, me.sheet) == 1 and _targeted(one),
        Careful: lambda one: one.area and _forces_a_save(one),
        Heightened: _forces_a_save,
        Distant: lambda one: one.placed or _targeted(one),
        Subtle: lambda one: True,
    }
    for kind, suits in kinds.items():
        if kind.kind in me.flags:
            yield from (kind(power, me.sheet, cost) for power, cost in spells if suits(power))


def _targeted(power: Power) -> bool:
    return power.aimed and not power.area and power.target != "self"


def _forces_a_save(power: Power) -> bool:
    """As it is cast."""
    at_once = not power.attack and (not power.zone or "cast" in ZONE_KINDS[power.zone].strikes)
    return at_once and any(effect.save for effect in power.effects)
