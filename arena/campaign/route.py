"""Lays out a run's route from its seed: the stops of three acts, the paths between them, and who waits at each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise
from random import Random

import attrs

from arena.campaign.bosses import bosses_for
from arena.campaign.content import GoalKind, Group, Site, content, numbers_at
from arena.campaign.relics import shipped
from arena.campaign.run import Encounter, Stop, StopKind
from arena.engine.dice.rolling import derive_seed
from arena.engine.map.terrain import CHASM
from arena.scenario.model.creature import roster

LANES = 3
_MOST_ENEMIES = 8
_FEWEST_FOLLOWERS = 2
"""With fewer there is no choosing whom to strike. The last of a group's members, its least, makes up the number."""
_LEADERS_SHARE, _ELITES_SHARE = 0.7, 0.85
"""The most of a fight's might that its leader can be."""
_TWIST_CHANCE, _BONUS_CHANCE = 0.45, 0.7


def lay_out_route(ruleset: str, seed: int, level: int, scale: float = 1.0) -> tuple[Stop, ...]:
    """One seed gives the same stops and paths under any ruleset and level. `scale` multiplies the enemies' might."""
    planner, steps = _Planner(ruleset, seed, level, scale), []
    random = Random(derive_seed(seed, "route"))
    for number, act in enumerate(content().acts):
        for step, choices in enumerate(act.steps):
            kinds = random.sample(choices, min(LANES, len(choices)))
            lanes = range(LANES) if len(kinds) > 1 else [LANES // 2]
            steps.append([planner.stop(kind, number, step, lane) for kind, lane in zip(kinds, lanes, strict=True)])
    route: list[Stop] = []
    for here, ahead in pairwise([*steps, []]):
        first = len(route) + len(here)
        for stop, onward in zip(here, _paths(len(here), len(ahead), random), strict=True):
            route.append(attrs.evolve(stop, leads_to=tuple(first + index for index in onward)))
    return tuple(route)


def _paths(here: int, ahead: int, random: Random) -> list[list[int]]:
    """For each stop, those of the next step that it leads to: straight on, and one way between each two lanes."""
    if here != ahead:
        return [list(range(ahead))] * here
    paths = [[lane] for lane in range(here)]
    for lanes in pairwise(range(here)):
        origin, target = random.sample(lanes, 2)
        paths[origin].append(target)
    return [sorted(onward) for onward in paths]


class _Planner:
    """Fills in the stops. It draws what it has drawn least, so that a run repeats itself little."""

    def __init__(self, ruleset: str, seed: int, level: int, scale: float) -> None:
        self.ruleset, self.numbers, self.scale = ruleset, numbers_at(level), scale
        self.random, self.drawn = Random(derive_seed(seed, "stops")), Counter[str]()

    def draw(self, names: Iterable[str]) -> str:
        """A name that is listed twice comes twice as often."""
        weights = Counter(iter(names))
        name = min(weights, key=lambda one: (self.drawn[one] + self.random.random()) / weights[one])
        self.drawn[name] += 1
        return name

    def stop(self, kind: StopKind, act: int, step: int, lane: int) -> Stop:
        encounter = self.encounter(kind, act, step) if kind in self.numbers.might else None
        return Stop(kind, act, step, lane, (), encounter, self.draw(content().events) if kind == "event" else "")

    def might(self, kind: StopKind, act: int, step: int) -> float:
        (first, last), steps = content().acts[act].might, len(content().acts[act].steps)
        scales = content().scale.get(self.ruleset)
        usual = first + (last - first) * step / (steps - 1)
        return usual * self.numbers.might[kind] * (scales[act] if scales else 1.0) * self.scale

    def encounter(self, kind: StopKind, act: int, step: int) -> Encounter:
        tables, might, elite = content(), self.might(kind, act, step), kind != "fight"
        if kind == "boss" and (bosses := bosses_for(self.ruleset, act)):
            boss = tables.bosses[scenario := self.draw(bosses)]
            return Encounter(muster(cycle(boss.escort), might - boss.might), goal="leader", scenario=scenario)
        group_name = self.draw(name for name, one in tables.groups.items() if (one.act, one.elite) == (act, elite))
        goal_name = self.draw(name for name, one in tables.goals.items() for _ in range(one.weight.get(kind, 0)))
        group, goal = tables.groups[group_name], tables.goals[goal_name]
        trait = self.draw(shipped("traits"))
        twist = self.draw(tables.acts[act].twists)
        bonus = self.draw(name for name, one in tables.bonuses.items() if goal_name not in one.not_with)
        site = self.draw(name for name, one in tables.sites.items() if one.act == act and _is_fair(one, goal))
        might *= tables.sites[site].might
        leader, members = _leader(group, might * goal.might), cycle(group.members)
        followers = muster(members, might * goal.might - roster()[leader].might)
        return Encounter(
            (leader, *followers, *group.members[-1:] * (_FEWEST_FOLLOWERS - len(followers))),
            site,
            group_name,
            goal_name,
            tuple(muster(members, might * goal.wave_might) or group.members[-1:] for _ in goal.waves),
            (trait,) if elite or self.numbers.veterans else (),
            twist if self.random.random() < _TWIST_CHANCE else "",
            bonus if self.random.random() < _BONUS_CHANCE and kind != "boss" else "",
        )


def _is_fair(site: Site, goal: GoalKind) -> bool:
    """A party that begins beside a drop could lose a hero before its first turn."""
    return goal.start != "middle" or CHASM.glyph not in site.map


def _leader(group: Group, might: float) -> str:
    most = might * (_ELITES_SHARE if group.elite else _LEADERS_SHARE)
    return next((name for name in group.leaders if roster()[name].might <= most), group.leaders[-1])


def muster(members: Iterator[str], might: float) -> tuple[str, ...]:
    """Each in its turn, if it brings the total nearer to that might."""
    side: list[str] = []
    for _, name in zip(range(2 * _MOST_ENEMIES), members, strict=False):
        if roster()[name].might < 2 * might and len(side) < _MOST_ENEMIES - 1:
            side.append(name)
            might -= roster()[name].might
    return tuple(side)


def ahead_of(route: Sequence[Stop], index: int) -> list[int]:
    """That stop, and all that can be reached from it."""
    reached = [index]
    for at in reached:
        reached += [onward for onward in route[at].leads_to if onward not in reached]
    return reached
