"""A chance to act out of turn, and the answers that stand for the rest of a fight."""

from __future__ import annotations

import json

from arena.engine.actions.decision import Decision
from arena.engine.actions.slots import Command, Pick
from arena.storage import Fight
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.draft import Draft, cycled
from arena.tui.input_modes.mode import Mode, Orders, Reply
from arena.tui.input_modes.pickers import advance
from arena.tui.input_modes.situation import Situation
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, say, sentence, wrap
from arena.tui.render.scene import Scene

_NOTE = "answer:"
_TURNS = {"next": 1, "previous": -1, "south": 1, "north": -1}


class ReactionMode(Mode):
    name = "reaction"

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation)
        *responses, self.passing = situation.offers
        self.responses = [offer for offer in responses if not offer.blocked] or [self.passing]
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
        scene.panel = [*(listed if several else []), *scene.panel[several:], *helped]
        scene.cursor = situation.square
        who = named(situation.picture, situation.actor)[:1]
        scene.prompt = [*who, Span(" may react: ", "key"), Span(sentence(situation.decision.prompt), "title")]
        scene.hints = [
            ("confirm", self.current.label[:24]),
            ("end", "pass"),
            *[("next", "other")] * several,
            ("always", "always"),
            ("never", "never"),
            ("auto", "let the AI choose"),
        ]
        return scene

    def press(self, verb: str) -> Reply:
        if verb in _TURNS:
            self.current = cycled(self.responses, self.current, _TURNS[verb])
        elif verb == "confirm":
            return advance(self, self.draft)
        elif verb in ("end", "never"):
            return Orders((self.passing.command(),), standing=verb == "never")
        elif verb == "always":
            command = _without_choosing(self.situation.decision, self.current.action, self.current.variant)
            return Orders((command,), standing=True) if command else "This one takes a choice each time."
        elif verb == "look":
            return CursorMode(self, self.situation.square)
        return None


def _kind(decision: Decision) -> str:
    """One creature's answer covers one kind of reaction."""
    return _NOTE + json.dumps(
        [decision.actor, decision.ask.kind_name.rpartition(".")[2], *sorted({one.id for one in decision.actions})]
    )


def _without_choosing(decision: Decision, action: str, variant: str) -> Command | None:
    offer = decision.offer(action, variant) or decision.offer(action)
    if offer is None or offer.blocked:
        return None
    picks: list[Pick] = []
    while slot := offer.slot(*picks):
        if len(slot.options) != 1 or not slot.accepts(only := next(iter(slot.options))):
            return None
        picks.append(only)
    return Command(offer.action, offer.variant, picks)


def keep_answer(fight: Fight, command: Command) -> None:
    fight.note(_kind(fight.decision), f"{command.action} {command.variant}")


def standing_answer(fight: Fight) -> Command | None:
    """What the player has said to do about this reaction, if it can be done."""
    kept = fight.notes.get(_kind(fight.decision)) if fight.decision.reaction else None
    if not kept:
        return None
    action, _, variant = str(kept).partition(" ")
    return _without_choosing(fight.decision, action, variant)


def forget_answers(fight: Fight) -> int:
    kept = [key for key, value in fight.notes.items() if key.startswith(_NOTE) and value]
    for key in kept:
        fight.note(key, "")
    return len(kept)
