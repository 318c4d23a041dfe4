"""Typed facts about what happened. Their wording is made only when someone reads them."""

from collections.abc import Callable
from typing import ClassVar

import attrs

from arena.engine.dice.modifiers import Check
from arena.engine.dice.rolling import Roll
from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH
from arena.engine.state.components import Fate, Outcome
from arena.engine.state.saved import Saved

Names = Callable[[str], str]
"""Gives a creature's name from its id."""


class Event(Saved, tag="engine.Event"):
    __slots__ = ()
    private: ClassVar[bool] = False
    """Perceived only by its subjects' own sides."""

    def subjects(self) -> tuple[str, ...]:
        """A side perceives the event if one of these is its own, or it sees them all. With none, every side does."""
        return ()

    def words(self, name: Names) -> str:
        """One sentence for the log, or nothing."""
        return ""


@attrs.frozen
class Entry:
    event: Event
    seen_by: tuple[str, ...]


@attrs.frozen
class CreatureEvent(Event, tag="engine.Deed"):
    """An event about one creature."""

    who: str

    def subjects(self) -> tuple[str, ...]:
        return (self.who,)


@attrs.frozen
class RuleEvent(CreatureEvent, tag="engine.Ruled"):
    """An event with a rule behind it, and maybe dice: its line in the log opens to show them."""

    rule: str = attrs.field(default="", kw_only=True)
    """One or more rule numbers, with spaces between."""
    rolls: tuple[Roll, ...] = attrs.field(default=(), kw_only=True)
    checks: tuple[Check, ...] = attrs.field(default=(), kw_only=True)

    def with_rolls(self, sentence: str, *after: str) -> str:
        parts = [part for part in (*map(str, self.rolls), *after) if part]
        return f"{sentence}: {', '.join(parts)}." if parts else f"{sentence}."


@attrs.frozen
class RoundBegan(Event, tag="engine.RoundBegan"):
    round: int

    def words(self, name: Names) -> str:
        return f"Round {self.round}"


@attrs.frozen
class TurnBegan(CreatureEvent, tag="engine.TurnBegan"):
    pass


@attrs.frozen
class Chose(CreatureEvent, tag="engine.Chose"):
    private = True
    action: str
    variant: str = ""


@attrs.frozen
class Moved(CreatureEvent, tag="engine.Moved"):
    """One step or one leap, perceived by those who see where it ends."""

    to: Square


@attrs.frozen
class Spotted(CreatureEvent, tag="engine.Spotted"):
    """`who` stops walking, having seen `enemy`."""

    private = True
    enemy: str

    def words(self, name: Names) -> str:
        return f"{name(self.who)} spots {name(self.enemy)}."


@attrs.frozen
class Attacked(RuleEvent, tag="engine.Attacked"):
    """One blow, shot or spell at one target. A `Hurt` follows if it did damage."""

    target: str
    weapon: str
    origin: Square
    hit: bool
    chance: float
    """Of a hit, before the dice: the measure of luck."""
    damage: int = 0
    verb: str = "attacks"
    note: str = ""
    """Such as "critical" or "parried"."""

    def subjects(self) -> tuple[str, ...]:
        return self.who, self.target

    def words(self, name: Names) -> str:
        result = f"{self.damage or 'no'} damage" if self.hit else "" if self.note else "misses"
        shown = [str(roll) for roll in self.rolls if roll.label != "damage"]
        parts = ", ".join(part for part in (*shown, self.note, result) if part)
        return f"{name(self.who)} {self.verb} {name(self.target)}: {parts}."


@attrs.frozen
class Burst(RuleEvent, tag="engine.Burst"):
    """An area is struck. What it does to each creature follows."""

    what: str
    squares: tuple[Square, ...]

    def words(self, name: Names) -> str:
        return self.with_rolls(f"{name(self.who)} unleashes {self.what}")


@attrs.frozen
class Hurt(RuleEvent, tag="engine.Hurt"):
    amount: int
    hp: int
    source: str | None = None
    cause: str = ""
    """Empty where an `Attacked` has already told of the damage."""

    def words(self, name: Names) -> str:
        return f"{name(self.who)} takes {self.amount} damage from {self.cause}." if self.cause else ""


@attrs.frozen
class Healed(RuleEvent, tag="engine.Healed"):
    amount: int
    hp: int
    source: str | None = None

    def words(self, name: Names) -> str:
        return f"{name(self.who)} recovers {self.amount} health." if self.amount else ""


@attrs.frozen
class Downed(RuleEvent, tag="engine.Downed"):
    state: str

    def words(self, name: Names) -> str:
        return f"{name(self.who)} is {self.state}."


@attrs.frozen
class Rose(RuleEvent, tag="engine.Rose"):
    def words(self, name: Names) -> str:
        return f"{name(self.who)} is back in the fight."


_FATES = {
    Fate.FALLEN: "falls",
    Fate.DEAD: "dies",
    Fate.KNOCKED_OUT: "is knocked out",
    Fate.SURRENDERED: "surrenders",
    Fate.FLED: "flees",
    Fate.ESCAPED: "escapes",
    Fate.PLUNGED: "plunges into the chasm",
    Fate.VANISHED: "vanishes",
}


