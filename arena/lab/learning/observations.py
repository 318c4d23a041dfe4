"""A side's view as one array of fixed length, with every number from 0 to 1."""

from itertools import accumulate
from math import fsum, prod

import numpy as np
from numpy.typing import NDArray

from arena.engine.actions.action import Purpose
from arena.engine.actions.slots import SlotKind
from arena.engine.features.registry import ACTION_IDS
from arena.engine.map.masks import Mask
from arena.engine.map.terrain import ACTIVE_TERRAINS, PLAIN_TERRAINS
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.battle import Battle
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.view import Creature, View
from arena.lab.learning.action_space import OFFERS, ActionSpace, CommandBuilder, Layout

Array = NDArray[np.float32]

_ACTOR, _ALLY, _ENEMY, _REMEMBERED, _HEALTH = range(len(PLAIN_TERRAINS) + 1, len(PLAIN_TERRAINS) + 6)
_PLAIN_PLANES = len(PLAIN_TERRAINS) + 7
"""The terrains, what is in sight, those five, and props."""
_PROP_PLANES = (PropKind.FIRE, PropKind.SMOKE, PropKind.MARK, PropKind.CRACKS, PropKind.LEVER, PropKind.PLATE)
_GROUND_PLANES = len(ACTIVE_TERRAINS) + len(_PROP_PLANES) + 1
"""The last is the ground that either side is to hold."""
_FACTS = ("present", "ally", "actor", "visible", "down", "x", "y", "health", "max hp", "gauges")
CREATURE = (*_FACTS, "hit", "defeat", "picked")
_HIGHEST_HP = 200
_PURPOSES = {purpose: 2 + index for index, purpose in enumerate(Purpose)}
_SLOTS = {kind: 4 + index for index, kind in enumerate(SlotKind)}


