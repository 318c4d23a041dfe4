"""The bestiary: every creature, and its sheet under each ruleset."""

from collections.abc import Iterator, Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.scenario.listings import CreatureListing, creature_listings
from arena.scenario.model.creature import CreatureSpec, roster
from arena.tui.render.creatures import sheet_lines
from arena.tui.render.lines import Line, Span, joined, say, sentence
from arena.tui.render.text import paragraphs
from arena.tui.screens.menu import MenuItem
from arena.tui.screens.menus.ruleset_menu import RulesetMenuScreen

MIGHT = "Might is what a creature adds to a side: equal totals make a fair fight."
_SECTIONS = ("Heroes", "Monsters", "Your own", "Heroes by level", "Of one ruleset")


def listed_creatures(hosted: bool) -> list[CreatureListing]:
    """Section by section. A hosted player gets none of the host's own."""
    listings = [CreatureListing(name, one) for name, one in roster().items()] if hosted else creature_listings()
    return sorted(listings, key=lambda listing: _SECTIONS.index(section_of(listing.creature)))


def section_of(creature: CreatureSpec | None) -> str:
    if creature is None or creature.path is not None:
        return "Your own"
    if creature.name not in roster():
        return "Of one ruleset"
    return "Heroes by level" if creature.variant_of else "Heroes" if creature.hero else "Monsters"


def name_of(creature: CreatureSpec) -> str:
    return creature.name.replace("-", " ") if creature.variant_of else creature.title


def creature_page(creature: CreatureSpec, rules: Ruleset, width: int, room: int) -> Iterator[Line]:
    try:
        sheet = creature.sheet(rules.name)
    except ArenaError as error:
        yield from [*paragraphs(creature.about), *paragraphs(sentence(f"{error}."), "warn")]
        return
    build = rules.build(sheet)
    facts = [
        f"{build.hp} health",
        f"{build.size}×{build.size} squares" if build.size > 1 else "",
        "flies" if build.flying else "",
        f"might {creature.might:g}" if creature.might else "",
    ]
    unplayed = len(rules.unsupported(sheet))
    warning = say(f"{unplayed} unsupported", "bad") if unplayed else ()
    yield joined([say(sentence(name_of(creature)), "title"), *(say(one, "dim") for one in facts if one), warning])
    yield from paragraphs(creature.about)
    yield ()
    yield from sheet_lines(rules, sheet, width)
    yield from [(), say(MIGHT, "faint")] if creature.might else []


class BestiaryScreen(RulesetMenuScreen):
    """Every creature, by section."""

    heading = "Bestiary"

    def __init__(self, listings: Sequence[CreatureListing] | None = None) -> None:
        super().__init__()
        self.listings = listed_creatures(self.game.hosted) if listings is None else listings

    def items(self) -> Sequence[MenuItem]:
        return [self._item(listing) for listing in self.listings]

    def _item(self, listing: CreatureListing) -> MenuItem:
        creature, section = listing.creature, section_of(listing.creature)
        if creature is None:
            page = paragraphs(listing.error, "bad")
            return MenuItem(say(f"  {listing.name}", "dim"), page, value=say("faulty", "bad"), section=section)
        glyph = Span("@ ", "ally") if creature.hero else Span(f"{creature.glyph or creature.name[:1]} ", "enemy")
        label = [glyph, Span(name_of(creature), "" if creature.layers(self.ruleset) else "faint")]
        about = partial(creature_page, creature, load_ruleset(self.ruleset))
        return MenuItem(label, about, self.action_read, "read", section=section)
