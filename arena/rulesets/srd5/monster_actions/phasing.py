"""Passing through walls and creatures, and coming back from the Ethereal Plane."""

import attrs

from arena.kit import Action, Battle, Cover, Did, Edge, Forecast, Picks, Purpose, Shift, Slot, SlotKind, Square, Step
from arena.kit.grid import DOOR, distance, relocate, taken
from arena.rulesets.srd5.conditions import cure
from arena.rulesets.srd5.economy import ACTION, BONUS, cannot_pay, pay
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.movement import before_step, movement, step_risk
from arena.rulesets.srd5.profile import Profile, profile


def _line(start: Square, end: Square) -> list[Square]:
    (x, y), steps = start, distance(start, end)
    across, down = end[0] - x, end[1] - y
    return [(x + round(across * n / steps), y + round(down * n / steps)) for n in range(1, steps + 1)]


class PassThrough(Action):
    """A straight move through what would be in anyone else's way, to a free square."""

    id, label, group, rule, cost, purpose = "pass_through", "Pass through", "Movement", RULE, "movement", Purpose.TRAVEL

    def __init__(self, walls: bool) -> None:
        self.walls = walls
        self.help = f"Move straight through {'walls and ' if walls else ''}creatures. Each such square costs double."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        left = movement(battle, actor)
        return left.why if left.points <= 0 else "not while prone or dragging" if left.toll or left.factor > 1 else None

    def _costs(self, battle: Battle, actor: str, ends: list[Square]) -> dict[Square, int]:
        """Of those of the squares to which the way is open, and lies through something."""
        grid, unit, here = battle.grid, battle.units[actor], battle.squares[actor]
        size = unit.full_size or unit.size
        ground = grid.grounds[size, unit.flying]
        foes, doors = ground.covering(battle.opposed(actor)), ground.covering(grid.where[DOOR])
        found = {}
        for end in ends:
            line = _line(here, end)
            way = grid.mask(line)
            solid = way & (~ground.open | doors)
            if (solid and self.walls) or (way & foes and not solid):
                found[end] = sum(2 if grid.bit(at) & (solid | foes) else ground.cost(at) for at in line)
        return found

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        grid, unit, here, left = battle.grid, battle.units[actor], battle.squares[actor], movement(battle, actor)
        ground = grid.grounds[unit.full_size or unit.size, unit.flying]
        free = ground.open & ~ground.covering(taken(battle, actor) | grid.where[DOOR]) & ~left.barred
        ends = grid.squares(free & grid.near[here, 1, left.points - 1] & ~battle.reach(actor).ends & ~grid.bit(here))
        options = [end for end, cost in self._costs(battle, actor, list(ends)).items() if cost <= left.points]
        return Slot(SlotKind.SQUARE, "Come out at", options, "nothing to pass through")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        risk = step_risk(battle, actor, battle.squares[actor], picks[0])
        return Forecast((Shift(actor, picks[0]),), risks=(risk,) if risk else ())

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        to = picks[0]
        battle.spend(self._costs(battle.known(), actor, [to])[to])
        battle.push(*before_step(battle, actor, to), ComeOut(actor, to))


@attrs.frozen
class ComeOut(Step, tag="srd5.ComeOut"):
    """The end of a move through something, if the attacks that it provoked have not stopped it."""

    who: str
    to: Square

    def run(self, battle: Battle) -> None:
        if battle.standing(self.who) and profile(battle, self.who).speed:
            battle.emit(Did(self.who, "passes through what is in its way", rule=RULE))
            relocate(battle, self.who, self.to)


class Materialise(Action):
    """Coming back from the Ethereal Plane, which takes what going there did."""

    id, label, group, rule, purpose = "materialise", "Materialise", "Movement", RULE, Purpose.PREPARE
    help = "Come back from the Ethereal Plane."

    def __init__(self, me: Profile) -> None:
        ways = (power for power in me.powers if any(effect.gives("ethereal") for effect in power.effects))
        self.cost = BONUS if any(power.cost == "bonus" for power in ways) else ACTION

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, self.cost, self.id)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        back = battle.clone()
        cure(back, actor, "ethereal", quiet=True)
        foes = [who for who in battle.units if battle.hostile(actor, who)]
        damage = max((battle.rules.threat(back, actor, foe, 1, Cover.NONE) for foe in foes), default=0.0)
        return Forecast((Edge(actor, max(1.0, damage), turns=2.0, label="can fight again"),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        pay(battle, actor, self.cost)
        cure(battle, actor, "ethereal")
