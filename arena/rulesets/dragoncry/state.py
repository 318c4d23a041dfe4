"""What changes about a creature in a fight (its components), and the stats that follow from that and its sheet."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Component, Formula, Menace, Square
from arena.kit.grid import Mask, gap
from arena.kit.state import conditions_of, per_creature, per_state
from arena.rulesets.dragoncry.checks import Attribute, AttributeCheck
from arena.rulesets.dragoncry.data import CONDITIONS, STANCES, Stance
from arena.rulesets.dragoncry.sheet import Sheet, Weapon

UNARMED = "unarmed"
UNFAMILIAR = 2
"""Added to the difficulties of a captured weapon, whose numbers include its owner's skill."""


@attrs.frozen(cache_hash=True)
class Equipment(Component, tag="dragoncry.Arms"):
    """Its weapons and its stance, where they differ from its sheet. Weapons go by name."""

    drawn: str | None = None
    """None for the sheet's first weapon, and empty for an empty hand."""
    lost: tuple[str, ...] = ()
    captured: tuple[Weapon, ...] = ()
    """Other creatures' weapons, as their owners wield them."""
    unloaded: tuple[str, ...] = ()
    stance: str | None = None
    """None for the stance that its sheet starts in, and empty for none."""


@attrs.frozen
class Dropped(Component, tag="dragoncry.Dropped"):
    """On an item: a weapon on the floor."""

    weapon: Weapon
    size: int
    """Of whoever dropped it. No one smaller can wield it."""
    loaded: bool = True


@attrs.frozen
class Stamina(Component, tag="dragoncry.Wind"):
    """Its turns of running since it last had a full rest (DC-12)."""

    runs: int = 0
    rested: int = 0
    """Whole turns since its last run; -1 during the run itself."""


@attrs.frozen
class Halted(Component, tag="dragoncry.Halted"):
    """Stopped by a zone of control, for the rest of this turn."""


@attrs.frozen
class Reacted(Component, tag="dragoncry.Reacted"):
    """The last round in which it used its reaction (DC-26)."""

    round: int = 0


@attrs.frozen
class Mana(Component, tag="dragoncry.Mana"):
    """The mana that it has used (DC-21)."""

    lasting = True
    spent: int = 0


@attrs.frozen
class Casting(Component, tag="dragoncry.Casting"):
    """A spell of several turns that it has begun."""

    spell: str
    turns: int
    """Still needed."""
    target: str | None = None


@attrs.frozen
class Summoned(Component, tag="dragoncry.Summoned"):
    """On a summoned creature: the spell that brought it (DC-23)."""

    spell: str


@attrs.frozen
class Experience(Component, tag="dragoncry.Experience"):
    """What it has earned in this fight from fallen enemies (DC-6)."""

    points: int = 0


class CoreStats:
    """The stats that an attack's numbers depend on. A change of weapon keeps them, and so the cached odds."""

    def __init__(self, sheet: Sheet, stance: Stance | None, conditions: tuple[str, ...]) -> None:
        self.sheet, self.stance = sheet, stance
        self.effects = {name: CONDITIONS[name] for name in conditions if name in CONDITIONS}
        self.agility = max(0, sheet.agility - sheet.burden + sum(effect.agility for effect in self.effects.values()))
        self.extra_blows = sum(effect.blows for effect in self.effects.values())


_core_stats_for = lru_cache(maxsize=1024)(CoreStats)


