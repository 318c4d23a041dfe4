"""What relics add to the forecast of an action."""

from collections.abc import Iterator, Sequence

import attrs

from arena.engine.actions.forecast import Effect, Forecast, Harm, Heal, Remove, Shift
from arena.engine.dice.odds import Odds
from arena.engine.features.chain import Chain
from arena.engine.features.combining import merged, with_chance
from arena.engine.features.relics.circumstances import ready
from arena.engine.features.relics.effects import Firing
from arena.engine.state.battle import Battle
from arena.engine.state.components import Down
from arena.engine.state.relics import Moment, Relic
from arena.engine.vocabulary import vocabulary_of


def extra_damage(amount: int, percent: int) -> int:
    """Rounded up, so that it counts where damage is small."""
    return -(-amount * percent // 100)


def firings(battle: Battle, bearer: str, moment: Moment, target: str = "") -> list[Firing]:
    return [Firing(relic, effect, bearer, target) for relic, effect in ready(battle, bearer, moment, target)]


def foresee_firings(battle: Battle, due: Sequence[Firing]) -> tuple[list[Effect], list[Relic]]:
    """Their effects, and every relic that has a part in them."""
    chain = Chain(battle.clone(), None, real=False)
    for firing in due:
        firing.work(chain)
    chain.explode()
    return list(chain.effects(battle)), chain.relics


class _Additions:
    """The effects of an action, as relics change them and add to them."""

    def __init__(self, battle: Battle, actor: str, effects: Sequence[Effect]) -> None:
        self.battle, self.actor, self.effects = battle, actor, list(effects)
        self.chances: dict[Relic, float] = {}

    def add(self, battle: Battle, due: Sequence[Firing], chance: float) -> None:
        if due and chance > 0:
            effects, relics = foresee_firings(battle, due)
            self.effects += [with_chance(effect, chance) for effect in effects]
            self._credit(relics, chance)

    def _credit(self, relics: Sequence[Relic], chance: float) -> None:
        for relic in relics:
            self.chances[relic] = max(chance, self.chances.get(relic, 0.0))

    def hit(self, harm: Harm) -> None:
        """What a hit adds to the target's own damage is joined to its odds, since it comes only with that damage."""
        battle, target, lands = self.battle, harm.target, harm.odds.at_least(1)
        due = firings(battle, self.actor, "hit", target)
        if due and lands:
            effects, relics = foresee_firings(battle, due)
            riders = [one.odds for one in effects if isinstance(one, Harm) and one.target == target]
            odds = _on_damage(harm.odds, [firing.effect.bonus for firing in due], riders)
            defeat = max(harm.defeat, vocabulary_of(battle).defeat_chance(battle, target, odds))
            self.effects[self.effects.index(harm)] = attrs.evolve(harm, odds=odds, defeat=defeat)
            for effect in effects:
                on_target = getattr(effect, "target", None) == target
                if not (on_target and isinstance(effect, Harm)):
                    self.effects.append(with_chance(effect, max(0.0, lands - harm.defeat) if on_target else lands))
            self._credit(relics, lands)
        self.add(battle, firings(battle, target, "hurt", self.actor), lands - harm.defeat)

    def shove(self, shift: Shift) -> None:
        moved = self.battle.clone()
        moved.place(shift.target, shift.square)
        self.add(moved, firings(self.battle, self.actor, "shove", shift.target), shift.chance)

    def kill(self, target: str, chance: float) -> None:
        after = self.battle.clone()
        after.put(target, Down())
        self.add(after, [*firings(after, self.actor, "kill", target), *firings(after, target, "fall")], chance)

    def falls(self) -> Iterator[tuple[str, float]]:
        for effect in merged(self.battle, self.effects):
            if isinstance(effect, Harm | Remove) and self.is_enemy(effect.target):
                yield effect.target, effect.defeat if isinstance(effect, Harm) else effect.chance

    def is_enemy(self, who: str) -> bool:
        return self.battle.standing(who) and self.battle.hostile(self.actor, who)


def _on_damage(odds: Odds, bonuses: Sequence[int], riders: Sequence[Odds]) -> Odds:
    raised: dict[int, float] = {}
    for amount, share in odds.damage.items():
        if amount > 0:
            total = amount + sum(extra_damage(amount, percent) for percent in bonuses)
            raised[total] = raised.get(total, 0.0) + share
    landed = Odds(1.0, raised)
    for rider in riders:
        landed = landed.then(rider)
    return Odds(odds.hit, {0: odds.damage.get(0, 0.0), **landed.damage})


def with_relics(battle: Battle, actor: str, forecast: Forecast) -> Forecast:
    """With what the relics of the actor, and of those it acts on, would do. Each is named in the notes."""
    additions = _Additions(battle, actor, forecast.effects)
    for effect in forecast.effects if not forecast.delay else ():
        match effect:
            case Harm(target) if additions.is_enemy(target):
                additions.hit(effect)
            case Shift(target) if additions.is_enemy(target):
                additions.shove(effect)
            case Heal(target) if target in battle.squares:
                additions.add(battle, firings(battle, actor, "heal", target), 1.0)
    for target, chance in list(additions.falls()) if not forecast.delay else ():
        additions.kill(target, chance)
    if not additions.chances:
        return forecast
    notes = (f"{relic.name} {chance:.0%}: {relic.text}" for relic, chance in additions.chances.items())
    names = tuple(relic.name for relic in additions.chances)
    return attrs.evolve(
        forecast, effects=merged(battle, additions.effects), notes=(*forecast.notes, *notes), relics=names
    )
