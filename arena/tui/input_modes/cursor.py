"""The free cursor, which the mouse moves too."""

from arena.engine.map.squares import Square, gap
from arena.engine.map.terrain import KEG
from arena.engine.state.components import PropKind
from arena.engine.state.occupancy import prop_squares
from arena.tui.input_modes import movement
from arena.tui.input_modes.draft import Draft, attacks_on, cycled
from arena.tui.input_modes.mode import Mode, Reply, commit
from arena.tui.input_modes.pickers import advance, moved_cursor
from arena.tui.input_modes.situation import Walk
from arena.tui.render.creatures import describe_square, figure_at
from arena.tui.render.lines import say
from arena.tui.render.scene import Scene


class CursorMode(Mode):
    """Looks at a square, and walks to it or strikes whoever is there."""

    name = "look"

    def __init__(self, back: Mode, square: Square, by_mouse: bool = False) -> None:
        """Under one that is moved `by_mouse`, the keys go on meaning what they did."""
        super().__init__(back.situation, back)
        self.square, self.by_mouse, self.under = square, by_mouse, back
        situation = self.situation
        self.figure = figure_at(situation.picture, square)
        if situation.decision.reaction:
            return
        if self.figure and self.figure.id in situation.enemies:
            self.proposal = next(iter(attacks_on(situation, self.figure.id)), None)
        friend = (
            self.figure and self.figure.id not in situation.enemies and self.figure.visible and self.figure.standing
        )
        if self.proposal is None and not friend:
            unit = situation.known.units[situation.actor]
            walkable = situation.known.grid.grounds[unit.ground_key].cost(square)
            walk = situation.walk(square) or (movement.towards(situation, square) if walkable else None)
            self.proposal = self._work_object(bool(walkable)) or walk

    def _work_object(self, walkable: bool) -> Draft | None:
        """Pulling the lever that is there, or attacking what stands in the way, such as a keg."""
        situation = self.situation
        levers = [("pull", key) for key, prop in situation.picture.props.items() if self.square in prop.squares]
        known = situation.known
        in_the_way = prop_squares(known, PropKind.FIXTURE) | (0 if walkable else known.grid.breakable)
        breakable = in_the_way & known.grid.mask([self.square])
        for action, pick in (*levers, *([("break", self.square)] if breakable else [])):
            for walk in (None, *self._walk_beside()):
                offer = (situation.after_moving(walk.to) if walk else situation.decision).offer(action)
                if offer and not offer.blocked and (slot := offer.slot()) and pick in slot.options:
                    return Draft(situation, offer, (pick,), walk)
        return None

    def _walk_beside(self) -> list[Walk]:
        """The shortest that leaves it its action, if there is one. Nobody is led up to a keg to strike it."""
        situation, costs = self.situation, self.situation.reach.costs
        grid, size = situation.known.grid, situation.known.units[situation.actor].size
        if grid.where[KEG] & grid.mask([self.square]):
            return []
        beside = (at for at in situation.reach if gap(at, size, self.square, 1) == 1)
        nearest = min((at for at in beside if costs[at] <= situation.free_points), key=costs.__getitem__, default=None)
        return [walk] if nearest and (walk := situation.walk(nearest)) else []

    @property
    def subject(self) -> str:
        return self.figure.id if self.figure else self.situation.actor

    @property
    def ends_on(self) -> Square | None:
        """Any square that it could stand on, within reach or not."""
        known, unit = self.situation.known, self.situation.known.units[self.situation.actor]
        free = not self.figure and known.grid.grounds[unit.size, unit.flying].cost(self.square)
        return self.square if free and not self.situation.decision.reaction else super().ends_on

    def scene(self, width: int) -> Scene:
        situation, proposal = self.situation, self.proposal
        there = describe_square(situation.picture, self.square, width, numbered=not self.by_mouse)
        if isinstance(proposal, Draft):
            scene = proposal.scene(width, bands=False)
            scene.panel = [*scene.panel, *there]
        else:
            walked = proposal.scene(width).panel if proposal else []
            panel = [*there, *walked] if self.figure or len(there) > 1 else [*walked, *there]
            scene = Scene(proposal.layers if proposal else [], panel=panel)
        scene.layers[:0] = [] if situation.decision.reaction else situation.reach_layers
        # The map must not slide away under the mouse.
        scene.cursor, scene.focus = self.square, [] if self.by_mouse else [self.square]
        if self.by_mouse:
            scene.prompt = say("Click to walk there or strike; any key puts the pointer away.")
            scene.hints = self.under.scene(width).hints
        else:
            scene.prompt = say("Look around, or choose where to go.")
            go = [] if situation.decision.reaction else [("confirm", "walk or strike")]
            scene.hints = [("arrows", "move"), *go, ("next", "next"), ("sheet", "sheet"), ("cancel", "back")]
        return scene

    def press(self, verb: str) -> Reply:
        grid = self.situation.known.grid
        if self.by_mouse:
            return self.under.press(verb) or self.under
        if square := moved_cursor(self.square, verb, (grid.width, grid.height)):
            return CursorMode(self.under, square)
        if verb in ("next", "previous"):
            figures = self.situation.picture.figures.values()
            creatures = (one.square for one in figures if one.square and not one.fate)
            levers = (one.squares[0] for one in self.situation.picture.props.values() if one.kind is PropKind.LEVER)
            squares = dict.fromkeys([*creatures, *grid.squares(grid.where[KEG]), *levers])
            return CursorMode(self.under, cycled(squares, self.square, 1 if verb == "next" else -1))
        if verb == "confirm":
            return self._go()
        return self.under if verb in ("cancel", "look") else None

    def _go(self) -> Reply:
        if isinstance(self.proposal, Draft):
            choices = self.situation.last_choices
            choices.target = next(iter(self.proposal.aimed_at), choices.target)
            return advance(self.under if self.by_mouse else self, self.proposal)
        if self.proposal is not None:
            return commit(self.under if self.by_mouse else self, self.proposal)
        if self.situation.decision.reaction:
            return self.under
        if self.figure and self.figure.id in self.situation.enemies:
            return f"No attack: {movement.why_no_attack(self.situation)}."
        return movement.why_unreachable(self.situation, self.square)

    def point(self, square: Square) -> Reply:
        moved = square != self.square and square in self.situation.known.grid
        return CursorMode(self.under, square, by_mouse=True) if moved else None

    def point_away(self) -> Reply:
        return self.under if self.by_mouse else None

    def click(self, square: Square) -> Reply:
        return self._go() if square == self.square else self.point(square)
