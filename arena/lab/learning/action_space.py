"""The environment's numbered actions, and how a series of them makes a command."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.slots import Command, Pick, Slot, SlotKind
from arena.engine.errors import IllegalCommand
from arena.engine.map.squares import DIRECTIONS, Square, distance
from arena.engine.state.setup import Setup
from arena.engine.state.view import Creature, View

OFFERS = 96
OPTIONS = 32
_SPARE_PLACES = 16
"""For the summoned."""
_RADIUS, _ENEMY_PLACES, _ALLY_PLACES = 12, 20, 11
_PURPOSES = list(Purpose)


class Layout(NamedTuple):
    """What the numbers of squares and creatures stand for in one view."""

    corner: Square
    """The square that is numbered first. It may lie off the map."""
    creatures: Sequence[Creature]
    places: dict[str, int]


class ActionSpace:
    """Which numbers mean offers, squares, creatures, directions, other options, and "enough creatures"."""

    def __init__(self, width: int, height: int, places: int) -> None:
        self.width, self.height, self.places = width, height, places
        sizes = {
            "offer": OFFERS,
            "square": self.width * self.height,
            "creature": self.places,
            "direction": len(DIRECTIONS),
            "option": OPTIONS,
            "done": 1,
        }
        ends = dict(zip(sizes, accumulate(sizes.values()), strict=True))
        self.ranges = {name: range(end - sizes[name], end) for name, end in ends.items()}
        self.size = sum(sizes.values())

    def layout(self, view: View, actor: str | None) -> Layout:
        raise NotImplementedError

    def offers(self, decision: Decision) -> tuple[Sequence[Offer], list[int]]:
        """In the order of their numbers, and the numbers of those that can be taken."""
        raise NotImplementedError


class MapActionSpace(ActionSpace):
    """For one setup: every square and unit has a number of its own."""

    def __init__(self, setup: Setup) -> None:
        self._recruits = dict.fromkeys(recruit.id for recruit in (*setup.recruits, *setup.reserves))
        super().__init__(len(setup.rows[0]), len(setup.rows), len(self._recruits) + _SPARE_PLACES)

    def layout(self, view: View, actor: str | None) -> Layout:
        """The scenario's units keep their places; the summoned who are present share the rest."""
        creatures = view.creatures
        everyone = [*self._recruits, *(one.id for one in creatures if one.id not in self._recruits)]
        return Layout((0, 0), creatures, dict(zip(everyone, range(self.places), strict=False)))

    def offers(self, decision: Decision) -> tuple[Sequence[Offer], list[int]]:
        """Should there be too many, moving, leaving and ending are still among them."""
        offers = decision.offers
        offers = offers if len(offers) <= OFFERS else (*offers[: OFFERS - 3], *offers[-3:])
        return offers, [number for number, offer in enumerate(offers) if not offer.blocked]


class CentredActionSpace(ActionSpace):
    """For any fight: all is numbered from the actor, so that a number means much the same on every map."""

    def __init__(self) -> None:
        super().__init__(2 * _RADIUS + 1, 2 * _RADIUS + 1, 1 + _ENEMY_PLACES + _ALLY_PLACES)

    def layout(self, view: View, actor: str | None) -> Layout:
        """The actor, its enemies and then its friends, each with the nearest that stands in sight first."""
        known, creatures = view.known, view.creatures
        here = known.squares.get(actor or "") or (known.grid.width // 2, known.grid.height // 2)
        others = sorted(
            (one for one in creatures if one.id != actor),
            key=lambda one: (one.down, not one.visible, one.square is None, distance(here, one.square or here)),
        )
        friends = [one.id for one in others if known.on_side(one.id, view.team)]
        enemies = [one.id for one in others if one.id not in friends]
        places = dict(zip(enemies, range(1, 1 + _ENEMY_PLACES), strict=False))
        places |= zip(friends, range(1 + _ENEMY_PLACES, self.places), strict=False)
        return Layout((here[0] - _RADIUS, here[1] - _RADIUS), creatures, places | ({actor: 0} if actor else {}))

    def offers(self, decision: Decision) -> tuple[Sequence[Offer], list[int]]:
        """Doing nothing, moving (or nothing again, in a reaction), and then those that can be taken, by purpose."""
        offers = decision.offers
        nothing = next(offer for offer in offers if offer.action == decision.default.action)
        move = next((offer for offer in offers if offer.action == "move"), nothing)
        rest = [offer for offer in offers if offer not in (nothing, move) and not offer.blocked]
        listed = [nothing, move, *sorted(rest, key=lambda offer: _PURPOSES.index(offer.purpose))][:OFFERS]
        return listed, [0, *range(2 if move is nothing or move.blocked else 1, len(listed))]


class CommandBuilder:
    """A command being put together, one numbered step at a time."""

    def __init__(self, decision: Decision, space: ActionSpace) -> None:
        self.decision, self._space = decision, space
        self.layout = space.layout(decision.view, decision.actor)
        self.offers, self.open = space.offers(decision)
        self.offer: Offer | None = None
        self.slot: Slot | None = None
        self.picks: list[Pick] = []
        self.gathered: list[str] = []
        """The creatures picked so far, for a slot that takes several."""
        self.legal: dict[int, Offer | Pick | None] = {number: self.offers[number] for number in self.open}

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self._space.size, np.int8)
        mask.put(list(self.legal), 1)
        return mask

    def take(self, number: int) -> Command | None:
        """The command, once this step completes it."""
        if number not in self.legal:
            raise IllegalCommand(f"action {number} is masked")
        meant = self.legal[number]
        if isinstance(meant, Offer):
            self.offer = meant
        elif self.slot is not None and self.slot.kind is SlotKind.CREATURES:
            self.gathered += [meant] if isinstance(meant, str) else []
            if meant is None or len(self.gathered) == self.slot.most:
                self.picks.append(tuple(self.gathered))
                self.gathered = []
        elif meant is not None:
            self.picks.append(meant)
        assert self.offer is not None
        self.slot = self.offer.slot(*self.picks)
        if self.slot is None:
            return self.offer.command(*self.picks)
        self.legal = self._ways_to_fill(self.slot)
        # A slot is left with no number only if all its squares or creatures are beyond the last.
        return None if self.legal else self.decision.default

    def _ways_to_fill(self, slot: Slot) -> dict[int, Offer | Pick | None]:
        ranges, places = self._space.ranges, self.layout.places
        match slot.kind:
            case SlotKind.SQUARE | SlotKind.AREA:
                (left, top), width, height = self.layout.corner, self._space.width, self._space.height
                first = ranges["square"][0] - top * width - left
                return {
                    first + y * width + x: (x, y)
                    for x, y in slot.options
                    if 0 <= x - left < width and 0 <= y - top < height
                }
            case SlotKind.DIRECTION:
                return {ranges["direction"][DIRECTIONS.index(way)]: way for way in slot.options}
            case SlotKind.CREATURE | SlotKind.CREATURES:
                taken = () if slot.repeats else self.gathered
                free = [who for who in slot.options if who in places and who not in taken]
                enough = slot.kind is SlotKind.CREATURES and len(self.gathered) >= slot.least
                done = dict.fromkeys(ranges["done"] if enough else ())
                return {**{ranges["creature"][places[who]]: who for who in free}, **done}
            case SlotKind.ITEM | SlotKind.CHOICE:
                return dict(zip(ranges["option"], slot.options, strict=False))