@attrs.frozen
class Fell(RuleEvent, tag="engine.Fell"):
    """Out of the fight, in whatever way."""

    fate: Fate
    source: str | None = None

    def words(self, name: Names) -> str:
        return f"{name(self.who)} {_FATES[self.fate]}."


@attrs.frozen
class Arrived(RuleEvent, tag="engine.Arrived"):
    square: Square

    def words(self, name: Names) -> str:
        return f"{name(self.who)} joins the fight."


@attrs.frozen
class Shoved(RuleEvent, tag="engine.Shoved"):
    squares: int

    def words(self, name: Names) -> str:
        return f"{name(self.who)} is driven back {self.squares} {'square' if self.squares == 1 else 'squares'}."


@attrs.frozen
class Gained(RuleEvent, tag="engine.Gained"):
    condition: str

    def words(self, name: Names) -> str:
        return self.with_rolls(f"{name(self.who)} is {self.condition}")


@attrs.frozen
class Lost(RuleEvent, tag="engine.Lost"):
    condition: str

    def words(self, name: Names) -> str:
        return self.with_rolls(f"{name(self.who)} is no longer {self.condition}")


@attrs.frozen
class Tried(RuleEvent, tag="engine.Tried"):
    """A check or a save: "Ada tries to push the boulder: Strength 20 (needs 18), succeeds."."""

    what: str
    passed: bool
    target: str | None = None
    """Named after `what`."""

    def subjects(self) -> tuple[str, ...]:
        return (self.who,) if self.target is None else (self.who, self.target)

    def words(self, name: Names) -> str:
        whom = "" if self.target is None else f" {name(self.target)}"
        return self.with_rolls(f"{name(self.who)} tries to {self.what}{whom}", "succeeds" if self.passed else "fails")


@attrs.frozen
class Did(RuleEvent, tag="engine.Did"):
    """Something that is only told, given as a constant phrase: "reloads", "takes aim at"."""

    phrase: str
    target: str | None = None
    """Named after the phrase."""

    def words(self, name: Names) -> str:
        whom = "" if self.target is None else " itself" if self.target == self.who else f" {name(self.target)}"
        return self.with_rolls(f"{name(self.who)} {self.phrase}{whom}")


@attrs.frozen
class Reshaped(Event, tag="engine.Reshaped"):
    """A square's terrain changed: perceived by those who see the square."""

    square: Square
    glyph: str

    def words(self, name: Names) -> str:
        return "A door opens." if BY_GLYPH[self.glyph].name == "open door" else ""


@attrs.frozen
class Held(Event, tag="engine.Held"):
    team: str
    rounds: int
    needed: int

    def words(self, name: Names) -> str:
        return f"{self.team} hold the ground: {self.rounds} of {self.needed} rounds."


@attrs.frozen
class Ended(Event, tag="engine.Ended"):
    outcome: Outcome

    def words(self, name: Names) -> str:
        outcome = self.outcome
        result = "Victory for " + " and ".join((outcome.winner, *outcome.allies)) if outcome.winner else "A draw"
        return f"{result}: {outcome.reason}."


@attrs.frozen
class GroundChanged(Event, tag="engine.GroundChanged"):
    """Something happened on some squares: perceived by those who see them."""

    what: str
    """One of fire, melt, blast, crack, break, gate, plate, mark, unmark and strike."""
    squares: tuple[Square, ...]
    text: str = ""
    rule: str = ""

    def words(self, name: Names) -> str:
        return self.text


@attrs.frozen
class Worked(Event, tag="engine.Worked"):
    """A lever was pulled, or a plate pressed."""

    squares: tuple[Square, ...]


@attrs.frozen
class Collided(RuleEvent, tag="engine.Collided"):
    """Forced movement was stopped short of a square."""

    square: Square
    source: str | None = None

    def words(self, name: Names) -> str:
        return f"{name(self.who)} is stopped hard."


@attrs.frozen
class Said(Event, tag="engine.Said"):
    """A scenario's own line. If a unit set it off, only those who perceive that unit hear it."""

    text: str
    who: str = ""

    def subjects(self) -> tuple[str, ...]:
        return (self.who,) if self.who else ()

    def words(self, name: Names) -> str:
        return self.text


@attrs.frozen
class Transformed(RuleEvent, tag="engine.Transformed"):
    was: str
    now: str

    def words(self, name: Names) -> str:
        return f"{self.was} changes." if self.was == self.now else f"{self.was} becomes {self.now}."


@attrs.frozen
class NewObjectives(Event, tag="engine.NewObjectives"):
    team: str

    def words(self, name: Names) -> str:
        return f"The objectives of {self.team} have changed."


@attrs.frozen
class RelicWorked(RuleEvent, tag="engine.RelicWorked"):
    name: str

    def words(self, name: Names) -> str:
        return f"{name(self.who)}: {self.name}!"
