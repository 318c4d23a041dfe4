"""What every mode has in common, and the one that asks before something is risked."""

from __future__ import annotations

from arena.engine.map.squares import Square
from arena.play.session import Orders
from arena.tui.input_modes.caution import ground_warning
from arena.tui.input_modes.draft import Draft
from arena.tui.input_modes.situation import Situation, Walk
from arena.tui.render.danger import danger_lines
from arena.tui.render.lines import Line, Span
from arena.tui.render.scene import Scene


class Concede:
    """The reply with which a player gives the fight up."""


class Mode:
    """`press`, `point` and `click` give the mode to go on in, orders, a refusal to show, or None for no change."""

    name = ""
    proposal: Draft | Walk | None = None
    """What Enter would do."""

    def __init__(self, situation: Situation, back: Mode | None = None) -> None:
        self.situation, self.back = situation, back

    def scene(self, width: int) -> Scene:
        raise NotImplementedError

    def press(self, verb: str) -> Reply:
        return self.back if verb == "cancel" else None

    def point(self, square: Square) -> Reply:
        """The mouse is over a square."""
        return None

    def point_away(self) -> Reply:
        """The mouse has left the map."""
        return None

    def click(self, square: Square) -> Reply:
        return None

    @property
    def root(self) -> Mode:
        """The mode that cancelling would end in."""
        return self.back.root if self.back else self

    @property
    def draft(self) -> Draft | None:
        """The action whose odds are showing."""
        return self.proposal if isinstance(self.proposal, Draft) else None

    @property
    def subject(self) -> str:
        """The creature whose sheet would be wanted now."""
        return self.draft.aimed_at[0] if self.draft and self.draft.aimed_at else self.situation.actor

    @property
    def ends_on(self) -> Square | None:
        """Where the creature would be after what is being planned. None where that is beside the point."""
        plan = self.draft or self.proposal
        return None if self.situation.decision.reaction else plan.to if plan else self.situation.square

    def danger_lines(self, width: int) -> list[Line]:
        situation, square = self.situation, self.ends_on
        if square is None:
            return []
        where = "here" if square == situation.square else "there"
        return danger_lines(situation.picture, situation.dangers.at_once(square), where, width)


Reply = Mode | Orders | Concede | str | None


class ConfirmMode(Mode):
    """Asks before a move or an action that has a warning."""

    name = "confirm"

    def __init__(self, back: Mode, proposal: Walk | Draft, warning: str) -> None:
        super().__init__(back.situation, back)
        self.warning = warning
        self.proposal: Walk | Draft = proposal

    def scene(self, width: int) -> Scene:
        proposal = self.proposal
        scene = proposal.scene(width)
        scene.prompt = [Span("Go on? ", "title"), Span(f"! {self.warning}", "bad")]
        scene.hints = [("confirm", "go on"), ("cancel", "stay")]
        return scene

    def press(self, verb: str) -> Reply:
        return Orders(self.proposal.commands) if verb == "confirm" else super().press(verb)

    def click(self, square: Square) -> Reply:
        scene = self.scene(80)
        confirmed = square == scene.cursor or self.situation.known.at(square) in scene.targets
        return self.press("confirm" if confirmed else "cancel")


class ConcedeMode(Mode):
    """Asks before giving up."""

    name = "concede"

    def scene(self, width: int) -> Scene:
        prompt = [Span("Give up? ", "title"), Span("! it counts as a defeat, and cannot be taken back", "bad")]
        return Scene(prompt=prompt, hints=[("confirm", "give up"), ("cancel", "fight on")])

    def press(self, verb: str) -> Reply:
        return Concede() if verb == "confirm" else super().press(verb)


def commit(mode: Mode, proposal: Walk | Draft, doubt: str = "") -> Reply:
    """Do it, or ask first if it provokes, takes a roll or gives up the action, or there is another doubt."""
    ground = ground_warning(proposal) if isinstance(proposal, Draft) else ""
    warning = "; ".join(filter(None, [proposal.warning, ground, doubt]))
    return ConfirmMode(mode, proposal, warning) if warning else Orders(proposal.commands)
