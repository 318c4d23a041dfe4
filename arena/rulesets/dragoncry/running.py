"""Running, braking and getting one's breath back (DC-10 to DC-12)."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from arena.kit import Action, Battle, Deny, Dice, Did, Forecast, Picks, Purpose, Shift, Slot, SlotKind, Walk
from arena.kit.dice import outcomes
from arena.kit.grid import COMPASS, DIRECTIONS, Direction, Path, shifted, taken
from arena.rulesets.dragoncry.checks import throw
from arena.rulesets.dragoncry.components import Halted, Wind
from arena.rulesets.dragoncry.form import form_of
from arena.rulesets.dragoncry.lore import plural
from arena.rulesets.dragoncry.turn import break_casting

REST = 3


def _pace(agility: int, dice: Dice) -> int:
    return throw(dice, "Agility", agility)[1] // 2


@lru_cache(maxsize=128)
def _paces(agility: int) -> tuple[int, int, int]:
    """The shortest run, an average one and the longest."""
    paces = outcomes(_pace, agility)
    return min(paces), round(sum(pace * share for pace, share in paces.items())), max(paces)


def _track(battle: Battle, who: str, direction: Direction, points: int) -> Path:
    """As far as the ground and the enemies in sight let it go. Rough ground costs double, as in walking."""
    unit, grid, here = battle.units[who], battle.grid, battle.squares[who]
    ground, path = grid.grounds[unit.size, unit.flying], []
    enemies = battle.opposed(who)
    while 0 < (cost := ground.cost(here := shifted(here, direction))) <= points:
        if grid.near[here, unit.size, 0] & enemies:
            break
        points -= cost
        path.append(here)
    return tuple(path)


class Run(Action):
    id = "run"
    label = "Run"
    group = "Movement"
    help = "Dash half of 2d6 + Agility in a straight line. Next turn you run on or brake, and cannot act."
    cost = "whole turn"
    rule = "DC-10"
    purpose = Purpose.TRAVEL

    def blocked(self, battle: Battle, actor: str) -> str | None:
        form, wind = form_of(battle, actor), battle.get(actor, Wind)
        if battle.turn.acted or battle.turn.spent or actor in battle.all(Halted):
            return "needs the whole turn (DC-10)"
        if form.rooted:
            return f"{form.rooted}: cannot move"
        if form.stance and "running" in form.forbidden:
            return f"no running in {form.stance.title} (DC-24)"
        if wind.runs >= form.sheet.constitution:
            return f"winded for {plural(REST - wind.rested, 'turn')} (DC-12)" if wind.runs else "too frail (DC-12)"
        return None

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        unit, here = battle.units[actor], battle.squares[actor]
        ground = battle.grid.grounds[unit.size, unit.flying]
        ways = [way for way in DIRECTIONS if ground.cost(shifted(here, way))]
        return Slot(SlotKind.DIRECTION, "Run", ways, "no room to run")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """The path is that of the longest run, and the shift that of an average one."""
        shortest, average, most = _paces(form_of(battle, actor).agility)
        longest, here = _track(battle, actor, picks[0], most), battle.squares[actor]
        filled, size = taken(battle, actor), battle.units[actor].size
        costs = list(accumulate(map(battle.grid.grounds[size, battle.units[actor].flying].cost, longest)))
        usual, least = longest[: bisect_right(costs, average)], bisect_right(costs, shortest)
        end = next((at for at in reversed(usual) if not battle.grid.near[at, size, 0] & filled), here)
        length = plural(least, "square") if least == len(longest) else f"{least} to {len(longest)} squares"
        effects = Shift(actor, end), Deny(actor, 1, label="braking")
        return Forecast(effects, notes=(length,), path=longest, risks=battle.reach(actor).risks(longest))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        form, runs = form_of(battle, actor), battle.get(actor, Wind).runs + 1
        battle.act()
        break_casting(battle, actor)
        path = _track(battle.known(), actor, picks[0], _pace(form.agility, battle.dice))
        battle.put(actor, Wind(runs, -1))
        phrase = f"runs {plural(len(path), 'square')} {COMPASS[picks[0]]}"
        battle.emit(Did(actor, phrase, rule="DC-10", rolls=battle.dice.take()))
        if runs >= form.sheet.constitution:
            battle.emit(Did(actor, f"is out of breath, and must rest {REST} turns", rule="DC-12"))
        battle.push(Walk(actor, path, paid=False, heedless=True))


def catch_breath(battle: Battle, who: str) -> None:
    """At the end of each of its turns."""
    if wind := battle.find(who, Wind):
        if wind.rested == 0:
            battle.emit(Did(who, "spends the turn braking", rule="DC-11"))
        if wind.rested + 1 < REST:
            battle.put(who, Wind(wind.runs, wind.rested + 1))
            return
        battle.drop(who, Wind)
        if wind.runs >= battle.sheets[who].constitution:
            battle.emit(Did(who, "has the breath to run again", rule="DC-12"))


RUN = Run()
