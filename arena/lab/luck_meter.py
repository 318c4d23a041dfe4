"""Each side's luck over a whole fight."""

from collections.abc import Iterable

from arena.engine.actions.slots import Command
from arena.engine.state.events import Entry
from arena.engine.turns.luck import luck
from arena.engine.turns.playable import PlayableBattle

_QUICK_AIS = ("greedy", "random")


class LuckMeter:
    """Applies a battle's commands, and adds up their luck."""

    def __init__(self, battle: PlayableBattle, ais: Iterable[str]) -> None:
        self._battle = battle
        # Between quick AIs, more fights are a better use of the time than a finer measure.
        self._falls = 2 if all(ai in _QUICK_AIS for ai in ais) else 4
        leaders = list(dict.fromkeys(map(battle.terms.leader, battle.teams)))
        # Of two sides, the second has the opposite of the first's.
        self._sums = dict.fromkeys(leaders[:1] if len(leaders) == 2 else leaders, 0.0)

    def apply(self, command: Command) -> list[Entry]:
        before = self._battle.fork()
        news = self._battle.apply(command)
        for leader in self._sums:
            self._sums[leader] += luck(before, command, self._battle, leader, self._falls)
        return news

    def by_team(self) -> dict[str, float]:
        battle = self._battle
        return {team: self._sums.get(battle.terms.leader(team), -self._sums[battle.teams[0]]) for team in battle.teams}
