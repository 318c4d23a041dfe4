"""The JSON of one monster, checked for shape, and the sheet being built from it."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from arena.kit import schema
from arena.kit.schema import ArenaError, keyword
from arena.rulesets.srd5.effects import Power, Spell
from arena.rulesets.srd5.importer.grammar import Table, plain_form, sentences

T = TypeVar("T")
MOST_ENTRIES = 100
LONGEST_TEXT = 10_000
_WANTED = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_WHOLE = re.compile("([-+\u2212\u2013]?)([0-9]{1,18})(?:[.]0*)?")
_NOTE = re.compile(
    r"recharge (\d)\W*6?|(\d+) ?/ ?day(?: each|,? or \d/day in lair)?|(recharges? after .*"
    r" rest)|costs \d actions|1/turn"
    r"|.*\bforms?\b.*"
)
"""What a name can have in brackets."""


class MalformedMonster(ArenaError):
    """The JSON is not as the reference document's is."""


def with_whole_numbers(table: Table) -> Table:
    """A JSON object in which 8.0 and "8" have become 8."""

    def whole(value: object) -> object:
        if isinstance(value, str) and (found := _WHOLE.fullmatch(value.strip())):
            return -int(found[2]) if found[1] not in ("", "+") else int(found[2])
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return {key: value if key in ("name", "index") else whole(value) for key, value in table.items()}


def field(data: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(data, Mapping):
        raise MalformedMonster(f"expected an object with {key!r}, not {data!r:.40}")
    value = data.get(key)
    if value is None and default is not None:
        return default
    if value is None:
        raise MalformedMonster(f"{key!r} is missing")
    if kind is str and type(value) is int:
        value = str(value)
    if isinstance(value, bool) or not isinstance(value, kind):
        raise MalformedMonster(f"{key!r} should be {_WANTED[kind]}, not {value!r:.40}")
    return value


@attrs.define
class StatBlock:
    """One monster's JSON, with the sheet and the report of what is unsupported so far."""

    data: Mapping[str, Any]
    sheet: Table = attrs.field(factory=dict)
    unsupported: list[str] = attrs.field(factory=list)
    variants: dict[str, list[str]] = attrs.field(factory=dict)
    """The attacks and powers that each entry became."""

    def entries(self, key: str) -> list[Any]:
        entries = [] if self.data.get(key) == "" else field(self.data, key, list, [])
        if len(entries) > MOST_ENTRIES:
            raise MalformedMonster(f"{key!r} has {len(entries):,} entries, and the most is {MOST_ENTRIES}")
        return entries

    def read_each(
        self,
        key: str,
        reader: Callable[["StatBlock", Any], object],
        wanted: Callable[[Table], object] = lambda entry: True,
    ) -> None:
        """An entry that is misshapen, or has dice beyond what the rules can roll, costs only itself."""
        for entry in self.entries(key):
            named = entry if isinstance(entry, dict) else {}
            try:
                if len(field(named, "desc", str, "")) > LONGEST_TEXT:
                    raise MalformedMonster(f"its text is over {LONGEST_TEXT:,} characters")
                if wanted(named):
                    reader(self, entry)
            except (MalformedMonster, ValueError) as error:
                self.report(str(named.get("name") or key.replace("_", " ").capitalize()), f"cannot be played ({error})")

    def prose(self, text: str) -> list[str]:
        """Sentences, with the monster's name as one word: "the dragon-turtle"."""
        word = "|".join(re.findall(r"[a-z]+", field(self.data, "name", str).lower()[:100])) or "-"
        return sentences(
            re.sub(rf"(?i)(?<=the )(?:{word})(?: (?:{word})){{1,5}}\b", lambda name: name[0].replace(" ", "-"), text)
        )

    def report(self, name: str, *sentences: str) -> None:
        """Without sentences, none of it is played."""
        for line in [f"{name}: {sentence}" for sentence in sentences] or [name]:
            if line not in self.unsupported:
                self.unsupported.append(line)

    def usage(self, entry: Any) -> Table:
        """The key `recharge` or `uses`, from an entry's name or its fields. Any other limit is reported."""
        usage, title = field(entry, "usage", dict, {}), field(entry, "name", str)
        for note in re.findall(r"\(([^)]*)\)", title.lower()[:200]):
            if not (known := _NOTE.fullmatch(note)):
                self.report(title, f"its limit ({note})")
            elif known.lastindex:
                return {"recharge": int(known[1])} if known[1] else {"uses": int(known[2] or 1)}
        kind = field(usage, "type", str, "")
        if kind == "recharge on roll" and usage.get("min_value"):
            return {"recharge": field(usage, "min_value", int)}
        if kind in ("per day", "recharge after rest"):
            return {"uses": field(usage, "times", int, 1)}
        if kind not in ("", "at will"):
            self.report(title, f"its limit ({kind})")
        return {}

    def names(self, *keys: str) -> list[str]:
        listed = (one for key in keys for one in self.sheet.get(key, ()))
        return [one if isinstance(one, str) else one.get("name") or one["based_on"] for one in listed]

    def keep(self, key: str, kind: type, table: Table | str, title: str) -> bool:
        """Add an attack, a power or a trait to the sheet, if it is one that the rules can play."""
        try:
            name = keyword(schema.read(kind, table).name)
        except schema.Faults as error:
            self.report(title, f"cannot be played ({error.faults[0]})")
            return False
        rivals = ("features", "traits") if key in ("features", "traits") else ("attacks", "spells", "powers")
        if name in map(keyword, self.names(*rivals)):
            self.report(title, "has the name of something above it")
            return False
        self.sheet.setdefault(key, []).append(table)
        return True

    def find(self, name: str, keys: tuple[str, ...] = ("attacks", "powers"), exactly: bool = False) -> list[str]:
        """The attacks or powers that prose means by a name, singular or plural."""
        stem, known = plain_form(name).strip().removesuffix("s"), self.names(*keys)
        same = [made for entry, made in self.variants.items() if plain_form(entry).removesuffix("s") == stem]
        near = [
            made
            for entry, made in self.variants.items()
            if stem and not exactly and stem in (word.removesuffix("s") for word in entry.split())
        ]
        return [one for one in next(iter(same or near), []) if one in known]

    def spells(self, name: str = "") -> list[Power]:
        """All that it knows, or that of one name. A spell that has modes is a power for each."""
        known = (spell for spell in map(Spell.from_data, self.sheet.get("spells", ())) if name in ("", spell.name))
        return [mode for spell in known for mode in spell.modes or (spell,)]

    def has_trait(self, key: str) -> bool:
        return any(key in trait for trait in self.sheet.get("traits", ()))

    def fill_in(self, power: Table) -> None:
        """The keys of a power that its prose gives in terms of its user: its speed, its space and its attacks."""
        speed = max(self.sheet["speed"], self.sheet.get("fly", 0))
        if isinstance(power.get("move"), str):
            power["move"] = speed // 2 if power["move"] == "half speed" else speed
        if power.get("size") == "space":
            power["size"] = {"large": 10, "huge": 15, "gargantuan": 20}.get(self.sheet["size"], 5)
        if "follow_up" in power:
            power["follow_up"] = next(iter(self.find(power["follow_up"], ("attacks",))), "")
