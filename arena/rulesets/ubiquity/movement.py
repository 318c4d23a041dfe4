"""Running, sprinting, standing up (UB-21 to UB-23) and pushing boulders."""

from arena.kit import Battle, Did, Edge, Forecast, Hasten, Picks, Purpose, PushBoulder, Spend, edge_of
from arena.kit.forecasts import firepower, nearest_foe
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, why_no_manoeuvre, why_no_running
from arena.rulesets.ubiquity.state import Fatigue, Impairments, Stance, change_impairments, sheet_of
from arena.rulesets.ubiquity.stats import stats_of

RUN_PACE, SPRINT_PACE = 2, 4


class Run(Manoeuvre):
    id = "run"
    label = "Run"
    help = "Double your move for this turn."
    group = "Movement"
    rule = "UB-21"
    purpose = Purpose.TRAVEL
    pace = RUN_PACE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_no_manoeuvre(battle, actor) or why_no_running(battle, actor, self.pace == SPRINT_PACE)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((Hasten((self.pace - 1) * stats_of(battle, actor).move),))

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
        battle.put(actor, Fatigue(battle.get(actor, Fatigue).sprints + 1, sheet_of(battle, actor).body))


def rest_after_sprint(battle: Battle, who: str) -> None:
    """UB-22: a turn without a sprint is a turn of rest."""
    fatigue = battle.find(who, Fatigue)
    if fatigue and battle.get(who, Stance).pace != SPRINT_PACE:
        if fatigue.rest > 1:
            battle.put(who, Fatigue(0, fatigue.rest - 1))
        else:
            battle.drop(who, Fatigue)


class Stand(Manoeuvre):
    id = "stand"
    label = "Stand up"
    help = "Get to your feet; your move and defence are then normal."
    group = "Movement"
    rule = "UB-23"
    purpose = Purpose.PREPARE

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return why_no_manoeuvre(battle, actor, False) if battle.get(actor, Impairments).prone else "you are not prone"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        upright = edge_of(battle, actor, lambda after: change_impairments(after, actor, prone=False), 3)
        foe = nearest_foe(battle, actor)
        regained = firepower(battle, actor, *foe) if foe else 0.0
        return Forecast((Edge(actor, max(1.0, regained), upright.defence, upright.turns, label="on your feet"),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        change_impairments(battle, actor, prone=False)
        battle.put(actor, Stance(stood=True))
        battle.emit(Did(actor, "stands up", rule=self.rule))


class PushBoulderManoeuvre(PushBoulder):
    """Pushing a boulder, with its cost under its name in these rules."""

    cost = "manoeuvre"
