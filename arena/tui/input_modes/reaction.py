"""A chance to act out of turn."""

from arena.play.reactions import only_command
from arena.play.session import Orders
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.draft import Draft, cycled
from arena.tui.input_modes.mode import Mode, Reply
from arena.tui.input_modes.pickers import advance
from arena.tui.input_modes.situation import Situation
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, say, sentence, wrap
from arena.tui.render.scene import Scene

_CYCLE = {"next": 1, "previous": -1, "south": 1, "north": -1}


class ReactionMode(Mode):
    """Shows the trigger and the odds of each response."""

    name = "reaction"

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        *responses, self.decline = situation.offers
        self.responses = [offer for offer in responses if not offer.blocked] or [self.decline]
        self.current = min(self.responses, key=lambda offer: Draft(situation, offer).averted < 0)

    @property
    def draft(self) -> Draft:
        return Draft(self.situation, self.current)

    def scene(self, width: int) -> Scene:
        situation, several = self.situation, len(self.responses) > 1
        scene = self.draft.scene(width)
        listed: list[Line] = [
            say(f"▸{offer.label}", "key") if offer is self.current else say(f" {offer.label}", "dim")
            for offer in self.responses
        ]
        helped = wrap(say(self.current.help, "dim"), width)
        scene.panel = [*listed, *scene.panel[1:], *helped] if several else [*scene.panel, *helped]
        scene.cursor = situation.square
        who = named(situation.picture, situation.actor)[:1]
        scene.prompt = [*who, Span(" may react: ", "key"), Span(sentence(situation.decision.prompt), "title")]
        choices = [("confirm", self.current.label[:24]), ("end", "pass"), *([("next", "other")] if several else [])]
        scene.hints = [*choices, ("always", "always"), ("never", "never"), ("auto", "let the AI choose")]
        return scene

    def press(self, verb: str) -> Reply:
        if verb in _CYCLE:
            self.current = cycled(self.responses, self.current, _CYCLE[verb])
        elif verb == "confirm":
            return advance(self, self.draft)
        elif verb in ("end", "never"):
            return Orders((self.decline.command(),), standing=verb == "never")
        elif verb == "always":
            command = only_command(self.situation.decision, self.current.action, self.current.variant)
            return Orders((command,), standing=True) if command else "This one takes a choice each time."
        elif verb == "look":
            return CursorMode(self, self.situation.square)
        return None