class Stats:
    """A sheet with its weapons in hand, stance and conditions. Made only by `stats_for`, so caches key on identity."""

    def __init__(self, sheet: Sheet, equipment: Equipment, conditions: tuple[str, ...]) -> None:
        self.sheet, self.equipment, self.conditions = sheet, equipment, conditions
        kept = (one for one in sheet.weapons if one.name not in equipment.lost)
        owned = *kept, *map(as_captured, equipment.captured)
        self.carried = tuple(weapon for weapon in owned if not weapon.natural)
        self.held = self._in_hand()
        natural = [weapon for weapon in owned if weapon.natural]
        fists = () if any(weapon.name == UNARMED for weapon in (*self.held, *natural)) else (_fists(sheet.strength),)
        self.weapons = (*self.held, *natural, *fists)
        """All that it can attack with, without changing weapons."""
        stance = STANCES.get(sheet.stance if equipment.stance is None else equipment.stance)
        self.stance = stance if stance and self.equipped_for(stance) else None
        self.core = _core_stats_for(sheet, self.stance, conditions)
        self.effects, self.agility = self.core.effects, self.core.agility
        self.helpless = any(effect.helpless for effect in self.effects.values())
        self.idle = next((name for name, effect in self.effects.items() if effect.idle), "")
        self.rooted = next((name for name, effect in self.effects.items() if effect.rooted), "")
        self.full_move = 3 + self.agility // 4
        self.half_move = self.full_move // 2
        self.support = self.stance.armour if self.stance and self.stance.defensive and not self.helpless else 0
        self.usable = () if self.stance_forbids("attacking") else self.weapons
        farthest = max((weapon.reach for weapon in self.usable), default=1)
        self.menaces = Menace(0 if self.rooted else self.half_move, 1, farthest), Menace(0, 1, farthest)
        """As a rule, and while it is braking."""

    def with_equipment(self, equipment: Equipment) -> "Stats":
        return stats_for(self.sheet, equipment, self.conditions)

    def _in_hand(self) -> tuple[Weapon, ...]:
        drawn = self.equipment.drawn
        if drawn is None and self.sheet.weapons:
            drawn = self.sheet.weapons[0].name
        main = [weapon for weapon in self.carried if weapon.name == drawn]
        if main and (main[0].two_handed or main[0].ranged):
            return (main[0],)
        return (*main, *[weapon for weapon in self.carried if weapon.off_hand and weapon.name != drawn][:1])

    def equipped_for(self, stance: Stance) -> bool:
        if stance.discipline and all(weapon.used_discipline is not stance.discipline for weapon in self.held):
            return False
        both_hands = any(weapon.two_handed for weapon in self.held)
        return {
            "nothing": True,
            "shield": self.sheet.shield and not both_hands and len(self.held) < 2,
            "two_weapons": len(self.held) == 2,
            "two_handed": both_hands,
        }[stance.requires]

    def stance_forbids(self, doing: str) -> str | None:
        """The refusal, if its stance forbids that."""
        return f"no {doing} in {self.stance.title} (DC-24)" if self.stance and doing in self.stance.forbids else None

    def stance_helps(self, weapon: Weapon) -> bool:
        stance = self.stance
        return stance is not None and weapon in self.held and stance.discipline in (None, weapon.used_discipline)

    def score(self, attribute: Attribute) -> int | None:
        """What it adds to a check; None if it is unable to make one (DC-2)."""
        if self.helpless:
            return None
        return self.agility if attribute is Attribute.AGILITY else int(getattr(self.sheet, attribute))

    def check(self, attribute: Attribute, difficulty: int) -> AttributeCheck:
        return AttributeCheck(attribute, self.score(attribute), difficulty)


def _fists(strength: int) -> Weapon:
    return Weapon(UNARMED, 2, Formula(((1, 3),), strength // 6), natural=True, verb="strikes")


def as_captured(weapon: Weapon) -> Weapon:
    """The weapon in the hands of someone other than its owner (DC-8)."""
    aim = None if weapon.aim is None else weapon.aim + UNFAMILIAR
    return attrs.evolve(
        weapon, name=f"captured {weapon.name}", to_hit=weapon.to_hit + UNFAMILIAR, aim=aim, off_hand=False, blows=1
    )


@lru_cache(maxsize=2048)
def stats_for(sheet: Sheet, equipment: Equipment | None, conditions: tuple[str, ...], /) -> Stats:
    return Stats(sheet, equipment or Equipment(), conditions)


@per_creature
def stats_of(battle: Battle, who: str) -> Stats:
    """The creature's stats at this moment."""
    conditions = tuple([one.name for one in conditions_of(battle, who)])
    return stats_for(battle.sheets[who], battle.find(who, Equipment), conditions)


def allies_beside(battle: Battle, who: str, at: Square | None = None) -> list[str]:
    units, squares = battle.units, battle.squares
    here, size = at or squares[who], units[who].size
    return [ally for ally in battle.allies(who) if gap(here, size, squares[ally], units[ally].size) <= 1]


def support_for(battle: Battle, who: str, at: Square | None = None) -> tuple[int, str]:
    """The armour that its neighbours share with it, all added up, and their names (DC-25)."""
    unit, total, names = battle.units[who], 0, []
    for other, bonus, beside in _supporters(battle, unit.alliance):
        if other != who and beside & battle.grid.near[at or battle.squares[who], unit.size, 0]:
            total += bonus
            names.append(battle.name(other))
    return total, " and ".join(names)


@per_state
def _supporters(battle: Battle, alliance: str) -> list[tuple[str, int, Mask]]:
    """Those of a side who share armour: how much, and with which squares."""
    return [
        (who, bonus, battle.grid.near[square, unit.size, 1])
        for who, square in battle.squares.items()
        if (unit := battle.units[who]).alliance == alliance and (bonus := stats_of(battle, who).support)
    ]


def braking(battle: Battle, who: str) -> bool:
    """Whether it ran in this turn or its last, and so cannot act (DC-11)."""
    runners = battle.stores.get(Stamina)
    return who in runners and runners[who].rested <= 0 if runners else False


def mana_left(battle: Battle, who: str) -> int:
    return max(0, int(battle.sheets[who].mana) - battle.get(who, Mana).spent)
