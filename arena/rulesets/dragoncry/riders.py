"""What a hit does besides damage, from a table (DC-20), a weapon or a special move."""

from collections.abc import Iterator

from arena.kit import Battle, Did, chance, shove
from arena.kit.forecasts import Effect, away_from, forecast_shove
from arena.rulesets.dragoncry.checks import passes
from arena.rulesets.dragoncry.conditions import apply_condition, forecast_condition
from arena.rulesets.dragoncry.data import Rider
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.state import stats_of
from arena.rulesets.dragoncry.weapons import drop_weapon, forecast_disarming, lose_weapon


def _movable(battle: Battle, source: str, who: str) -> bool:
    return source in battle.squares and battle.units[who].size <= battle.units[source].size


def apply_rider(battle: Battle, who: str, rider: Rider, other: str, rule: str, weapon: Weapon | None = None) -> None:
    """Roll its save and apply it. `other` is who it drives away from; `weapon` is by default the one in hand."""
    stats = stats_of(battle, who)
    if rider.save:
        saved = passes(stats.check(rider.save, rider.difficulty), battle.dice)
        escape = f"is not left {rider.inflicts}" if rider.inflicts else "stands firm"
        phrase = escape if saved else "fails to resist"
        battle.emit(Did(who, phrase, rule="DC-1 DC-2", rolls=battle.dice.take()))
        if saved:
            return
    if rider.inflicts:
        apply_condition(battle, who, rider.inflicts, rider.turns, other, rule)
    weapon = weapon or next(iter(stats.held), None)
    if rider.weapon != "kept" and weapon not in stats.held:
        apply_condition(battle, who, "shaken", 2, other, rule)
    elif weapon and rider.weapon == "dropped":
        drop_weapon(battle, who, weapon, rule)
    elif weapon and rider.weapon == "broken":
        battle.emit(Did(who, f"is left holding the pieces of the {weapon.name}", rule=rule))
        lose_weapon(battle, who, weapon)
    if rider.knockback and _movable(battle, other, who):
        shove(battle, who, away_from(battle, other, who), rider.knockback, other, rule)


def forecast_rider(battle: Battle, source: str, who: str, rider: Rider, odds: float) -> Iterator[Effect]:
    """The forecast of a rider, given the chance that the blow lands and leaves the target standing."""
    stats = stats_of(battle, who)
    if rider.save:
        odds *= 1 - chance(passes, stats.check(rider.save, rider.difficulty))
    if odds <= 0:
        return
    if rider.inflicts:
        yield from forecast_condition(battle, source, who, rider.inflicts, rider.turns, odds)
    if rider.weapon != "kept" and stats.held:
        yield forecast_disarming(battle, who, stats.held[0], odds)
    if rider.knockback and _movable(battle, source, who):
        yield from forecast_shove(battle, who, away_from(battle, source, who), rider.knockback, odds)
