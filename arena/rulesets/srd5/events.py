"""How attacks, saves and spells read in the log."""

import attrs

from arena.kit import Attacked, Burst, Names
from arena.kit.events import RuleEvent


@attrs.frozen
class AttackRolled(Attacked, tag="srd5.Struck"):
    """An attack roll and what came of it."""

    total: int | None = None
    ac: int = 0
    harmless: bool = False
    """It is not the kind of attack that deals damage."""

    def words(self, name: Names) -> str:
        roll = "" if self.total is None else f"{self.total} against AC {self.ac}"
        parts = (
            roll,
            f"{self.damage or 'no'} damage" if (self.hit or self.damage) and not self.harmless else "",
            self.note,
        )
        deed = f"{name(self.who)} {'hits' if self.hit else 'misses'} {name(self.target)} with {self.weapon}"
        return f"{deed}: {', '.join(part for part in parts if part)}."


@attrs.frozen
class EffectLanded(Attacked, tag="srd5.Caught"):
    """Damage that a save was allowed against, or that needed no roll. `hit` is that the save failed."""

    def words(self, name: Names) -> str:
        verb = "is struck by" if not self.note else "fails to resist" if self.hit else "resists"
        result = (f"{self.note}, " if self.note else "") + f"{self.damage or 'no'} damage"
        return f"{name(self.target)} {verb} {name(self.who)}'s {self.weapon}: {result}."


@attrs.frozen
class AreaShown(Burst, tag="srd5.Swept"):
    """An area to be shown, of a power that the log has just named."""

    def words(self, name: Names) -> str:
        return ""


@attrs.frozen
class Rolled(RuleEvent, tag="srd5.Rolled"):
    """A save or a check: "Ada keeps concentrating: Con save 14 against DC 10."."""

    phrase: str
    figures: str
    target: str | None = None

    def subjects(self) -> tuple[str, ...]:
        return (self.who,) if self.target is None else (self.who, self.target)

    def words(self, name: Names) -> str:
        whom = "" if self.target is None else f" {name(self.target)}"
        return f"{name(self.who)} {self.phrase}{whom}: {self.figures}."


@attrs.frozen
class PrivateRoll(Rolled, tag="srd5.Confided"):
    """A save or a check that other sides must not learn of."""

    private = True
