"""What moving does to attack and defence, and fighting on the move (ST-3, ST-5, ST-6)."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from arena.kit import Action, Cover, Did, Edge, Forecast, Picks, Purpose, Square
from arena.kit.forecasts import closing, nearest_foe, stopped
from arena.kit.grid import distance
from arena.rulesets.stride.poise import HASTE_PENALTY, Footwork, Form, Poise, form_of, poise_of, striking_poise
from arena.rulesets.stride.strike import best_damage

if TYPE_CHECKING:
    from arena.kit import Battle

_WALKING, _RUNNING = "walk: attack no harder", f"run: attack {HASTE_PENALTY} harder"
_footwork = lru_cache(maxsize=256)(Footwork)


def note_progress(battle: Battle, who: str) -> None:
    """Keep count of how far it is from where its turn began. Being pushed in another's turn does not count."""
    if who == battle.turn.actor and who in battle.squares:
        old = battle.get(who, Footwork)
        battle.put(who, _footwork(distance(battle.turn.origin, battle.squares[who]), old.weaving, old.winded))


def _exchange(attacker: Form, striking: Poise, target: Poise, apart: int) -> float:
    """Expected damage, from the distance nearest to this one at which the attacker fights."""
    return best_damage(striking, attacker.gear, target, closing(attacker.menace, apart)[0], Cover.NONE)


def _edge(battle: Battle, who: str, striking: Poise, struck: Poise, label: str) -> Edge:
    """Against the nearest foe, what it would gain by being so poised instead of as it is."""
    nearest = nearest_foe(battle, who)
    if nearest is None:
        return Edge(who, label=label)
    foe, apart = nearest
    own, other = form_of(battle, who), form_of(battle, foe)
    attack, now = 0.0, striking_poise(battle, who)
    if striking != now:
        attack = _exchange(own, striking, other.poise, apart) - _exchange(own, now, other.poise, apart)
    enemy = striking_poise(battle, foe)
    defence = stopped(_exchange(other, enemy, own.poise, apart), _exchange(other, enemy, struck, apart))
    return Edge(who, attack, defence, label=label)


@lru_cache(maxsize=128)
def defence_note(moved: int) -> str:
    return f"{moved} away: {moved // 2 if moved > 1 else 'no'} harder to hit"


def move_forecast(battle: Battle, actor: str, to: Square, cost: int) -> Forecast:
    moved, ran = distance(battle.turn.origin, to), battle.turn.spent + cost > form_of(battle, actor).walk
    key = move_forecast, actor, moved, ran
    forecast: Forecast | None = battle.memo.get(key)
    if forecast is None:
        striking = striking_poise(battle, actor)
        struck = Poise(striking.sheet, striking.conditions, moved)
        edge = _edge(battle, actor, striking.running(ran), struck, "running" if ran else "walking")
        forecast = battle.memo[key] = Forecast((edge,), notes=(_RUNNING if ran else _WALKING, defence_note(moved)))
    return forecast


class Weave(Action):
    id = "weave"
    label = "Fight on the move"
    group = "Movement"
    help = "Keep your square and your action. Blows at you add your Walk + run level; your attack is 2 harder."
    cost = "movement"
    rule = "ST-6"
    purpose = Purpose.GUARD

    def blocked(self, battle: Battle, actor: str) -> str | None:
        footwork = battle.get(actor, Footwork)
        if footwork.weaving:
            return "already on the move"
        if footwork.winded:
            return "not two turns in a row"
        if battle.turn.spent or battle.turn.acted:
            return "already moved"
        if not poise_of(battle, actor).run:
            return "cannot move"
        return None if battle.enemies_within(actor, 1, 1) else "no enemy beside you"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        now = striking_poise(battle, actor)
        weaving = now._replace(weaving=True)
        notes = f"your attack {HASTE_PENALTY} harder", f"{now.walk + now.sheet.run_level} harder to hit in melee"
        return Forecast((_edge(battle, actor, weaving, weaving, "on the move"),), notes=notes)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Footwork(weaving=True))
        battle.emit(Did(actor, "fights on the move", rule=self.rule))


WEAVE = Weave()
