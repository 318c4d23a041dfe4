"""A side's view as one array of fixed length, with every number from 0 to 1."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from arena.engine.actions.action import Purpose
from arena.engine.actions.slots import SlotKind
from arena.engine.map.terrain import BY_GLYPH, TERRAINS
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.components import Prop
from arena.engine.state.view import View
from arena.lab.learning.action_space import OFFERS, Draft, Numbering

Array = NDArray[np.float32]

PLANES = ("in sight", "actor", "ally", "enemy", "remembered", "health", "prop")
"""After one for each terrain."""
CREATURE = (
    "present",
    "ally",
    "actor",
    "visible",
    "down",
    "x",
    "y",
    "health",
    "max hp",
    "gauges",
    "hit",
    "defeat",
    "picked",
)
_HIGHEST_HP = 200


class Observer:
    def __init__(self, numbering: Numbering, rules: Ruleset) -> None:
        self._numbering = numbering
        self._actions = list(dict.fromkeys(("move", "leave", "end", "pass", *rules.action_ids)))
        self.shapes = {
            "map": (len(TERRAINS) + len(PLANES), numbering.height, numbering.width),
            "creatures": (numbering.places, len(CREATURE)),
            "offers": (OFFERS, 2 + len(Purpose) + len(self._actions)),
            "turn": (4 + len(SlotKind),),
        }
        self.size = sum(map(prod, self.shapes.values()))

    def split(self, observation: Array) -> dict[str, Array]:
        """Its parts in their own shapes, sharing its memory."""
        ends = np.cumsum([prod(shape) for shape in self.shapes.values()])
        parts = zip(self.shapes.items(), np.split(observation, ends[:-1]), strict=True)
        return {name: part.reshape(shape) for (name, shape), part in parts}

    def observe(self, view: View, draft: Draft | None) -> Array:
        """`draft` is the side's own, if it is the one choosing."""
        observation = np.zeros(self.size, np.float32)
        parts, known = self.split(observation), view.known
        self._draw_ground(parts["map"], view)
        self._draw_creatures(parts["map"][len(TERRAINS) :], parts["creatures"], view, draft)
        parts["turn"][0] = known.round / known.terms.round_limit
        if draft is not None:
            parts["turn"][1:4] = 1, draft.decision.reaction, known.turn.acted
            parts["turn"][4:] = [draft.slot is not None and draft.slot.kind is kind for kind in SlotKind]
            self._list_offers(parts["offers"], draft)
            self._add_odds(parts["creatures"], draft)
        return observation.clip(0, 1)

    @staticmethod
    def _draw_ground(planes: Array, view: View) -> None:
        known, marks = view.known, planes[len(TERRAINS) :]
        glyphs = np.array([[BY_GLYPH[glyph].glyph for glyph in row] for row in view.map])
        for plane, terrain in zip(planes, TERRAINS, strict=False):
            plane[:] = glyphs == terrain.glyph
        for x, y in known.grid.squares(known.fields[view.team][0]):
            marks[PLANES.index("in sight"), y, x] = 1
        for x, y in (square for prop in known.all(Prop).values() for square in prop.squares):
            marks[PLANES.index("prop"), y, x] = 1

    def _draw_creatures(self, marks: Array, rows: Array, view: View, draft: Draft | None) -> None:
        creatures, known = view.creatures, view.known
        cast = self._numbering.cast([one.id for one in creatures])
        for one in creatures:
            ally, acting = one.team == view.team, draft is not None and one.id == draft.decision.actor
            health, (x, y) = one.hp / max(1, one.max_hp), one.square or (-1, -1)
            if one.square is not None and not one.down:
                body = marks[:, y : y + one.size, x : x + one.size]
                body[PLANES.index("ally" if ally else "enemy" if one.visible else "remembered")] = 1
                body[PLANES.index("actor")] += acting
                body[PLANES.index("health")] = health
            if one.id in cast:
                gauges = known.rules.gauges(known, one.id) if one.visible else ()
                full = [gauge.value / gauge.maximum for gauge in gauges if gauge.lasting and gauge.maximum]
                across, down = (x + 1) / self._numbering.width, (y + 1) / self._numbering.height
                facts = 1, ally, acting, one.visible, one.down, across, down, health, one.max_hp / _HIGHEST_HP
                rows[cast[one.id], : CREATURE.index("hit")] = *facts, sum(full) / max(1, len(full))

    def _list_offers(self, rows: Array, draft: Draft) -> None:
        for row, offer in zip(rows, draft.offers, strict=False):
            row[:2] = not offer.blocked, offer is draft.offer
            row[2 + list(Purpose).index(offer.purpose)] = 1
            row[2 + len(Purpose) :] = [offer.action == action for action in self._actions]

    @staticmethod
    def _add_odds(rows: Array, draft: Draft) -> None:
        """While a target is being picked, the odds against each."""
        offer, slot, hit = draft.offer, draft.slot, CREATURE.index("hit")
        for who in draft.gathered:
            rows[draft.cast[who], CREATURE.index("picked")] = 1
        if offer is None or slot is None or slot.kind is not SlotKind.CREATURE:
            return
        for who in slot.options:
            if who in draft.cast and offer.slot(*draft.picks, who) is None:
                for harm in offer.forecast(*draft.picks, who).harms:
                    if harm.target == who:
                        rows[draft.cast[who], hit : hit + 2] = harm.odds.hit, harm.defeat
