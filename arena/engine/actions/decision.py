"""Who must choose, and among which offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import cast

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.asks import Ask, Reaction
from arena.engine.actions.forecast import Forecast, Overlay
from arena.engine.actions.slots import Command, Pick, Picks, Slot
from arena.engine.actions.some_picks import some_picks
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import IllegalCommand, nearest
from arena.engine.map.squares import Square
from arena.engine.state.battle import Battle
from arena.engine.state.events import Event
from arena.engine.state.news import News, news_of
from arena.engine.state.summaries import Danger
from arena.engine.state.view import View

_PASS, _END = Command("pass"), Command("end")


class Offer:
    """One action as it stands for one creature now. Nothing is worked out until it is asked for."""

    __slots__ = ("_actor", "_known", "source")

    def __init__(self, source: Action, known: Battle, actor: str) -> None:
        self.source, self._known, self._actor = source, known, actor

    def __reduce__(self) -> tuple[object, ...]:
        return _find_offer, (self._known, self._actor, self.action, self.variant)

    def __repr__(self) -> str:
        return f"Offer({self.action!r}, {self.variant!r})"

    @property
    def action(self) -> str:
        return self.source.id

    @property
    def variant(self) -> str:
        return self.source.variant

    @property
    def label(self) -> str:
        return self.source.label

    @property
    def group(self) -> str:
        return self.source.group

    @property
    def help(self) -> str:
        return self.source.help

    @property
    def cost(self) -> str:
        return self.source.cost

    @property
    def purpose(self) -> Purpose:
        return self.source.purpose

    @property
    def blocked(self) -> str | None:
        """Why it cannot be taken, or None if it can."""
        if reason := self.source.blocked(self._known, self._actor):
            return reason
        slot = self.slot()
        return None if slot is None or slot.fillable else slot.empty

    def slot(self, *picks: Pick) -> Slot | None:
        """The next thing to choose after these picks, or None once they are enough."""
        return self.source.slot(self._known, self._actor, picks)

    def forecast(self, *picks: Pick) -> Forecast:
        """Needs every slot filled with one of its options."""
        picks = self.command(*picks).picks
        _check_picks(self.source, self._known, self._actor, picks)
        return self.source.forecast(self._known, self._actor, picks)

    def overlays(self) -> Sequence[Overlay]:
        return self.source.overlays(self._known, self._actor)

    def command(self, *picks: Pick) -> Command:
        return Command(self.source.id, self.source.variant, picks)


def _find_offer(known: Battle, actor: str, action: str, variant: str) -> Offer:
    """A copy of an offer is looked up again, since a ruleset's actions need not be fit for copying."""
    actions = cast("Ask", known.pending[-1]).actions(known)
    return Offer(next(one for one in actions if (one.id, one.variant) == (action, variant)), known, actor)


class Decision:
    """A turn or a reaction, as the choosing side sees it."""

    __slots__ = ("_actions", "actor", "ask", "perceived", "reaction", "side_seed", "team", "view")

    def __init__(self, view: View, ask: Ask, side_seed: int, perceived: tuple[Event, ...] = ()) -> None:
        self.view, self.ask, self.perceived = view, ask, perceived
        self.side_seed = side_seed
        """Made from the fight's seed and the team, and of no use for guessing the dice."""
        self.actor, self.team = ask.who, view.team
        self.reaction = isinstance(ask, Reaction)
        self._actions: Sequence[Action] | None = None

    @property
    def prompt(self) -> str:
        """For a reaction, what set it off."""
        return self.ask.prompt(self.view.known.name)

    @property
    def events(self) -> tuple[News, ...]:
        """What the side has perceived since its last decision."""
        return tuple(news_of(event, self.view.known.name) for event in self.perceived)

    @property
    def actions(self) -> Sequence[Action]:
        if self._actions is None:
            self._actions = self.ask.actions(self.view.known)
        return self._actions

    @property
    def offers(self) -> tuple[Offer, ...]:
        """All of them, blocked ones too."""
        return tuple(Offer(action, self.view.known, self.actor) for action in self.actions)

    def offer(self, action: str, variant: str | None = None) -> Offer | None:
        """The offer with that id; without a variant, the first that can be taken, or else the first."""
        offers = [offer for offer in self.offers if offer.action == action and variant in (None, offer.variant)]
        return next((offer for offer in offers if len(offers) == 1 or not offer.blocked), offers[0] if offers else None)

    def commands(self) -> list[Command]:
        """Legal ones, with some for every offer that can be taken."""
        offers, known = [offer for offer in self.offers if not offer.blocked], self.view.known
        return [offer.command(*picks) for offer in offers for picks in some_picks(offer.source, known, self.actor)]

    @property
    def default(self) -> Command:
        """Doing nothing, which is always legal."""
        return _PASS if self.reaction else _END

    @property
    def reach(self) -> Mapping[Square, int]:
        """The cost of each square that the actor can move to."""
        if self.reaction:
            return {}
        reach = self.view.known.reach(self.actor)
        return {square: reach.costs[square] for square in reach}

    @property
    def seed(self) -> int:
        """For a player's own randomness: the same whenever this decision of this fight comes up."""
        return derive_seed(self.side_seed, self.view.known.choices[self.team])

    def random(self) -> Random:
        return Random(self.seed)

    def after_moving(self, square: Square) -> Decision:
        """The decision that would follow a move there, if nothing stopped it or came into sight."""
        known = self.view.known
        reach, square = known.reach(self.actor), (square[0], square[1])
        if self.reaction or square not in reach:
            raise IllegalCommand(f"{known.name(self.actor)} cannot move to {square}")
        moved = known.clone()
        moved.spend(reach.cost(reach.path(square)))
        moved.place(self.actor, square)
        return Decision(View(moved, self.team), self.ask, self.side_seed)

    def danger(self, square: Square) -> Danger:
        """What the actor would risk by ending its turn there, from the enemies and the ground that the side knows."""
        return self.view.known.danger(self.actor, (square[0], square[1]))

    def check(self, command: Command) -> Action:
        """The action that a command names, if the command is legal."""
        if not isinstance(command, Command):
            raise IllegalCommand(f"expected a Command, not {command!r:.60}")
        known, actor = self.view.known, self.actor
        for action in self.actions:
            if action.id == command.action and action.variant == command.variant:
                break
        else:
            offered = [f"{action.id} {action.variant}".strip() for action in self.actions]
            wanted = f"{command.action} {command.variant}".strip()
            raise IllegalCommand(f"{wanted!r:.60} is not offered{nearest(wanted, offered)}")
        if reason := action.blocked(known, actor):
            raise IllegalCommand(f"{action.label}: {reason}")
        _check_picks(action, known, actor, command.picks)
        return action


def _check_picks(action: Action, known: Battle, actor: str, picks: Picks) -> None:
    for index, pick in enumerate(picks):
        slot = action.slot(known, actor, picks[:index])
        if slot is None:
            raise IllegalCommand(f"{action.label}: {pick!r:.60} is one pick too many")
        if not slot.accepts(pick):
            raise _refusal(action, slot, f"{pick!r:.60} is not an option")
    if slot := action.slot(known, actor, picks):
        raise _refusal(action, slot, f"no {slot.kind} was picked")


def _refusal(action: Action, slot: Slot, fault: str) -> IllegalCommand:
    return IllegalCommand(f"{action.label}: {fault if slot.fillable else slot.empty}")
