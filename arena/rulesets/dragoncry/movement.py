"""Walking, running, braking and zones of control (DC-7, DC-9 to DC-12)."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import fsum

import attrs

from arena import kit
from arena.kit import Action, Battle, Deny, Dice, Did, Forecast, Movement, Names, Picks, Risk, Shift, Slot, Square, Walk
from arena.kit.dice import outcomes, spread
from arena.kit.events import RuleEvent
from arena.kit.grid import COMPASS, DIRECTIONS, Direction, Path, gap, shifted, taken
from arena.rulesets.dragoncry.checks import RankedTotal, roll_check
from arena.rulesets.dragoncry.conditions import break_casting
from arena.rulesets.dragoncry.data import plural
from arena.rulesets.dragoncry.state import Halted, Stamina, braking, stats_of

REST = 3
_ACTED = Movement(0, 0, "no moving after the action (DC-7)")
_HALTED = Movement(0, 0, "stopped by a zone of control (DC-9)")
_movement = lru_cache(maxsize=256)(Movement)


def movement_left(battle: Battle, actor: str) -> Movement:
    turn = battle.turn
    if turn.acted:
        return _ACTED
    if actor in battle.all(Halted):
        return _HALTED
    stats = stats_of(battle, actor)
    if stats.rooted:
        return Movement(0, 0, f"{stats.rooted}: cannot move")
    keeping = 0 if braking(battle, actor) else max(0, stats.half_move - turn.spent)
    return _movement(max(0, stats.full_move - turn.spent), keeping)


def _roll_run(agility: int, dice: Dice) -> int:
    return roll_check(dice, "Agility", agility)[1] // 2


@lru_cache(maxsize=128)
def _run_lengths(agility: int) -> tuple[int, int, int]:
    """The shortest run, an average one and the longest."""
    lengths = outcomes(_roll_run, agility)
    return min(lengths), round(fsum(pace * share for pace, share in lengths.items())), max(lengths)


def _run_path(battle: Battle, who: str, direction: Direction, points: int) -> Path:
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
    purpose = kit.Purpose.TRAVEL

    def blocked(self, battle: Battle, actor: str) -> str | None:
        stats, stamina = stats_of(battle, actor), battle.get(actor, Stamina)
        if battle.turn.acted or battle.turn.spent or actor in battle.all(Halted):
            return "needs the whole turn (DC-10)"
        if stats.rooted:
            return f"{stats.rooted}: cannot move"
        if forbidden := stats.stance_forbids("running"):
            return forbidden
        if stamina.runs >= stats.sheet.constitution:
            winded = f"winded for {plural(REST - stamina.rested, 'turn')} (DC-12)"
            return winded if stamina.runs else "too frail (DC-12)"
        return None

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        unit, here = battle.units[actor], battle.squares[actor]
        ground = battle.grid.grounds[unit.size, unit.flying]
        ways = [way for way in DIRECTIONS if ground.cost(shifted(here, way))]
        return Slot(kit.SlotKind.DIRECTION, "Run", ways, "no room to run")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        """The path is that of the longest run, and the shift that of an average one."""
        shortest, average, most = _run_lengths(stats_of(battle, actor).agility)
        longest, here = _run_path(battle, actor, picks[0], most), battle.squares[actor]
        filled, size = taken(battle, actor), battle.units[actor].size
        costs = list(accumulate(map(battle.grid.grounds[size, battle.units[actor].flying].cost, longest)))
        usual, least = longest[: bisect_right(costs, average)], bisect_right(costs, shortest)
        end = next((at for at in reversed(usual) if not battle.grid.near[at, size, 0] & filled), here)
        length = plural(least, "square") if least == len(longest) else f"{least} to {len(longest)} squares"
        effects = Shift(actor, end), Deny(actor, 1, label="braking")
        return Forecast(effects, notes=(length,), path=longest, risks=battle.reach(actor).risks(longest))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        stats, runs = stats_of(battle, actor), battle.get(actor, Stamina).runs + 1
        battle.act()
        break_casting(battle, actor)
        path = _run_path(battle.known(), actor, picks[0], _roll_run(stats.agility, battle.dice))
        battle.put(actor, Stamina(runs, -1))
        phrase = f"runs {plural(len(path), 'square')} {COMPASS[picks[0]]}"
        battle.emit(Did(actor, phrase, rule="DC-10", rolls=battle.dice.take()))
        if runs >= stats.sheet.constitution:
            battle.emit(Did(actor, f"is out of breath, and must rest {REST} turns", rule="DC-12"))
        battle.push(Walk(actor, path, paid=False, heedless=True))


def rest_from_running(battle: Battle, who: str) -> None:
    """Count the turn that is ending towards its rest (DC-12)."""
    if stamina := battle.find(who, Stamina):
        if stamina.rested == 0:
            battle.emit(Did(who, "spends the turn braking", rule="DC-11"))
        if stamina.rested + 1 < REST:
            battle.put(who, Stamina(stamina.runs, stamina.rested + 1))
            return
        battle.drop(who, Stamina)
        if stamina.runs >= battle.sheets[who].constitution:
            battle.emit(Did(who, "has the breath to run again", rule="DC-12"))


RUN = Run()


@attrs.frozen
class ZoneContested(RuleEvent, tag="dragoncry.Slipped"):
    """`who` tried to step through enemies' zones."""

    guards: tuple[str, ...]
    passed: bool

    def subjects(self) -> tuple[str, ...]:
        return self.who, *self.guards

    def words(self, name: Names) -> str:
        how = "slips past" if self.passed else "is stopped short by"
        told = f"{name(self.who)} {how} {' and '.join(map(name, self.guards))}"
        theirs = ", ".join(str(roll).removeprefix("against ") for roll in self.rolls[1:])
        return f"{told}: {self.rolls[0]} against {theirs}." if theirs else self.with_rolls(told)


