"""Taking damage, falling, and the experience that a fall is worth (DC-6)."""

import attrs

from arena.kit import Battle, Did, Fate, Harm, Names, Odds, retire, wound
from arena.kit.events import RuleEvent
from arena.kit.state import Out
from arena.rulesets.dragoncry.state import Experience


@attrs.frozen
class ExperienceEarned(RuleEvent, tag="dragoncry.Earned"):
    """`who` has fallen, and is worth this much to its enemies."""

    points: int
    sharers: int

    def words(self, name: Names) -> str:
        split = f", split {self.sharers} ways" if self.sharers > 1 else ""
        return f"{name(self.who)} was worth {self.points} experience{split}."


def forecast_damage(battle: Battle, target: str, odds: Odds, landing: str = "hit") -> Harm:
    return Harm(target, odds, odds.at_least(battle.health[target].hp + 1), landing)


def deal_damage(battle: Battle, who: str, amount: int, source: str | None, cause: str = "", rule: str = "") -> None:
    """Take health away. A creature falls only below 0."""
    left = wound(battle, who, amount, source, cause, rule)
    if left < 0:
        retire(battle, who, Fate.FALLEN, source, "DC-6")
    elif left == 0 and amount:
        battle.emit(Did(who, "sways at 0 health, and fights on", rule="DC-6"))


def share_experience(battle: Battle, fallen: str, source: str | None) -> None:
    """Among all of the side that felled it; among all its enemies if none of them did. Odd points go to the first."""
    points, units = battle.sheets[fallen].worth, battle.units
    if not points or units[fallen].summoner or battle.all(Out)[fallen].fate not in (Fate.FALLEN, Fate.PLUNGED):
        return
    sharers = [who for who, unit in units.items() if battle.hostile(who, fallen) and not unit.summoner]
    if source and battle.hostile(source, fallen):
        sharers = sorted((who for who in sharers if not battle.hostile(who, source)), key=lambda who: who != source)
    for place, who in enumerate(sharers):
        share = points // len(sharers) + (place < points % len(sharers))
        battle.put(who, Experience(battle.get(who, Experience).points + share))
    if sharers:
        battle.emit(ExperienceEarned(fallen, points, len(sharers), rule="DC-6"))
