"""The chance to counter a spell, between its casting and its effects (S5-27)."""

from collections.abc import Sequence

import attrs

from arena.kit import Action, Avert, Battle, Did, Forecast, Names, Picks, Purpose, Reaction, Slot
from arena.rulesets.srd5 import casting
from arena.rulesets.srd5.d20 import success_chance
from arena.rulesets.srd5.dispelling import dispel_check, overcomes
from arena.rulesets.srd5.economy import REACTION
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.scaling import effects_of
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.state import Countered

WORTH_OF_A_LEVEL = 7.0
"""In damage: what each level of a spell is taken to be worth at least."""


def counterspellers(battle: Battle, caster: str) -> list[str]:
    return [foe for foe in battle.enemies(caster) if profile(battle, foe).counterspells and sees(battle, foe, caster)]


@attrs.frozen
class CounterspellChance(Reaction, tag="srd5.CounterspellChance"):
    """An enemy in its sight is casting a spell."""

    caster: str
    spell: str
    level: int
    stakes: float
    """The damage that the spell is expected to deal, or what it is taken to be worth."""

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and self.caster not in battle.all(Countered) and bool(self.responses(battle))

    def prompt(self, name: Names) -> str:
        return f"{name(self.caster)} is casting {self.spell}."

    def responses(self, battle: Battle) -> Sequence[Action]:
        apart = battle.distance(self.who, self.caster)
        counters = (
            Counterspell(power, self) for power in profile(battle, self.who).counterspells if apart <= power.span
        )
        return [one for one in counters if not one.blocked(battle, self.who)]


class Counterspell(Action):
    """Making that spell fail."""

    group, rule, cost, purpose = "Reactions", "S5-27", REACTION, Purpose.GUARD

    def __init__(self, power: Power, chance: CounterspellChance) -> None:
        self.power, self.chance, self.id = power, chance, "cast" if casting.is_spell(power) else "use"
        self.variant, self.label, self.help = power.name, power.name.capitalize(), power.help or "The spell fails."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return casting.cannot_use(battle, actor, self.power, REACTION)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else casting.level_slot(battle, actor, self.power)

    def _levels(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, int]:
        """That it is cast at, and up to which it needs no check."""
        level = casting.level_picked(battle, actor, self.power, picks)[0]
        return level, max(effect.dispel for effect in effects_of(self.power, battle.sheets[actor], level))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        level, outright = self._levels(battle, actor, picks)
        attempt = dispel_check(battle, actor, outright, self.chance.level)
        works, costs = (
            success_chance(attempt.trial) if attempt else 1.0,
            casting.power_costs(battle, actor, self.power, level),
        )
        return Forecast((Avert(actor, works * self.chance.stakes, works), *costs), (attempt.check,) if attempt else ())

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        (level, outright), chance = self._levels(battle, actor, picks), self.chance
        casting.use(battle, actor, self.power, REACTION, level)
        if overcomes(battle, actor, outright, chance.spell, chance.level):
            battle.put(chance.caster, Countered())
            battle.emit(Did(chance.caster, f"loses {chance.spell}", rule=self.rule))
