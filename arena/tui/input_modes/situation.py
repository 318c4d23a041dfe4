"""A player's decision, with all that its modes ask of it worked out once."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from functools import cached_property

import attrs

from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.forecast import Edge, Forecast
from arena.engine.actions.slots import Command, SlotKind
from arena.engine.map.squares import Square, gap
from arena.engine.state.components import PropKind
from arena.engine.state.picture import Picture
from arena.engine.state.reach import Reach
from arena.tui.input_modes.dangers import Dangers
from arena.tui.render.danger import danger_layers
from arena.tui.render.lines import say, wrap
from arena.tui.render.odds import forecast_lines
from arena.tui.render.scene import CHARGE, FAR, NEAR, PATH, RISK, Layer, Scene

OfferKey = tuple[str, str]
_DANGER_RADIUS = 20
"""How far "everywhere" goes on a large map."""


@attrs.define
class LastChoices:
    """What is carried from one decision to the next."""

    target: str | None = None
    attacks: dict[str, OfferKey] = attrs.field(factory=dict)
    """The attack that each creature was last told to strike with."""
    told_of_substitute: set[str] = attrs.field(factory=set, eq=False)
    """The creatures whose chosen attack cannot be used just now, as the player knows."""

    def to_note(self) -> str:
        return json.dumps([self.target, self.attacks])

    @classmethod
    def from_note(cls, note: object) -> LastChoices:
        """A save without one, or with a damaged one, starts afresh."""
        try:
            target, attacks = json.loads(str(note))
            return cls(
                target and str(target), {who: (str(one), str(variant)) for who, (one, variant) in attacks.items()}
            )
        except (ValueError, TypeError, AttributeError):
            return cls()


def key_of(offer: Offer) -> OfferKey:
    return offer.action, offer.variant


@attrs.frozen
class Walk:
    """A move as it is previewed."""

    situation: Situation
    command: Command
    forecast: Forecast
    cost: int
    risky: tuple[Square, ...]
    gives_up_action: bool
    """It leaves the creature unable to act."""

    @property
    def to(self) -> Square:
        return self.forecast.path[-1]

    @property
    def warning(self) -> str:
        """Why the player should be asked first, if so."""
        forgone = ["gives up the action"] if self.gives_up_action else []
        return "; ".join(dict.fromkeys([*(risk.label for risk in self.forecast.risks), *forgone]))

    @property
    def commands(self) -> tuple[Command, ...]:
        return (self.command,)

    @property
    def layers(self) -> list[Layer]:
        return [(self.forecast.path, PATH), (self.risky, RISK)]

    def scene(self, width: int) -> Scene:
        situation = self.situation
        head = say(f"move {self.cost} of {situation.reach.movement.points}")
        forgone = wrap(say("! gives up the action", "warn"), width) if self.gives_up_action else []
        panel = [head, *forgone, *forecast_lines(situation.picture, situation.actor, self.forecast, width)]
        return Scene(self.layers, self.to, focus=[self.to], panel=panel)


class Situation:
    """A decision, with its reach, enemies and previews cached."""

    def __init__(
        self, decision: Decision, picture: Picture, last_choices: LastChoices, earlier: Dangers | None = None
    ) -> None:
        self.dangers = Dangers(decision, earlier)
        self.decision, self.picture, self.last_choices = decision, picture, last_choices
        self.known, self.actor = decision.view.known, decision.actor
        self.square = self.known.squares[self.actor]
        self._danger_layers: tuple[object, list[Layer]] = None, []
        self._moved: dict[Square, Decision] = {}
        self.attack_squares: dict[tuple[object, str], Square] = {}
        """By span and target, a square that has served to attack from."""

    @cached_property
    def offers(self) -> Sequence[Offer]:
        return self.decision.offers

    @cached_property
    def enemies(self) -> list[str]:
        """Those standing in sight, the nearest first."""
        return sorted(self.known.enemies(self.actor), key=self.how_far)

    def same_but_for_steps(self, decision: Decision, picture: Picture) -> bool:
        """Whether a later decision is of this same turn, with nothing new in sight and nobody else changed."""

        def others(one: Picture) -> list[object]:
            return [
                (each.id, each.square, each.hp, each.tags) for each in one.figures.values() if each.id != self.actor
            ]

        then, now = ((one.round, one.active, one.rows, one.props, others(one)) for one in (self.picture, picture))
        return then == now and not decision.reaction and not self.decision.reaction

    def how_far(self, who: str) -> int:
        return self.known.distance(self.actor, who) if who in self.known.squares else 0

    @cached_property
    def reach(self) -> Reach:
        return self.known.reach(self.actor)

    @cached_property
    def move(self) -> Offer | None:
        offer = self.decision.offer("move")
        return None if offer is None or offer.blocked else offer

    @cached_property
    def unfinished(self) -> Offer | None:
        """What it has begun in an earlier turn, and can go on with now."""
        begun = (offer for offer in self.offers if offer.source.resumes(self.known, self.actor))
        return next((offer for offer in begun if not offer.blocked), None)

    @cached_property
    def reach_layers(self) -> list[Layer]:
        if self.move is None:
            return []
        squares, costs = list(self.reach), self.reach.costs
        near = [square for square in squares if costs[square] <= self.easy_points]
        return [(squares, FAR), (near, NEAR), (self.charge_ends, CHARGE)]

    @cached_property
    def charge_ends(self) -> list[Square]:
        """Where each charge that it could make would end."""
        charges = [offer for offer in self.offers if offer.action == "charge" and not offer.blocked]
        slots = [(offer, slot) for offer in charges if (slot := offer.slot()) and slot.kind is SlotKind.CREATURE]
        forecasts = (offer.forecast(who) for offer, slot in slots for who in slot.options if not offer.slot(who))
        return [forecast.path[-1] for forecast in forecasts if forecast.path]

    @cached_property
    def beside_fixtures(self) -> list[Square]:
        """For each fixture, such as a war machine, the nearest square beside it that leaves the creature its action."""
        fixtures = [prop for prop in self.picture.props.values() if prop.kind is PropKind.FIXTURE]
        if not fixtures or self.move is None or self.known.turn.acted:
            return []
        costs, size = self.reach.costs, self.known.units[self.actor].size
        squares = sorted((at for at in self.reach if costs[at] <= self.free_points), key=costs.__getitem__)
        beside = (
            (at for at in squares if any(gap(at, size, part, 1) <= 1 for part in one.squares)) for one in fixtures
        )
        return [square for each in beside if (square := next(each, None))]

    def danger_squares(self, everywhere: bool) -> list[Square]:
        """Those to show the danger of, the nearest first."""
        squares = sorted(self.reach, key=self.reach.costs.__getitem__) if self.move else []
        if everywhere:
            unit, grid = self.known.units[self.actor], self.known.grid
            room = grid.grounds[unit.size, unit.flying].open & grid.near[self.square, 1, _DANGER_RADIUS]
            squares += [at for at in grid.squares(room & ~self.known.bodies()) if at not in self.reach]
        return squares

    def danger_layers(self, squares: Collection[Square]) -> list[Layer]:
        """Fainter beyond where it can go and still act."""
        found, costs, easy = self.dangers.found, self.reach.costs, self.easy_points
        if self._danger_layers[0] != (asked := (len(squares), self.dangers.changes)):
            far = {square for square in squares if costs.get(square, easy + 1) > easy}
            self._danger_layers = asked, danger_layers({at: found[at] for at in squares if at in found}, far)
        return self._danger_layers[1]

    @cached_property
    def free_points(self) -> int:
        """The movement that costs it nothing else."""
        movement = self.reach.movement
        if movement.keeping_action >= movement.points or movement.keeping_action < 0 or self.known.turn.acted:
            return movement.points
        costs = self.reach.costs
        beyond = next((square for square in self.reach if costs[square] > movement.keeping_action), None)
        loses = beyond is not None and _usable_actions(self.after_moving(beyond)) < _usable_actions(self.decision)
        return movement.keeping_action if loses else movement.points

    @cached_property
    def attack_penalty(self) -> tuple[int, str] | None:
        """The least cost at which moving worsens its attack, and what that is called: "running"."""
        known, costs = self.known, self.reach.costs
        samples = {costs[square]: square for square in self.reach if costs[square] <= self.free_points}
        for cost in sorted(samples):
            forecast = known.rules.move_forecast(known, self.actor, samples[cost], cost) or Forecast()
            if worse := [one for one in forecast.effects if isinstance(one, Edge) and one.attack < 0]:
                return cost, worse[0].label or "attacking worse"
        return None

    @property
    def easy_points(self) -> int:
        return self.attack_penalty[0] - 1 if self.attack_penalty else self.free_points

    def after_moving(self, square: Square) -> Decision:
        if square not in self._moved:
            self._moved[square] = self.decision.after_moving(square)
        return self._moved[square]

    def walk(self, to: Square) -> Walk | None:
        if self.move is None or to not in self.reach:
            return None
        forecast, reach = self.move.forecast(to), self.reach
        path, cost = forecast.path, reach.cost(forecast.path)
        counts = [len(reach.risks(path[:steps])) for steps in range(len(path) + 1)] if forecast.risks else []
        risky = tuple(square for square, fewer, more in zip(path, counts, counts[1:], strict=False) if more > fewer)
        return Walk(self, self.move.command(to), forecast, cost, risky, cost > self.free_points)


def _usable_actions(decision: Decision) -> int:
    """How many of the ruleset's own actions it could take, given a target, besides other ways of moving."""
    known, own = decision.view.known, decision.view.known.rules.actions(decision.view.known, decision.actor)
    return sum(not action.blocked(known, decision.actor) for action in own if action.purpose is not Purpose.TRAVEL)
