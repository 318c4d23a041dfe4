"""Setting relics off as a fight goes on, and the action that uses one."""

from collections.abc import Iterator, Sequence

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Forecast, Spend
from arena.engine.actions.slots import Picks, Slot, SlotKind, one_of
from arena.engine.features.chain import BLAST, COLLISION, Chain, play
from arena.engine.features.feature import GROUND, Feature, WrappedAction
from arena.engine.features.relics.circumstances import uses_left
from arena.engine.features.relics.effects import Firing
from arena.engine.features.relics.forecasts import extra_damage, firings, foresee_firings, with_relics
from arena.engine.map import areas
from arena.engine.state.battle import Battle
from arena.engine.state.components import Component, Fate
from arena.engine.state.events import Downed, Event, Fell, Healed, Hurt, Shoved
from arena.engine.state.relics import Moment, Relic, RelicEffect, Relics
from arena.engine.vocabulary import vocabulary_of


@attrs.frozen
class Acting(Component, tag="engine.Acting"):
    """The action under way, and what it has done to whom. Relics answer once it is over, once for each creature."""

    unknown = True
    who: str = ""
    armed: tuple[Firing, ...] = ()
    """All that it could set off, judged as it began, as its forecast was."""
    done: tuple[tuple[Moment, str, int], ...] = ()


@attrs.frozen
class Felled(Component, tag="engine.Felled"):
    """Who last hurt each creature, those that have fallen, and those of them whose one fall is still to be answered."""

    unknown = True
    hurt_by: dict[str, str] = attrs.field(factory=dict)
    fallen: tuple[str, ...] = ()
    due: tuple[str, ...] = ()


class _WithRelics(WrappedAction):
    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return with_relics(battle, actor, self.inner.forecast(battle, actor, picks))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        armed = [
            one
            for who in battle.squares
            if not battle.hostile(actor, who)
            for one in firings(battle, actor, "heal", who)
        ]
        for enemy in battle.enemies(actor):
            armed += firings(battle, actor, "hit", enemy) + firings(battle, actor, "shove", enemy)
            armed += firings(battle, enemy, "hurt", actor)
        if armed:
            battle.put(GROUND, Acting(actor, tuple(armed)))
        self.inner.perform(battle, actor, picks)


def _set_off(battle: Battle, due: Sequence[Firing]) -> None:
    def work(chain: Chain) -> None:
        for firing in due:
            if uses_left(battle, firing.bearer, firing.relic, firing.effect):
                firing.work(chain)

    if due:
        play(battle, due[0].bearer, work)


def _is_indirect(event: Hurt | Healed) -> bool:
    """Told by its cause, since a ruleset may put its own rule on damage."""
    return isinstance(event, Hurt) and event.cause in (BLAST.name, COLLISION.name)


