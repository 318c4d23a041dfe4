"""The record of one match, and the recorder that makes it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import attrs

from arena.ai.player import Choice
from arena.engine.state.components import Fate, Out
from arena.engine.state.events import Attacked, Chose, Downed, Entry, Fell, Hurt, Moved, TurnBegan
from arena.engine.turns.playable import PlayableBattle

_KILLED = (Fate.DEAD, Fate.FALLEN, Fate.PLUNGED)
_LEFT_ALIVE = (Fate.ESCAPED, Fate.FLED)


@attrs.define
class CombatStats:
    """What a creature did and suffered, in one fight or in many."""

    turns: int = 0
    dealt: int = 0
    """To enemies."""
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    steps: int = 0
    actions: Counter[tuple[str, str]] = attrs.field(factory=Counter)

    def add(self, other: "CombatStats") -> None:
        self.turns += other.turns
        self.dealt += other.dealt
        self.taken += other.taken
        self.attacks += other.attacks
        self.hits += other.hits
        self.steps += other.steps
        self.actions.update(other.actions)


@attrs.frozen
class CreatureResult:
    """How the fight went for one creature."""

    id: str
    """Summoned creatures of one kind and side share one."""
    name: str
    team: str
    summoned: bool
    stats: CombatStats
    went_down: bool
    dead: bool
    unbeaten: bool
    """Standing at the end, or gone on its own feet."""
    hp: int
    max_hp: int
    resources: tuple[tuple[str, int, int], ...]
    """Label, value and maximum of each lasting gauge, if it is still on the map."""


@attrs.frozen
class ForfeitRecord:
    """A bot's forfeit, and the fight to find it in."""

    fight: int
    seed: int
    team: str
    ai: str
    reason: str
    detail: str
    words: str


@attrs.frozen
class MatchRecord:
    """How one match ended, and what each creature did in it."""

    number: int
    seed: int
    winner: str | None
    reason: str
    rounds: int
    ending: str
    """The winner, the round, and each creature's square and health: what the digest is made from."""
    creatures: tuple[CreatureResult, ...]
    allies: tuple[str, ...] = ()
    """The other teams that won."""
    forfeits: tuple[ForfeitRecord, ...] = ()
    luck: dict[str, float] = attrs.field(factory=dict)
    """By team, if it was measured."""
    answers: tuple[Choice | None, ...] = ()
    """Of a fight that may be saved. None stands for the next of the forfeits."""

    def won(self, team: str) -> bool:
        return team == self.winner or team in self.allies

    def score(self, team: str) -> float:
        return 0.5 if self.winner is None else float(self.won(team))

    def score_and_luck(self, team: str) -> tuple[float, float]:
        return self.score(team), self.luck.get(team, 0.0)

    @property
    def turns(self) -> int:
        return sum(creature.stats.turns for creature in self.creatures)

    def members(self, team: str) -> list[CreatureResult]:
        """Without those that it summoned."""
        return [one for one in self.creatures if one.team == team and not one.summoned]


class MatchRecorder:
    """Counts a battle's events as they happen."""

    def __init__(self, battle: PlayableBattle) -> None:
        self._battle = battle
        self._stats = defaultdict[str, CombatStats](CombatStats)
        self._downed: set[str] = set()
        self.note(battle.news)

    def note(self, news: Iterable[Entry]) -> None:
        battle, stats = self._battle, self._stats
        for entry in news:
            event = entry.event
            if isinstance(event, Moved):
                stats[event.who].steps += 1
            elif isinstance(event, Chose):
                stats[event.who].actions[event.action, event.variant] += 1
            elif isinstance(event, TurnBegan):
                stats[event.who].turns += 1
            elif isinstance(event, Attacked):
                stats[event.who].attacks += 1
                stats[event.who].hits += event.hit
            elif isinstance(event, Hurt):
                stats[event.who].taken += event.amount
                if event.source and event.source in battle.units and battle.hostile(event.source, event.who):
                    stats[event.source].dealt += event.amount
            elif isinstance(event, Downed) or (isinstance(event, Fell) and event.fate is Fate.KNOCKED_OUT):
                self._downed.add(event.who)

    def record(self, number: int, seed: int) -> MatchRecord:
        battle, outcome = self._battle, self._battle.outcome
        assert outcome is not None
        places = sorted((who, battle.squares.get(who), battle.health[who].hp) for who in battle.units)
        ending = ascii((outcome.winner, battle.round, places))
        creatures = tuple(self._result_of(who) for who in battle.units)
        return MatchRecord(
            number, seed, outcome.winner, outcome.reason, battle.round, ending, creatures, outcome.allies
        )

    def _result_of(self, who: str) -> CreatureResult:
        battle = self._battle
        unit, health, out = battle.units[who], battle.health[who], battle.find(who, Out)
        summoned, dead = unit.summoner is not None, out is not None and out.fate in _KILLED
        gauges = battle.rules.gauges(battle, who) if who in battle.squares else ()
        return CreatureResult(
            id=f"summoned {unit.creature}" if summoned else who,
            name=f"summoned {unit.creature}" if summoned else unit.name,
            team=unit.team,
            summoned=summoned,
            stats=self._stats[who],
            went_down=dead or who in self._downed,
            dead=dead,
            unbeaten=battle.standing(who) or (out is not None and out.fate in _LEFT_ALIVE),
            hp=0 if dead else max(0, min(health.hp, health.maximum)),
            max_hp=health.maximum,
            resources=tuple((gauge.label, gauge.value, gauge.maximum) for gauge in gauges if gauge.lasting),
        )
