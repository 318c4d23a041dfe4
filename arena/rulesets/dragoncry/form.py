"""A creature as it fights at this moment: its sheet, with its weapons in hand, stance and conditions."""

from functools import lru_cache

import attrs

from arena.kit import Battle, Formula, Menace, Square
from arena.kit.grid import Mask, gap
from arena.kit.state import conditions_of
from arena.rulesets.dragoncry.checks import Attribute, Trial
from arena.rulesets.dragoncry.components import Arms
from arena.rulesets.dragoncry.lore import STANCES, Stance
from arena.rulesets.dragoncry.sheet import Sheet, Weapon
from arena.rulesets.dragoncry.states import STATES

UNARMED = "unarmed"
UNFAMILIAR = 2
"""Added to the difficulties of a captured weapon, whose numbers include its owner's skill."""


class Bearing:
    """The part of a form that a blow's numbers depend on. Made only by `_bearing_for`, as forms are."""

    def __init__(self, sheet: Sheet, stance: Stance | None, conditions: tuple[str, ...]) -> None:
        self.sheet, self.stance = sheet, stance
        self.states = {name: STATES[name] for name in conditions if name in STATES}
        self.agility = max(0, sheet.agility - sheet.burden + sum(state.agility for state in self.states.values()))
        self.extra_blows = sum(state.blows for state in self.states.values())


_bearing_for = lru_cache(maxsize=1024)(Bearing)


class Form:
    """Made only by `form_for`, so that other caches can key on it by identity."""

    def __init__(self, sheet: Sheet, arms: Arms, conditions: tuple[str, ...]) -> None:
        self.sheet, self.arms, self.conditions = sheet, arms, conditions
        owned = (*(one for one in sheet.weapons if one.name not in arms.lost), *map(as_captured, arms.captured))
        self.carried = tuple(weapon for weapon in owned if not weapon.natural)
        self.held = self._in_hand()
        natural = [weapon for weapon in owned if weapon.natural]
        fists = () if any(weapon.name == UNARMED for weapon in owned) else (_fists(sheet.strength),)
        self.weapons = (*self.held, *natural, *fists)
        """All that it can attack with, without changing weapons."""
        stance = STANCES.get(sheet.stance if arms.stance is None else arms.stance)
        self.stance = stance if stance and self.equipped_for(stance) else None
        self.bearing = _bearing_for(sheet, self.stance, conditions)
        self.states, self.agility = self.bearing.states, self.bearing.agility
        states = self.states.values()
        self.idle, self.helpless = any(s.idle for s in states), any(s.helpless for s in states)
        self.rooted = next((name for name, state in self.states.items() if state.rooted), "")
        self.full_move = 3 + self.agility // 4
        self.half_move = self.full_move // 2
        self.forbidden = self.stance.forbids if self.stance else ()
        self.support = self.stance.armour if self.stance and self.stance.defensive and not self.helpless else 0
        self.usable = () if "attacking" in self.forbidden else self.weapons
        farthest = max((weapon.reach for weapon in self.usable), default=1)
        self.menaces = Menace(0 if self.rooted else self.half_move, 1, farthest), Menace(0, 1, farthest)
        """As a rule, and while it is braking."""

    def armed(self, arms: Arms) -> "Form":
        return form_for(self.sheet, arms, self.conditions)

    def _in_hand(self) -> tuple[Weapon, ...]:
        drawn = self.arms.drawn
        if drawn is None and self.sheet.weapons:
            drawn = self.sheet.weapons[0].name
        main = [weapon for weapon in self.carried if weapon.name == drawn]
        if main and (main[0].two_handed or main[0].ranged):
            return (main[0],)
        return (*main, *[weapon for weapon in self.carried if weapon.off_hand and weapon.name != drawn][:1])

    def equipped_for(self, stance: Stance) -> bool:
        if stance.discipline and all(weapon.school is not stance.discipline for weapon in self.held):
            return False
        both_hands = any(weapon.two_handed for weapon in self.held)
        return {
            "nothing": True,
            "shield": self.sheet.shield and not both_hands and len(self.held) < 2,
            "two_weapons": len(self.held) == 2,
            "two_handed": both_hands,
        }[stance.requires]

    def stance_helps(self, weapon: Weapon) -> bool:
        return self.stance is not None and weapon in self.held and self.stance.discipline in (None, weapon.school)

    def score(self, attribute: Attribute) -> int | None:
        """What it adds to a check; None if it is unable to make one (DC-2)."""
        if self.helpless:
            return None
        return self.agility if attribute is Attribute.AGILITY else int(getattr(self.sheet, attribute))

    def trial(self, attribute: Attribute, difficulty: int) -> Trial:
        return Trial(attribute, self.score(attribute), difficulty)


def _fists(strength: int) -> Weapon:
    return Weapon(UNARMED, 2, Formula(((1, 3),), strength // 6), natural=True, verb="strikes")


def as_captured(weapon: Weapon) -> Weapon:
    aim = None if weapon.aim is None else weapon.aim + UNFAMILIAR
    return attrs.evolve(
        weapon, name=f"captured {weapon.name}", to_hit=weapon.to_hit + UNFAMILIAR, aim=aim, off_hand=False, blows=1
    )


_FRESH = Arms()


@lru_cache(maxsize=2048)
def form_for(sheet: Sheet, arms: Arms | None, conditions: tuple[str, ...], /) -> Form:
    return Form(sheet, arms or _FRESH, conditions)


def form_of(battle: Battle, who: str) -> Form:
    form: Form | None = battle.forms.get(who)
    if form is None:
        conditions = tuple([one.name for one in conditions_of(battle, who)])
        form = battle.forms[who] = form_for(battle.sheets[who], battle.find(who, Arms), conditions)
    return form


def allies_beside(battle: Battle, who: str, at: Square | None = None) -> list[str]:
    units, squares = battle.units, battle.squares
    here, size = at or squares[who], units[who].size
    return [ally for ally in battle.allies(who) if gap(here, size, squares[ally], units[ally].size) <= 1]


def support_for(battle: Battle, who: str, at: Square | None = None) -> tuple[int, str]:
    """The best armour bonus that a neighbour shares with it, and that neighbour's name (DC-25)."""
    unit, best = battle.units[who], (0, "")
    for other, bonus, beside in _supporters(battle, unit.team):
        if bonus > best[0] and other != who and beside & battle.grid.near[at or battle.squares[who], unit.size, 0]:
            best = bonus, battle.units[other].name
    return best


def _supporters(battle: Battle, team: str) -> list[tuple[str, int, Mask]]:
    """Those of a side who share armour: how much, and with which squares."""
    found: list[tuple[str, int, Mask]] | None = battle.memo.get((_supporters, team))
    if found is None:
        found = battle.memo[_supporters, team] = []
        for who, square in battle.squares.items():
            if (unit := battle.units[who]).team == team and (bonus := form_of(battle, who).support):
                found.append((who, bonus, battle.grid.near[square, unit.size, 1]))
    return found