class UseRelic(Action):
    id = "relic"
    group = "Relics"

    def __init__(self, relic: Relic, effect: RelicEffect) -> None:
        self.relic, self.effect = relic, effect
        self.variant, self.label, self.help = relic.name, relic.name, relic.text
        self.cost = "free" if effect.free else "action"
        helps = effect.aim == "ally" or effect.whom == "allies" or (not effect.aim and not effect.radius)
        self.purpose = Purpose.SUPPORT if helps else Purpose.ATTACK if effect.hazard else Purpose.CONTROL
        self.span = None if helps else (1, effect.range if effect.aim else effect.radius)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if not uses_left(battle, actor, self.relic, self.effect):
            return "used up for this fight"
        return None if self.effect.free else vocabulary_of(battle).action_blocked(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        aim, reach = self.effect.aim, self.effect.range
        if picks or not aim:
            return None
        if aim == "square":
            squares = areas.in_sight(battle.grid, battle.squares[actor], reach, battle.units[actor].size)
            return Slot(SlotKind.AREA, "Aim", squares)
        if aim == "enemy":
            return one_of(battle.enemies_within(actor, 1, reach))
        friends = (who for who in battle.squares if not battle.hostile(actor, who) and battle.in_line(actor, who))
        return one_of(who for who in friends if battle.distance(actor, who) <= reach)

    def _firing(self, actor: str, picks: Picks) -> Firing:
        if self.effect.aim == "square":
            return Firing(self.relic, self.effect, actor, square=picks[0])
        return Firing(self.relic, self.effect, actor, *picks)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        firing, uses = self._firing(actor, picks), self.effect.uses
        effects, relics = foresee_firings(battle, [firing])
        spent = [Spend(self.relic.name, 1, 0.5 / uses)] if uses else []
        area = tuple(battle.grid.squares(firing.area(battle))) if self.effect.radius or firing.square else ()
        return Forecast((*effects, *spent), area=area, relics=tuple(dict.fromkeys(one.name for one in relics[1:])))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        if not self.effect.free:
            vocabulary_of(battle).spend_action(battle, actor)
        _set_off(battle, [self._firing(actor, picks)])


class RelicPowers(Feature):
    def actions(self, battle: Battle, actor: str) -> Iterator[Action]:
        for relic in battle.get(actor, Relics).held:
            yield from (UseRelic(relic, effect) for effect in relic.effects if effect.on == "use")

    def wrap(self, battle: Battle, action: Action) -> Action:
        acts_on_others = action.purpose in (Purpose.ATTACK, Purpose.CONTROL, Purpose.SUPPORT) and action.id != "relic"
        return _WithRelics(action) if acts_on_others and battle.all(Relics) else action

    def on_event(self, battle: Battle, event: Event) -> None:
        if not isinstance(event, Hurt | Healed | Shoved | Fell | Downed) or not battle.all(Relics):
            return
        acting, felled = battle.find(GROUND, Acting), battle.get(GROUND, Felled)
        if acting and isinstance(event, Shoved):
            battle.put(GROUND, attrs.evolve(acting, done=(*acting.done, ("shove", event.who, event.squares))))
        elif acting and isinstance(event, Hurt | Healed) and event.source == acting.who and not _is_indirect(event):
            moment: Moment = "hit" if isinstance(event, Hurt) else "heal"
            battle.put(GROUND, attrs.evolve(acting, done=(*acting.done, (moment, event.who, event.amount))))
        if isinstance(event, Hurt | Fell) and (event.source or isinstance(event, Hurt)):
            felled = attrs.evolve(felled, hurt_by={**felled.hurt_by, event.who: event.source or ""})
        left = isinstance(event, Fell) and event.fate in (Fate.ESCAPED, Fate.FLED, Fate.VANISHED)
        if isinstance(event, Fell | Downed) and not left and event.who not in felled.fallen:
            felled = attrs.evolve(felled, fallen=(*felled.fallen, event.who), due=(*felled.due, event.who))
        battle.put(GROUND, felled)

    def settle(self, battle: Battle) -> None:
        acting, felled = battle.find(GROUND, Acting), battle.get(GROUND, Felled)
        if battle.pending and battle.pending[-1].walking:
            return
        if acting:
            battle.drop(GROUND, Acting)
            self._answer(battle, acting)
        if felled.due:
            battle.put(GROUND, attrs.evolve(felled, due=()))
        for who in felled.due:
            killer = felled.hurt_by.get(who, "")
            if battle.standing(killer) and battle.hostile(killer, who):
                _set_off(battle, firings(battle, killer, "kill", who))
            _set_off(battle, firings(battle, who, "fall"))

    def _answer(self, battle: Battle, acting: Acting) -> None:
        for moment, target in dict.fromkeys((moment, who) for moment, who, _ in acting.done):
            amount = sum(amount for *key, amount in acting.done if key == [moment, target])
            due = [one for one in acting.armed if (one.effect.on, one.target) == (moment, target)]
            _set_off(battle, due)
            for firing in due:
                if battle.standing(target):
                    extra = extra_damage(amount, firing.effect.bonus)
                    vocabulary_of(battle).damage(battle, target, extra, acting.who, firing.relic.name)
            if moment == "hit" and battle.standing(target):
                _set_off(battle, [one for one in acting.armed if (one.effect.on, one.bearer) == ("hurt", target)])

    def turn_began(self, battle: Battle, who: str, plays: bool) -> None:
        if battle.standing(who):
            _set_off(battle, firings(battle, who, "turn_start"))

    def turn_ended(self, battle: Battle, who: str) -> None:
        if battle.standing(who):
            _set_off(battle, firings(battle, who, "turn_end"))
