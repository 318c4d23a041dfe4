"""Picking a side from the bestiary."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from arena.campaign.run import count_names
from arena.engine.errors import ArenaError
from arena.engine.rules.ruleset import Ruleset
from arena.scenario.generate.random_sides import might_of
from arena.scenario.model.creature import CreatureSpec
from arena.tui.keys import bind
from arena.tui.render.lines import Line, fit, joined, say
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.screens.menus.bestiary import creature_page, name_of, section_of

Side = tuple[CreatureSpec, ...]


class PartyPickerScreen(MenuScreen[Side]):
    """Dismissed with the side, the mightiest first; or with None if it was left as it was, or empty."""

    BINDINGS = [bind("delete", "clear", "clear")]
    back_label = "done"

    def __init__(
        self, heading: str, rules: Ruleset, choices: Sequence[CreatureSpec], side: Side, most: int, repeats: bool = True
    ) -> None:
        """Without `repeats`, the side is exactly `most` different creatures."""
        super().__init__()
        self.heading, self.rules, self.choices = heading, rules, choices
        self.most, self.repeats, self._was = most, repeats, side
        self.counts = Counter(creature.name for creature in side)
        self._known = {creature.name: creature for creature in (*side, *choices)}
        self.next_index = next((index for index, one in enumerate(choices) if self.counts[one.name]), 0)

    @property
    def side(self) -> Side:
        chosen = (self._known[name] for name in self.counts.elements())
        return tuple(sorted(chosen, key=lambda creature: (-creature.might, creature.name)))

    def header(self, width: int) -> Sequence[Line]:
        side = self.side
        size = f"{len(side)} of at most {self.most}" if self.repeats else f"{len(side)} of {self.most}"
        told = joined([say(self.heading, "title"), say(size), say(f"might {might_of(side):g}")])
        return [fit(line, width) for line in (told, say(count_names(map(name_of, side)) or "nobody yet", "key"))]

    def items(self) -> Sequence[MenuItem]:
        return [self._item(one, self.counts[one.name]) for one in self.choices]

    def _item(self, one: CreatureSpec, count: int) -> MenuItem:
        more, does = (1, "add") if self.repeats or not count else (-1, "leave out")
        label, value = say(name_of(one), "title" if count else ""), say(str(count), "key" if count else "faint")
        add, page = partial(self._add, one), partial(creature_page, one, self.rules)
        return MenuItem(label, page, partial(add, more), does, value, add, section_of(one))

    def _add(self, creature: CreatureSpec, more: int) -> None:
        wanted = max(0, self.counts[creature.name] + more)
        if wanted > 1 and not self.repeats:
            return
        if more > 0 and self.counts.total() >= self.most:
            raise ArenaError(f"there is room for only {self.most}: take someone out first")
        self.counts[creature.name] = wanted

    def action_clear(self) -> None:
        self.counts.clear()

    def action_back(self) -> None:
        side = self.side
        if not self.repeats and 0 < len(side) < self.most:
            raise ArenaError(f"choose {self.most - len(side)} more, or clear the list to keep the party as it was")
        changed = Counter(one.name for one in side) != Counter(one.name for one in self._was)
        self.close(side if side and changed else None)
