"""Giving up a fight that is lost, rather than playing it out."""

from arena.tui.input_modes.mode import Concede, Mode, Reply
from arena.tui.render.lines import Span
from arena.tui.render.scene import Scene


class ConcedeMode(Mode):
    """Asks before giving up."""

    name = "concede"

    def __init__(self, back: Mode) -> None:
        super().__init__(back.situation, back.back if isinstance(back, ConcedeMode) else back)

    def scene(self, width: int) -> Scene:
        scene = Scene(focus=[self.situation.square])
        scene.prompt = [Span("Give up? ", "title"), Span("! it counts as a defeat, and cannot be taken back", "bad")]
        scene.hints = [("confirm", "give up"), ("cancel", "fight on")]
        return scene

    def press(self, verb: str) -> Reply:
        return Concede() if verb == "confirm" else super().press(verb)
