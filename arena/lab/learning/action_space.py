"""The environment's numbered actions, and how a series of them makes a command."""

from itertools import accumulate

from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.slots import Command, Pick, Slot, SlotKind
from arena.engine.errors import IllegalCommand
from arena.engine.map.squares import DIRECTIONS
from arena.engine.state.setup import Setup

OFFERS = 96
OPTIONS = 32
_SPARE_PLACES = 16
"""For the summoned."""


class ActionSpace:
    """Which numbers mean offers, squares, creatures, directions, other options, and "enough creatures"."""

    def __init__(self, setup: Setup) -> None:
        self.width, self.height = len(setup.rows[0]), len(setup.rows)
        self._recruits = [recruit.id for recruit in setup.recruits]
        self.places = len(self._recruits) + _SPARE_PLACES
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

    def places_of(self, present: list[str]) -> dict[str, int]:
        """The scenario's units keep their places; the summoned who are present share the rest."""
        summoned = [who for who in present if who not in self._recruits]
        return {who: place for place, who in enumerate([*self._recruits, *summoned][: self.places])}


class CommandBuilder:
    """A command being put together, one numbered step at a time."""

    def __init__(self, decision: Decision, space: ActionSpace) -> None:
        self.decision, self._space = decision, space
        self.places = space.places_of([one.id for one in decision.view.creatures])
        offers = decision.offers
        self.offers = offers if len(offers) <= OFFERS else (*offers[: OFFERS - 3], *offers[-3:])
        """Should there be too many, moving, leaving and ending are still among them."""
        self.offer: Offer | None = None
        self.slot: Slot | None = None
        self.picks: list[Pick] = []
        self.gathered: list[str] = []
        """The creatures picked so far, for a slot that takes several."""
        self.legal: dict[int, Offer | Pick | None] = {
            number: offer for number, offer in enumerate(self.offers) if not offer.blocked
        }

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
        # Only a crowd of summoned creatures beyond the last place can leave a slot with no number.
        return None if self.legal else self.decision.default

    def _ways_to_fill(self, slot: Slot) -> dict[int, Offer | Pick | None]:
        ranges = self._space.ranges
        match slot.kind:
            case SlotKind.SQUARE | SlotKind.AREA:
                return {ranges["square"][y * self._space.width + x]: (x, y) for x, y in slot.options}
            case SlotKind.DIRECTION:
                return {ranges["direction"][DIRECTIONS.index(way)]: way for way in slot.options}
            case SlotKind.CREATURE | SlotKind.CREATURES:
                taken = () if slot.repeats else self.gathered
                free = [who for who in slot.options if who in self.places and who not in taken]
                enough = slot.kind is SlotKind.CREATURES and len(self.gathered) >= slot.least
                done = dict.fromkeys(ranges["done"] if enough else ())
                return {**{ranges["creature"][self.places[who]]: who for who in free}, **done}
            case SlotKind.ITEM | SlotKind.CHOICE:
                return dict(zip(ranges["option"], slot.options, strict=False))
