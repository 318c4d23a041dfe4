"""Taking and leaving a stance, and the armour that neighbours share (DC-24, DC-25)."""

import attrs

from arena.kit import Action, Battle, Cover, Did, Edge, Forecast, Picks, Purpose, Square
from arena.kit.forecasts import nearest_foe
from arena.kit.vocabulary import MainAction
from arena.rulesets.dragoncry.attack_profiles import expected_damage, forecast_stats_change
from arena.rulesets.dragoncry.data import STANCES
from arena.rulesets.dragoncry.state import Equipment, Halted, allies_beside, stats_of, support_for

_TURNS_HELD = 5
"""How long a stance is reckoned to matter."""


def _set_stance(battle: Battle, who: str, name: str) -> None:
    battle.put(who, attrs.evolve(battle.get(who, Equipment), stance=name))


def _support_edge(battle: Battle, who: str, before: int, after: int, turns: float) -> tuple[Edge, ...]:
    """What a change of support does for its defence against the nearest enemy."""
    nearest = nearest_foe(battle, who) if before != after else None
    if nearest is None:
        return ()
    foe, stats = stats_of(battle, nearest[0]), stats_of(battle, who)
    suffered, then = (expected_damage(foe, stats.core, 1, Cover.NONE, bonus) for bonus in (before, after))
    return (Edge(who, 0.0, 1 - then / suffered, turns, label="support"),) if suffered else ()


def forecast_support(battle: Battle, actor: str, to: Square, cost: int) -> Forecast | None:
    """For a move into or out of a neighbour's guard."""
    (before, _), (after, giver) = support_for(battle, actor), support_for(battle, actor, to)
    if before == after:
        return None
    note = f"+{after} armour beside {giver} (DC-25)" if after else "leaves its support (DC-25)"
    return Forecast(_support_edge(battle, actor, before, after, 1), notes=(note,))


def _forecast_stance(battle: Battle, actor: str, name: str, label: str) -> Forecast:
    stats = stats_of(battle, actor)
    after = stats.with_equipment(attrs.evolve(stats.equipment, stance=name))
    edges = [forecast_stats_change(battle, actor, after, _TURNS_HELD, label=label)]
    if after.support != stats.support and (allies := allies_beside(battle, actor)):
        changed = battle.clone()
        _set_stance(changed, actor, name)
        for ally in allies:
            edges += _support_edge(battle, ally, support_for(battle, ally)[0], support_for(changed, ally)[0], 2)
    return Forecast(tuple(edges))


class TakeStance(MainAction):
    """Spend the turn on adopting a stance."""

    id = "stance"
    group = "Stances"
    cost = "whole turn"
    rule = "DC-24"

    def __init__(self, name: str) -> None:
        self.variant, self.stance = name, STANCES[name]
        self.label, self.help = self.stance.title, f"Until you leave it: {self.stance}."
        self.purpose = Purpose.GUARD if self.stance.defensive else Purpose.SUPPORT

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if why := super().blocked(battle, actor):
            return why
        if not stats_of(battle, actor).equipped_for(self.stance):
            return f"needs {self.stance.gear}"
        return "needs the whole turn (DC-24)" if battle.turn.spent or actor in battle.all(Halted) else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return _forecast_stance(battle, actor, self.variant, self.label)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        _set_stance(battle, actor, self.variant)
        phrase = f"{'settles' if self.stance.defensive else 'shifts'} into {self.label}"
        battle.emit(Did(actor, phrase, rule="DC-24 DC-25" if self.stance.defensive else "DC-24"))


class LeaveStance(Action):
    id = "leave_stance"
    group = "Stances"
    help = "Give up the stance, and all that it gives and forbids."
    cost = "free"
    rule = "DC-24"
    purpose = Purpose.PREPARE

    def __init__(self, title: str) -> None:
        self.title, self.label = title, f"Leave {title}"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return _forecast_stance(battle, actor, "", "no stance")

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        _set_stance(battle, actor, "")
        battle.emit(Did(actor, f"comes out of {self.title}", rule=self.rule))