class Observer:
    """Encodes views for one action space. Only with `ground` has it planes and ids for what format 2 adds."""

    def __init__(self, space: ActionSpace, rules: Ruleset, ground: bool) -> None:
        self._space, self._ground = space, ground
        later = (*rules.later_action_ids, *ACTION_IDS) if ground else ()
        ids = dict.fromkeys(("move", "leave", "end", "pass", *rules.action_ids, *later))
        self._columns = {action: 2 + len(Purpose) + index for index, action in enumerate(ids)}
        self.shapes = {
            "map": (_PLAIN_PLANES + (_GROUND_PLANES if ground else 0), space.height, space.width),
            "creatures": (space.places, len(CREATURE)),
            "offers": (OFFERS, 2 + len(Purpose) + len(ids)),
            "turn": (4 + len(SlotKind),),
        }
        sizes = {name: prod(shape) for name, shape in self.shapes.items()}
        self._parts = {
            name: slice(end - sizes[name], end) for name, end in zip(sizes, accumulate(sizes.values()), strict=True)
        }
        self.size = sum(sizes.values())
        self._kept: tuple[View, Array] | None = None
        """What the steps of one command have in common."""

    def split(self, observation: Array) -> dict[str, Array]:
        """Its parts in their own shapes, sharing its memory."""
        return {name: observation[part].reshape(self.shapes[name]) for name, part in self._parts.items()}

    def observe(self, view: View, layout: Layout, builder: CommandBuilder | None) -> Array:
        """`builder` is the side's own, if it is the one choosing."""
        if self._kept is None or self._kept[0] is not view:
            self._kept = view, self._encode(view, layout, builder)
        observation = self._kept[1].copy()
        if builder is not None and builder.offer is not None and builder.slot is not None:
            parts = self.split(observation)
            parts["offers"][builder.offers.index(builder.offer), 1] = parts["turn"][_SLOTS[builder.slot.kind]] = 1
            self._add_odds(parts["creatures"], builder)
        return observation

    def _encode(self, view: View, layout: Layout, builder: CommandBuilder | None) -> Array:
        observation = np.zeros(self.size, np.float32)
        parts, known = self.split(observation), view.known
        self._draw_ground(parts["map"], view, layout)
        actor = builder.decision.actor if builder else None
        for one in layout.creatures:
            self._draw_creature(parts["map"], parts["creatures"], view, layout, one, one.id == actor)
        parts["creatures"].clip(0, 1, out=parts["creatures"])
        parts["turn"][0] = min(1, known.round / known.terms.round_limit)
        if builder is not None:
            parts["turn"][1:4] = 1, builder.decision.reaction, known.turn.acted
            self._list_offers(parts["offers"], builder)
        return observation

    def _draw_ground(self, planes: Array, view: View, layout: Layout) -> None:
        grid, props = view.known.grid, view.known.all(Prop).values()
        masks: list[Mask] = [grid.where[terrain] for terrain in PLAIN_TERRAINS]
        masks += view.known.fields[view.team][0], 0, 0, 0, 0, 0, grid.mask(at for one in props for at in one.squares)
        if self._ground:
            masks += [grid.where[terrain] for terrain in ACTIVE_TERRAINS]
            masks += [grid.mask(at for one in props if one.kind is kind for at in one.squares) for kind in _PROP_PLANES]
            masks.append(
                grid.mask(at for team in view.known.terms.teams for goal in team.objectives for at in goal.squares)
            )
        area = grid.width * grid.height
        packed = np.frombuffer(b"".join([mask.to_bytes((area + 7) // 8, "little") for mask in masks]), np.uint8)
        cells = np.unpackbits(packed.reshape(len(masks), -1), axis=1, count=area, bitorder="little")
        x, y = layout.corner
        part = cells.reshape(-1, grid.height, grid.width)[
            :, max(0, y) : y + planes.shape[1], max(0, x) : x + planes.shape[2]
        ]
        left, top = max(0, -x), max(0, -y)
        planes[:, top : top + part.shape[1], left : left + part.shape[2]] = part

    def _draw_creature(
        self, planes: Array, rows: Array, view: View, layout: Layout, one: Creature, acting: bool
    ) -> None:
        ally, health = view.known.on_side(one.id, view.team), max(0, min(1, one.hp / max(1, one.max_hp)))
        x, y = (one.square[0] - layout.corner[0], one.square[1] - layout.corner[1]) if one.square else (-1, -1)
        if one.square is not None and not one.down:
            body = planes[:, max(0, y) : max(0, y + one.size), max(0, x) : max(0, x + one.size)]
            body[_ALLY if ally else _ENEMY if one.visible else _REMEMBERED] = 1
            body[_HEALTH] = health
            if acting:
                body[_ACTOR] = 1
        if one.id in layout.places:
            across, down = (x + 1) / self._space.width, (y + 1) / self._space.height
            facts = 1, ally, acting, one.visible, one.down, across, down, health, one.max_hp / _HIGHEST_HP
            rows[layout.places[one.id], : len(_FACTS)] = *facts, _gauges_left(view.known, one.id) if one.visible else 0

    def _list_offers(self, rows: Array, builder: CommandBuilder) -> None:
        width, ones = rows.shape[1], []
        for number, offer in enumerate(builder.offers):
            ones.append(number * width + _PURPOSES[offer.purpose])
            if offer.action in self._columns:
                ones.append(number * width + self._columns[offer.action])
        rows.put([*ones, *(number * width for number in builder.open)], 1)

    @staticmethod
    def _add_odds(rows: Array, builder: CommandBuilder) -> None:
        """While a target is being picked, the odds against each."""
        offer, slot, hit, places = builder.offer, builder.slot, CREATURE.index("hit"), builder.layout.places
        for who in builder.gathered:
            rows[places[who], CREATURE.index("picked")] = 1
        if offer is None or slot is None or slot.kind is not SlotKind.CREATURE:
            return
        for who in slot.options:
            if who in places and offer.slot(*builder.picks, who) is None:
                for harm in offer.forecast(*builder.picks, who).harms:
                    if harm.target == who:
                        rows[places[who], hit : hit + 2] = min(1, harm.odds.hit), min(1, harm.defeat)


def _gauges_left(known: Battle, who: str) -> float:
    full = [one.value / one.maximum for one in known.rules.gauges(known, who) if one.lasting and one.maximum]
    return fsum(full) / max(1, len(full))
