"""An attack, a power or a trait as it is being read."""

from collections.abc import Iterable
from copy import deepcopy

import attrs

from arena.rulesets.srd5.importer.harmless import is_aside
from arena.rulesets.srd5.importer.phrases import Grammar, Table, plain_form

_TERMS = {"only", "save", "dc", "half", "once"}


@attrs.define
class Draft:
    name: str
    thing: Table = attrs.field(factory=dict)
    """Its own keys."""
    effects: list[Table] = attrs.field(factory=list)
    only: Table = attrs.field(factory=dict)
    """Whom the next effect is for."""
    fresh: bool = True
    """A sentence has begun, and what it inflicts hangs on no earlier save unless it says so."""
    alternatives: list[tuple[str, Table]] = attrs.field(factory=list)
    """Other ways to make the attack: a word for each, and the keys that differ."""
    unread: list[str] = attrs.field(factory=list)

    @property
    def last(self) -> Table:
        """The effect that a further clause says more about. Without one, the clause is not understood."""
        return self.effects[-1]

    def begin(self, **keys: object) -> Table:
        self.effects.append({**({"only": self.only} if self.only else {}), **keys})
        self.only, self.fresh = {}, False
        return self.last

    def current(self) -> Table:
        """The effect that this sentence is building."""
        return self.begin() if self.fresh or self.only or not self.effects else self.last

    def inflict(self, *conditions: str | Table) -> None:
        self.current().setdefault("conditions", []).extend(conditions)

    def add(self, *conditions: str | Table) -> None:
        """Conditions that last as long as those already inflicted."""
        self.last["conditions"].extend(one for one in conditions if one not in self.last["conditions"])
        self.fresh = False

    def end_on(self, *moments: str) -> None:
        self.last["ends_on"] = list(dict.fromkeys([*self.last.get("ends_on", ()), *moments]))

    def outcomes(self) -> list[Table]:
        """Without saves whose only consequences lie beyond the fight, or were not understood."""
        return [effect for effect in self.effects if set(effect) - _TERMS - {"rounds", "until", "repeat", "ends_on"}]

    def read(self, grammar: "Grammar[Draft]", sentences: Iterable[str]) -> None:
        """Each sentence is understood whole, or is an aside, or is set down as unread and changes nothing."""
        for sentence in sentences:
            text, before = plain_form(sentence), deepcopy(self)
            self.fresh, self.only = True, {}
            try:
                understood = not grammar.read(self, text)
            except (IndexError, KeyError, ValueError):  # It says more about something that was not understood.
                understood = False
            if not understood:
                self.thing, self.effects, self.alternatives = before.thing, before.effects, before.alternatives
                self.unread = before.unread + [sentence] * (not is_aside(text))
