"""What the tutorial says. A lesson waits until it fits the moment, and is learnt in whatever order it is done."""

import re
from collections.abc import Callable

import attrs

from arena.engine.map.terrain import Cover
from arena.engine.state.events import Attacked
from arena.play.tutorial import ARCHER, KNIGHT
from arena.storage import Fight
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.mode import Mode
from arena.tui.input_modes.turn import TurnMode
from arena.tui.keys import Keymap
from arena.tui.render.lines import Line, Span


@attrs.frozen
class TurnState:
    """A turn of one of the player's heroes, as it stands."""

    fight: Fight
    mode: Mode

    @property
    def actor(self) -> str:
        return self.mode.situation.actor

    @property
    def can_move(self) -> bool:
        return self.mode.situation.move is not None

    @property
    def has_proposal(self) -> bool:
        """Whether Enter would strike or close in."""
        return isinstance(self.mode, TurnMode) and self.mode.proposal is not None

    @property
    def aiming(self) -> bool:
        return self.mode.draft is not None and self.mode.draft.harm is not None

    @property
    def covered(self) -> bool:
        """Whether the target whose odds are showing has cover."""
        draft = self.mode.draft
        if draft is None or draft.harm is None:
            return False
        return self.mode.situation.known.cover(self.actor, draft.harm.target, draft.origin) > Cover.NONE

    @property
    def cover_in_sight(self) -> bool:
        situation = self.mode.situation
        return any(situation.known.cover(self.actor, who) > Cover.NONE for who in situation.enemies)


@attrs.frozen
class Lesson:
    """One thing to learn, and when it can be taught."""

    name: str
    fits: Callable[[TurnState], bool]
    text: str
    """A verb in braces is shown as its key."""


LESSONS = (
    Lesson(
        "moving",
        lambda now: now.can_move,
        "You are the lit @ on the map. Take a step with an arrow key. • marks where you can go and still attack.",
    ),
    Lesson(
        "undo",
        lambda now: now.fight.can_undo,
        "Changed your mind? {undo} takes back any move that rolled no dice and revealed nothing. Try it.",
    ),
    Lesson(
        "the odds",
        lambda now: now.aiming,
        "The panel gives your exact chance to hit the marked foe, and to fell it. {odds} shows why: look now.",
    ),
    Lesson(
        "targets",
        lambda now: now.aiming and now.actor == ARCHER and now.cover_in_sight,
        "One goblin has cover, such as the low wall ==. Press {next} until it is your target, and watch the odds.",
    ),
    Lesson(
        "cover",
        lambda now: now.covered and now.actor == ARCHER,
        "This goblin has cover, which lowers your chance. It guards you too. {next} on to one with none.",
    ),
    Lesson(
        "attacking",
        lambda now: now.aiming,
        "{confirm} strikes the marked foe. The log then tells what the dice did.",
    ),
    Lesson(
        "melee",
        lambda now: now.actor == KNIGHT and now.has_proposal,
        "Now the knight: {confirm} closes in, and strikes once in reach. Stepping into a foe strikes too.",
    ),
    Lesson(
        "other actions",
        lambda now: not now.fight.battle.turn.acted,
        "There is more than striking. {actions} lists all that this hero can do, with the odds: take a look.",
    ),
)
_BY_MODE = {
    "look": "The cursor looks at squares. {confirm} walks there, and {cancel} puts it away.",
    "aim": "Choose where this action goes and press {confirm}, or {cancel} to think again.",
    "confirm": "The game asks first when a move is risky or costs your attack. {confirm} goes on; {cancel} stays.",
    "reaction": "A reaction, out of your turn. {confirm} uses it, and {end} lets it pass.",
    "concede": "{confirm} gives the fight up, and {cancel} goes on with it.",
    "hint": "This is what the tactician would do. {confirm} does it, and {cancel} leaves it.",
}
_NOTHING_TO_DO = "This hero has no blow to strike this turn. {end} ends its turn."
_ALL_LEARNT = "Now finish them. {danger} shows where foes can strike, {hint} asks for a hint, {help} lists every key."
_STEP_FIRST = "Take one more step with an arrow key, to try taking it back."
_BY_VERB = {"odds": "the odds", "actions": "other actions"}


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
        if mode.name != "turn":
            return self._banner("Tutor", _BY_MODE.get(mode.name, _BY_MODE["aim"]))
        now = TurnState(fight, mode)
        if now.covered and now.actor == ARCHER and "the odds" in self.learnt:
            self._learn("targets")
        heading = f"Lessons {'●' * len(self.learnt):○<{len(LESSONS)}}"
        for lesson in (one for one in LESSONS if one.name not in self.learnt):
            if lesson.fits(now):
                return self._banner(heading, lesson.text)
            if lesson.name == "undo" and now.can_move and mode.situation.free_points and self.learnt == ["moving"]:
                return self._banner(heading, _STEP_FIRST)
        return self._banner("Tutor", _ALL_LEARNT if now.has_proposal else _NOTHING_TO_DO)

    def saw(self, verb: str, fight: Fight, mode: Mode | None) -> None:
        """After each of the player's verbs has been acted on; a click on the map is "click"."""
        self._read(fight)
        if verb in _BY_VERB:
            self._learn(_BY_VERB[verb])
        if "targets" in self.learnt and (mode is None or not TurnState(fight, mode).covered):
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