@attrs.frozen
class _ZoneContest:
    """The Agility rolls of one step through enemies' zones."""

    agility: int
    guards: tuple[int, ...]
    """The Agility of each who has yet to roll."""
    mover: RankedTotal = (0, 0)
    stopped: bool = False


def _roll_mover(attempt: _ZoneContest, dice: Dice) -> _ZoneContest:
    return _ZoneContest(attempt.agility, attempt.guards, roll_check(dice, "Agility", attempt.agility))


def _roll_guard(attempt: _ZoneContest, dice: Dice) -> _ZoneContest:
    beaten = roll_check(dice, "against", attempt.guards[0]) > attempt.mover
    return _ZoneContest(attempt.agility, attempt.guards[1:], attempt.mover, attempt.stopped or beaten)


def _guards(battle: Battle, who: str, origin: Square, to: Square) -> list[str]:
    """Every enemy beside the destination, if one of them is beside the origin too."""
    guards = [guard for guard in battle.enemies_within(who, 1, 1, to) if not stats_of(battle, guard).helpless]
    units = battle.units
    for guard in guards:
        if gap(origin, units[who].size, battle.squares[guard], units[guard].size) <= 1:
            return guards
    return []


@lru_cache(maxsize=1024)
def _risk(agility: int, guards: tuple[int, ...]) -> Risk:
    ends = spread((_roll_mover, *[_roll_guard] * len(guards)), _ZoneContest(agility, guards))
    return Risk("zone of control", "DC-9", stop=fsum(share for end, share in ends.items() if end.stopped))


def risk_of_step(battle: Battle, who: str, origin: Square, to: Square) -> Risk | None:
    guards = _guards(battle, who, origin, to)
    if not guards:
        return None
    return _risk(stats_of(battle, who).agility, tuple(sorted(stats_of(battle, guard).agility for guard in guards)))


def passes_zones(battle: Battle, who: str, to: Square) -> bool:
    """Roll for a step, if enemies' zones make it a contest. A loser moves no more this turn."""
    guards = _guards(battle, who, battle.squares[who], to)
    if not guards:
        return True
    attempt = _ZoneContest(stats_of(battle, who).agility, tuple(stats_of(battle, guard).agility for guard in guards))
    passed = not kit.resolve((_roll_mover, *[_roll_guard] * len(guards)), attempt, battle.dice).stopped
    battle.emit(ZoneContested(who, tuple(guards), passed, rule="DC-9 DC-3", rolls=battle.dice.take()))
    if not passed:
        battle.put(who, Halted())
    return passed
