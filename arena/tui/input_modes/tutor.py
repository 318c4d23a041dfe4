"""What the tutorial says. A lesson waits until it fits the moment, and is learnt in whatever order it is done."""

import re

from arena.engine.state.events import Attacked
from arena.play.tutorial import ARCHER, KNIGHT
from arena.storage import Fight
from arena.tui.data import data_beside
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.mode import Mode
from arena.tui.input_modes.turn import TurnMode
from arena.tui.keys import Keymap
from arena.tui.render.lines import Line, Span

TEXTS = data_beside(__file__)
LESSONS = TEXTS["lessons"]
_BY_VERB = {"odds": "the odds", "actions": "other actions", "danger": "danger"}


def _facts(fight: Fight, mode: Mode) -> set[str]:
    """What holds in a hero's turn, in the words that lessons use."""
    situation, draft = mode.situation, mode.draft
    known, actor, harm = situation.known, situation.actor, draft and draft.harm
    facts = {
        actor: True,
        "can move": situation.move,
        "can undo": fight.can_undo,
        "can act": not known.turn.acted,
        "has a plan": isinstance(mode, TurnMode) and mode.proposal,
        "aiming": harm,
        "covered": draft and harm and known.cover(actor, harm.target, draft.origin),
        "in danger": situation.dangers.at_once(mode.ends_on or situation.square).sources,
        "keg in range": (keg := situation.decision.offer("break")) and not keg.blocked,
        "cover in sight": any(known.cover(actor, who) for who in situation.enemies),
    }
    return {fact for fact, holds in facts.items() if holds}


class Tutor:
    """Follows what the player does, and says what to try next."""

    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.learnt: list[str] = []
        self._frames_read = 0

    def line(self, fight: Fight, mode: Mode | None) -> Line:
        """Shown under the log, in up to three rows. There is no mode while others act."""
        self._read(fight)
        if mode is None:
            return ()
        mode = mode.under if isinstance(mode, CursorMode) and mode.by_mouse else mode
        if isinstance(mode, CursorMode) and _facts(fight, mode) >= {ARCHER, "keg in range"}:
            at_keg = mode.draft and mode.draft.offer.action == "break"
            return self._banner("Tutor", TEXTS["modes"]["keg" if at_keg else "find keg"])
        if mode.name != "turn":
            return self._banner("Tutor", TEXTS["modes"][mode.name])
        facts = _facts(fight, mode)
        if facts >= {"covered", ARCHER} and "the odds" in self.learnt:
            self._learn("targets")
        heading = f"Lessons {'●' * len(self.learnt):○<{len(LESSONS)}}"
        for name in (name for name in LESSONS if name not in self.learnt):
            if facts.issuperset(LESSONS[name]["when"]):
                return self._banner(heading, LESSONS[name]["text"])
            if self.learnt == ["moving"] and "can move" in facts and mode.situation.free_points:
                return self._banner(heading, TEXTS["step_first"])
        return self._banner("Tutor", TEXTS["all_learnt" if "has a plan" in facts else "nothing_to_do"])

    def saw(self, verb: str, fight: Fight, mode: Mode | None) -> None:
        """After each of the player's verbs has been acted on; a click on the map is "click"."""
        self._read(fight)
        if verb in _BY_VERB:
            self._learn(_BY_VERB[verb])
        if "targets" in self.learnt and (mode is None or "covered" not in _facts(fight, mode)):
            self._learn("cover")

    def _read(self, fight: Fight) -> None:
        """What was done counts however it was done: by key, by mouse or by the AI."""
        if fight.rewinds:
            self._learn("undo")
        for index in range(self._frames_read, len(fight.frames)):
            frame = fight.frames[index]
            if frame.actor not in (ARCHER, KNIGHT) or frame.command is None:
                continue
            if frame.command.action == "move":
                self._learn("moving")
            if frame.command.action == "break":
                self._learn("ground")
            if any(isinstance(entry.event, Attacked) and entry.event.who == frame.actor for entry in frame.entries):
                self._learn("attacking", *(["melee"] if frame.actor == KNIGHT else []))
        self._frames_read = len(fight.frames)

    def _learn(self, *names: str) -> None:
        self.learnt += [name for name in names if name not in self.learnt]

    def _banner(self, heading: str, text: str) -> Line:
        return [Span(f" {heading} ", "key chosen"), Span(" "), *keyed(text, self.keymap, "title")]


def keyed(text: str, keymap: Keymap, role: str = "") -> Line:
    """With each verb in braces as its key, which can be clicked."""
    return [
        Span(f"[{keymap.label(part)}]", "key", part) if index % 2 else Span(part, role)
        for index, part in enumerate(re.split(r"[{}]", text))
    ]
