"""Manoeuvres of the legs and back: running, sprinting, standing, total defence and boulders."""

from arena.kit import (
    Battle,
    Dice,
    Did,
    Edge,
    Forecast,
    Hasten,
    Picks,
    Purpose,
    PushBoulder,
    Spend,
    Tried,
    chance,
    edge_of,
    successes,
)
from arena.kit.forecasts import firepower, nearest_foe
from arena.rulesets.ubiquity.injury import release
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, commit, no_dash, no_manoeuvre
from arena.rulesets.ubiquity.outlook import peril_of, stance_edge
from arena.rulesets.ubiquity.state import Plight, Stance, Winded, change_plight, move_of, sheet_of

RUN_PACE, SPRINT_PACE = 2, 4
BOULDER_SUCCESSES = 4


class Run(Manoeuvre):
    id = "run"
    label = "Run"
    help = "Double your move for this turn."
    group = "Movement"
    rule = "UB-21"
    purpose = Purpose.TRAVEL
    pace = RUN_PACE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return no_manoeuvre(battle, actor) or no_dash(battle, actor, self.pace == SPRINT_PACE)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Hasten((self.pace - 1) * move_of(battle, actor)),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Stance(pace=self.pace))
        battle.emit(Did(actor, f"{self.id}s", rule=self.rule))


class Sprint(Run):
    id = "sprint"
    label = "Sprint"
    help = "Four times your move; afterwards, Body turns without running or charging."
    rule = "UB-22"
    pace = SPRINT_PACE

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        effects = (*super().forecast(battle, actor, picks).effects, Spend("breath", 1, 0.1))
        return Forecast(effects, notes=(f"then {sheet_of(battle, actor).body} turns of rest",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        super().carry_out(battle, actor, picks)
        battle.put(actor, Winded(battle.get(actor, Winded).sprints + 1, sheet_of(battle, actor).body))


def catch_breath(battle: Battle, who: str) -> None:
    """UB-22: a turn without a sprint is a turn of rest."""
    winded = battle.find(who, Winded)
    if winded and battle.get(who, Stance).pace != SPRINT_PACE:
        if winded.rest > 1:
            battle.put(who, Winded(0, winded.rest - 1))
        else:
            battle.drop(who, Winded)


class Stand(Manoeuvre):
    id = "stand"
    label = "Stand up"
    help = "Get to your feet; your move and defence are then normal."
    group = "Movement"
    rule = "UB-23"
    purpose = Purpose.PREPARE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return no_manoeuvre(battle, actor, False) if battle.get(actor, Plight).prone else "you are not prone"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        upright = edge_of(battle, actor, lambda after: change_plight(after, actor, prone=False), 3)
        foe = nearest_foe(battle, actor)
        regained = firepower(battle, actor, *foe) if foe else 0.0
        return Forecast((Edge(actor, max(1.0, regained), upright.defence, upright.turns, label="on your feet"),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        change_plight(battle, actor, prone=False)
        battle.put(actor, Stance(stood=True))
        battle.emit(Did(actor, "stands up", rule=self.rule))


class TotalDefence(Manoeuvre):
    id = "total_defence"
    label = "Total defence"
    help = "+4 to defence until your next turn."
    rule = "UB-13"
    purpose = Purpose.GUARD
    upright = False
    bonus = 4

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((stance_edge(peril_of(battle, actor), False, self.bonus),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "goes on total defence", rule=self.rule))


def _heave(strength: int, dice: Dice) -> bool:
    return dice.roll(successes(2 * strength), "Strength", BOULDER_SUCCESSES) >= BOULDER_SUCCESSES


class Heave(PushBoulder):
    cost = "manoeuvre"

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return no_manoeuvre(battle, actor)

    def chance(self, battle: Battle, actor: str) -> float:
        return chance(_heave, sheet_of(battle, actor).strength)

    def attempt(self, battle: Battle, actor: str) -> bool:
        release(battle, actor)
        commit(battle, actor)
        moved = _heave(sheet_of(battle, actor).strength, battle.dice)
        battle.emit(Tried(actor, "push the boulder", moved, rule=self.rule, rolls=battle.dice.take()))
        return moved
