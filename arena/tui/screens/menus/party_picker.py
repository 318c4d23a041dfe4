"""Picking a side from the bestiary."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from arena.campaign.record import count_names
from arena.engine.errors import ArenaError
from arena.engine.rules.ruleset import Ruleset
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import CreatureSpec
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, joined, say
from arena.tui.screens.menu import Item, Menu
from arena.tui.screens.menus.bestiary import creature_page, name_of, section_of

Side = tuple[CreatureSpec, ...]


class MusterScreen(Menu[Side]):
    """Dismissed with the side, the mightiest first; or with None if it was left as it was, or empty."""

    leaving = "done"

    def __init__(
        self, heading: str, rules: Ruleset, choices: Sequence[CreatureSpec], side: Side, most: int, alike: bool = True
    ) -> None:
        """Without `alike`, the side is exactly `most` different creatures."""
        super().__init__()
        self.heading, self.rules, self.choices = heading, rules, choices
        self.most, self.alike, self._was = most, alike, side
        self.counts = Counter(creature.name for creature in side)
        self._known = {creature.name: creature for creature in (*side, *choices)}
        self.at = next((index for index, one in enumerate(choices) if self.counts[one.name]), 0)

    @property
    def side(self) -> Side:
        chosen = (self._known[name] for name in self.counts.elements())
        return tuple(sorted(chosen, key=lambda creature: (-creature.might, creature.name)))

    def head(self, width: int) -> Sequence[Line]:
        side = self.side
        size = f"{len(side)} of {'at most ' * self.alike}{self.most}"
        told = joined([say(f" {self.heading}", "title"), say(size), say(f"might {might_of(side):g}")])
        return [told, [Span(" "), Span(count_names(map(name_of, side)) or "nobody yet", "key")]]

    def keys(self) -> list[Hint]:
        return [("delete", "clear")]

    def items(self) -> Sequence[Item]:
        return [
            Item(
                say(name_of(one), "title" if self.counts[one.name] else ""),
                partial(creature_page, one, self.rules),
                say(str(self.counts[one.name]), "key") if self.counts[one.name] else say("0", "faint"),
                partial(self._add, one, 1 if self.alike or not self.counts[one.name] else -1),
                "add" if self.alike or not self.counts[one.name] else "leave out",
                partial(self._add, one),
                section_of(one),
            )
            for one in self.choices
        ]

    def _add(self, creature: CreatureSpec, more: int) -> None:
        wanted = max(0, self.counts[creature.name] + more)
        if wanted > 1 and not self.alike:
            return
        if more > 0 and self.counts.total() >= self.most:
            raise ArenaError(f"there is room for only {self.most}: take someone out first")
        self.counts[creature.name] = wanted

    def act(self, verb: str) -> None:
        if verb == "delete":
            self.counts.clear()

    def leave(self) -> None:
        side = self.side
        if not self.alike and 0 < len(side) < self.most:
            raise ArenaError(f"choose {self.most - len(side)} more, or clear the list to keep the party as it was")
        changed = Counter(one.name for one in side) != Counter(one.name for one in self._was)
        self.close(side if side and changed else None)
