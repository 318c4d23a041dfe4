"""The tactician's suggestion, which the player can take or leave."""

from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.play.session import Orders
from arena.tui.input_modes.draft import Draft
from arena.tui.input_modes.mode import Mode, Reply
from arena.tui.input_modes.situation import key_of
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Span, counted, say, sentence, wrap
from arena.tui.render.scene import Scene


class HintMode(Mode):
    """Previews the tactician's choice. Any key but Enter goes to the mode under it."""

    name = "hint"

    def __init__(self, back: Mode, choice: Choice, then: Command | None) -> None:
        """`then` is what it would do after a move."""
        super().__init__(back.situation, back)
        self.choice, command = choice, choice.command
        offer = next(one for one in self.situation.offers if key_of(one) == (command.action, command.variant))
        self.proposal: Draft = Draft(self.situation, offer, command.picks)
        picks = (*command.picks, *(then.picks if then else ()))
        aimed_at = (one for pick in picks for one in (pick if isinstance(pick, tuple) else (pick,)))
        self.target = next((who for who in aimed_at if who in self.situation.enemies), None)

    def scene(self, width: int) -> Scene:
        scene = self.proposal.scene(width)
        reason = sentence(self.choice.note)
        scene.panel = [*wrap(say(reason, "good"), width), *scene.panel] if reason else scene.panel
        scene.prompt = [Span("The tactician would: ", "key"), Span(self.proposal.offer.label, "title")]
        if self.choice.command.action == "move":
            path = self.proposal.forecast.path
            scene.cursor = path[-1]
            scene.prompt = [*scene.prompt, Span(f" {counted(len(path), 'step')}, to the cursor")]
            if self.target:
                scene.targets = [self.target]
                scene.prompt = [*scene.prompt, Span(", then go for "), badge(self.situation.picture, self.target)]
        scene.hints = [("confirm", "do that"), ("cancel", "no thanks")]
        return scene

    def press(self, verb: str) -> Reply:
        if verb == "confirm":
            choices = self.situation.last_choices
            choices.target = self.target or choices.target
            return Orders((self.choice.command,))
        return self.back if verb == "cancel" or self.back is None else self.back.press(verb) or self.back
