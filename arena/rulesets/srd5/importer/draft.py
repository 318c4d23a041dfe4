"""An attack, a power or a trait as it is being read."""

import re
from collections.abc import Iterable
from copy import deepcopy

import attrs

from arena.rulesets.srd5.importer.grammar import Grammar, Table, plain_form
from arena.rulesets.srd5.importer.ignored import is_flavour

_TERMS = {"only", "save", "dc", "half", "once", "rounds", "until", "repeat", "ends_on", "second"}
_CALLS_FOR_A_ROLL = re.compile(r"\bmust\b|\bdc \d")
_THE_AFFECTED = re.compile(r"(?:the|that|an?|each) [a-z]+ed (?:target|creature)")


def set_once(table: Table, keys: Table) -> None:
    """A clause may add to what has been said. One that would overwrite it is not understood."""
    if any(table.get(key, value) != value for key, value in keys.items()):
        raise ValueError("said twice")
    table.update(keys)


@attrs.define
class Draft:
    """The keys and effects that the sentences read so far add up to."""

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
    after_fight: bool = False
    """Something that it does comes only after the fight."""
    failed: bool = False
    """All that is being said is of those who failed the latest save."""

    @property
    def last(self) -> Table:
        """The effect that a further clause says more about. Without one, the clause is not understood."""
        return self.effects[-1]

    def describe(self, keys: Table) -> None:
        """Set its own keys. A list or a table is added to."""
        for key, value in keys.items():
            known = self.thing.get(key)
            if isinstance(known, list):
                self.thing[key] = [*known, *(one for one in value if one not in known)]
            else:
                self.thing[key] = known | value if isinstance(known, dict) else value

    def begin(self, **keys: object) -> Table:
        """An effect, for the same sort of creature as the one before it in the sentence."""
        only = self.only or (self.last.get("only") if self.effects and not self.fresh else None)
        self.effects.append({**({"only": only} if only else {}), **keys})
        self.only, self.fresh = {}, False
        return self.last

    def current(self) -> Table:
        """The effect that this sentence is building."""
        if self.failed and self.only:
            return self._for_smaller()
        return self.begin() if self.fresh or self.only or not self.effects else self.last

    def _for_smaller(self) -> Table:
        """Something more for the smaller of those who fail. They get an effect of their own, so nobody saves twice."""
        if set(self.only) != {"size"}:
            raise ValueError("one save cannot decide two effects")
        smaller, known = deepcopy(self.last), self.last.get("only", {})
        self.last["only"], smaller["only"] = known | {"above": self.only["size"]}, known | self.only
        self.effects.append(smaller)
        self.only = {}
        return smaller

    def begin_trigger(self, keys: Table) -> None:
        """Of a trait. The effects so far go to the trigger before it."""
        if trigger := self.thing.pop("trigger", None):
            if not self.outcomes():
                raise ValueError("a trigger that does nothing")
            self.describe({"triggers": [{**trigger, "effects": self.outcomes()}]})
            self.effects = []
        self.thing["trigger"] = keys

    def inflict(self, *conditions: str | Table) -> None:
        effect = self.current()
        if "rounds" in effect and conditions != ("prone",):
            raise ValueError("conditions that come together end together")
        effect.setdefault("conditions", []).extend(conditions)

    def add(self, *conditions: str | Table) -> None:
        """Conditions that last as long as those already inflicted."""
        self.last["conditions"].extend(one for one in conditions if one not in self.last["conditions"])
        self.fresh = False

    def has_inflicted(self, name: str) -> bool:
        states = (*self.last["conditions"], *self.last.get("badly", ()))
        return any(name == (state if isinstance(state, str) else state["name"]) for state in states)

    def end_on(self, *moments: str) -> None:
        self.last["ends_on"] = list(dict.fromkeys([*self.last.get("ends_on", ()), *moments]))

    def outcomes(self) -> list[Table]:
        """Without saves whose only consequences lie beyond the fight, or were not understood."""
        found: list[Table] = []
        for effect in (effect for effect in self.effects if set(effect) - _TERMS):
            if found and effect.get("second"):
                found[-1] = found[-1] | {"then": {key: value for key, value in effect.items() if key != "second"}}
            else:
                found.append(effect)
        return found

    def read(self, grammar: "Grammar[Draft]", sentences: Iterable[str]) -> None:
        """Each sentence is understood whole, or is an aside, or is set down as unread and changes nothing.

        What follows a roll that was not understood hangs on it, so is unread too, up to the next roll.
        """
        after_unread_roll = False
        for sentence in sentences:
            text, before = plain_form(sentence), deepcopy(self)
            rolls = bool(_CALLS_FOR_A_ROLL.search(text))
            if (rolls or not after_unread_roll) and self._understands(grammar, text):
                after_unread_roll = False
                continue
            self.thing, self.effects, self.alternatives = before.thing, before.effects, before.alternatives
            self.unread, self.after_fight, self.failed = before.unread, before.after_fight, before.failed
            if not is_flavour(text):
                self.unread.append(sentence)
                after_unread_roll = after_unread_roll or rolls
        if any(not set(effect) - _TERMS for effect in self.effects) and not (self.unread or self.after_fight):
            self.unread.append("an effect whose outcome is not given")

    def _understands(self, grammar: "Grammar[Draft]", text: str) -> bool:
        self.fresh, self.only = not (self.failed or _THE_AFFECTED.match(text)), {}
        try:
            if grammar.read(self, text) or (self.only and self.fresh):
                return False
            if self.only:  # The sentence ends by saying whom it is about.
                set_once(self.last, {"only": self.only})
        except (IndexError, KeyError, ValueError):  # It says more about something that was not understood.
            return False
        return True
