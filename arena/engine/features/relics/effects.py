"""What a relic's effect does, as part of a chain, so that one code both plays and forecasts it."""

from collections.abc import Sequence

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.asks import Reaction
from arena.engine.actions.forecast import Forecast, Shift
from arena.engine.actions.movement import Walk
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.features.chain import Chain
from arena.engine.features.relics.circumstances import ready
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, distance, heading
from arena.engine.map.terrain import BY_GLYPH, FLOOR
from arena.engine.state.battle import Battle
from arena.engine.state.events import Names, RelicWorked
from arena.engine.state.hazard import Hazard
from arena.engine.state.reach import Reach
from arena.engine.state.relics import Relic, RelicEffect, Relics
from arena.engine.state.summaries import free_movement


@attrs.frozen
class Firing:
    """One effect, set off for a bearer."""

    relic: Relic
    effect: RelicEffect
    bearer: str
    target: str = ""
    square: Square | None = None
    """Where it is aimed, if not at a creature."""

    def area(self, battle: Battle) -> Mask:
        who = self.target if self.target and self.effect.at == "target" else self.bearer
        corner, size = (self.square, 1) if self.square else (battle.last_body(who)[0], battle.units[who].size)
        grid = battle.grid.with_smoke(0)
        return grid.near[corner, size, self.effect.radius] & grid.looks[corner, size][0]

    def _touches(self, battle: Battle, who: str) -> bool:
        if not self.effect.radius and not self.square:
            return who == (self.target if self.target and self.effect.at == "target" else self.bearer)
        hostile = battle.hostile(self.bearer, who)
        sides = {"all": True, "enemies": hostile, "allies": not hostile, "others": hostile and who != self.target}
        return sides[self.effect.whom]

    def work(self, chain: Chain) -> None:
        """Whoever it pushes sets off the bearer's `shove` effects too."""
        battle, effect = chain.battle, self.effect
        self.note_use(chain)
        area = self.area(battle)
        touched = [who for who in chain.on(area) if self._touches(battle, who)]
        for who in touched:
            if effect.hazard and battle.standing(who):
                chain.hazards.append(
                    (who, Hazard(self.relic.name, effect.hazard, effect.kind, avoidable=False, rule=""))
                )
            if effect.heal:
                chain.heals.append((who, effect.heal))
            if effect.status:
                chain.statuses.append((who, effect.status, effect.rounds))
        for who in touched if effect.push else ():
            self._push(chain, who)
        if effect.terrain:
            bare = battle.grid.squares(area & battle.grid.where[FLOOR])
            chain.reshape(dict.fromkeys(bare, BY_GLYPH[effect.terrain]))
        if effect.fire:
            chain.ignite(area, bare_too=True)
        if effect.smoke:
            chain.smoke(area & ~battle.grid.solid)
        if effect.step and chain.real and battle.turn.actor == self.bearer:
            battle.push(ExtraStep(self.bearer, effect.step, self.relic.name))

    def note_use(self, chain: Chain) -> None:
        battle = chain.battle
        if chain.real and self.relic not in chain.relics:
            battle.emit(RelicWorked(self.bearer, self.relic.name))
        chain.relics.append(self.relic)
        if self.effect.uses:
            carried = battle.get(self.bearer, Relics)
            battle.put(self.bearer, attrs.evolve(carried, used=(*carried.used, self.relic.name)))

    def _push(self, chain: Chain, who: str) -> None:
        battle, squares = chain.battle, self.effect.push
        if not battle.standing(who) or who == self.bearer or battle.units[who].size > battle.units[self.bearer].size:
            return
        shoves = list(ready(battle, self.bearer, "shove", who)) if self.effect.on != "shove" else []
        origins = (self.square,) if self.square else battle.last_body(self.bearer)
        near, far = min(((a, b) for a in origins for b in battle.body(who)), key=lambda pair: distance(*pair))
        if squares < 0:
            chain.throw(who, heading(far, near), min(-squares, distance(near, far) - 1))
        else:
            chain.throw(who, heading(near, far), squares)
        for relic, effect in shoves if who in battle.squares and battle.hostile(self.bearer, who) else ():
            Firing(relic, effect, self.bearer, who).work(chain)


@attrs.frozen
class ExtraStep(Reaction, tag="engine.ExtraStep"):
    """A relic lets a creature walk, whatever is left of its turn."""

    squares: int
    relic: str

    def open(self, battle: Battle) -> bool:
        return battle.standing(self.who) and not battle.has_status(self.who, "held")

    def prompt(self, name: Names) -> str:
        return f"{self.relic} lets {name(self.who)} move."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (_Step(self.squares),)


class _Step(Action):
    id = "relic_step"
    label = "Take the step"
    group = "Reactions"
    cost = "free"
    purpose = Purpose.TRAVEL

    def __init__(self, squares: int) -> None:
        self._movement, self.help = free_movement(squares), f"Walk up to {squares} squares."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else Slot(SlotKind.SQUARE, "Move to", Reach(battle, actor, self._movement), "no room")

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        reach = Reach(battle, actor, self._movement)
        path = reach.path(picks[0])
        return Forecast((Shift(actor, picks[0]),), path=path, risks=reach.risks(path))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.push(Walk(actor, Reach(battle.known(), actor, self._movement).path(picks[0]), paid=False))
