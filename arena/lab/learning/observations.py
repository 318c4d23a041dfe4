"""A side's view as one array of fixed length, with every number from 0 to 1."""

from math import fsum, prod

import numpy as np
from numpy.typing import NDArray

from arena.engine.actions.action import Purpose
from arena.engine.actions.slots import SlotKind
from arena.engine.map.terrain import BY_GLYPH, PLAIN_TERRAINS
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.components import Prop
from arena.engine.state.view import View
from arena.lab.learning.action_space import OFFERS, ActionSpace, CommandBuilder

Array = NDArray[np.float32]

PLANES = ("in sight", "actor", "ally", "enemy", "remembered", "health", "prop")
"""After one for each terrain."""
_FACTS = ("present", "ally", "actor", "visible", "down", "x", "y", "health", "max hp", "gauges")
CREATURE = (*_FACTS, "hit", "defeat", "picked")
_HIGHEST_HP = 200


class Observer:
    """Encodes views for one setup."""

    def __init__(self, space: ActionSpace, rules: Ruleset) -> None:
        self._space = space
        self._actions = list(dict.fromkeys(("move", "leave", "end", "pass", *rules.action_ids)))
        self.shapes = {
            "map": (len(PLAIN_TERRAINS) + len(PLANES), space.height, space.width),
            "creatures": (space.places, len(CREATURE)),
            "offers": (OFFERS, 2 + len(Purpose) + len(self._actions)),
            "turn": (4 + len(SlotKind),),
        }
        self.size = sum(map(prod, self.shapes.values()))

    def split(self, observation: Array) -> dict[str, Array]:
        """Its parts in their own shapes, sharing its memory."""
        ends = np.cumsum([prod(shape) for shape in self.shapes.values()])
        parts = zip(self.shapes.items(), np.split(observation, ends[:-1]), strict=True)
        return {name: part.reshape(shape) for (name, shape), part in parts}

    def observe(self, view: View, builder: CommandBuilder | None) -> Array:
        """`builder` is the side's own, if it is the one choosing."""
        observation = np.zeros(self.size, np.float32)
        parts, known = self.split(observation), view.known
        self._draw_ground(parts["map"], view)
        self._draw_creatures(parts["map"][len(PLAIN_TERRAINS) :], parts["creatures"], view, builder)
        parts["turn"][0] = known.round / known.terms.round_limit
        if builder is not None:
            parts["turn"][1:4] = 1, builder.decision.reaction, known.turn.acted
            parts["turn"][4:] = [builder.slot is not None and builder.slot.kind is kind for kind in SlotKind]
            self._list_offers(parts["offers"], builder)
            self._add_odds(parts["creatures"], builder)
        return observation.clip(0, 1)

    @staticmethod
    def _draw_ground(planes: Array, view: View) -> None:
        known, marks = view.known, planes[len(PLAIN_TERRAINS) :]
        glyphs = np.array([[BY_GLYPH[glyph].glyph for glyph in row] for row in view.map])
        for plane, terrain in zip(planes, PLAIN_TERRAINS, strict=False):
            plane[:] = glyphs == terrain.glyph
        for x, y in known.grid.squares(known.fields[view.team][0]):
            marks[PLANES.index("in sight"), y, x] = 1
        for x, y in (square for prop in known.all(Prop).values() for square in prop.squares):
            marks[PLANES.index("prop"), y, x] = 1

    def _draw_creatures(self, marks: Array, rows: Array, view: View, builder: CommandBuilder | None) -> None:
        creatures, known = view.creatures, view.known
        places = self._space.places_of([one.id for one in creatures])
        for one in creatures:
            ally, acting = one.team == view.team, builder is not None and one.id == builder.decision.actor
            health, (x, y) = one.hp / max(1, one.max_hp), one.square or (-1, -1)
            if one.square is not None and not one.down:
                body = marks[:, y : y + one.size, x : x + one.size]
                body[PLANES.index("ally" if ally else "enemy" if one.visible else "remembered")] = 1
                body[PLANES.index("actor")] += acting
                body[PLANES.index("health")] = health
            if one.id in places:
                gauges = known.rules.gauges(known, one.id) if one.visible else ()
                full = [gauge.value / gauge.maximum for gauge in gauges if gauge.lasting and gauge.maximum]
                across, down = (x + 1) / self._space.width, (y + 1) / self._space.height
                facts = 1, ally, acting, one.visible, one.down, across, down, health, one.max_hp / _HIGHEST_HP
                rows[places[one.id], : len(_FACTS)] = *facts, fsum(full) / max(1, len(full))

    def _list_offers(self, rows: Array, builder: CommandBuilder) -> None:
        for row, offer in zip(rows, builder.offers, strict=False):
            row[:2] = not offer.blocked, offer is builder.offer
            row[2 + list(Purpose).index(offer.purpose)] = 1
            row[2 + len(Purpose) :] = [offer.action == action for action in self._actions]

    @staticmethod
    def _add_odds(rows: Array, builder: CommandBuilder) -> None:
        """While a target is being picked, the odds against each."""
        offer, slot, hit = builder.offer, builder.slot, CREATURE.index("hit")
        for who in builder.gathered:
            rows[builder.places[who], CREATURE.index("picked")] = 1
        if offer is None or slot is None or slot.kind is not SlotKind.CREATURE:
            return
        for who in slot.options:
            if who in builder.places and offer.slot(*builder.picks, who) is None:
                for harm in offer.forecast(*builder.picks, who).harms:
                    if harm.target == who:
                        rows[builder.places[who], hit : hit + 2] = harm.odds.hit, harm.defeat
