"""A quick fight: two sides, chosen or rolled, on a generated map."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import attrs

from arena.engine.dice.rolling import derive_seed
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue, Team
from arena.play import start as match
from arena.scenario.controls import DEFAULT_ENEMY, PERSON
from arena.scenario.generate.random_sides import might_of, roll_side
from arena.scenario.generate.skirmish import ANY, LANDSCAPES, landscape_for, skirmish
from arena.scenario.model.creature import working_rulesets
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, say, sentence, wrap_all
from arena.tui.render.preview import Preview
from arena.tui.render.text import fact, paragraphs
from arena.tui.screens.base import KeyHint
from arena.tui.screens.menu import Details, MenuItem, MenuScreen, next_value
from arena.tui.screens.menus.bestiary import MIGHT, listed_creatures
from arena.tui.screens.menus.house_rules import HouseRulesScreen, house_rule_lines
from arena.tui.screens.menus.party_picker import PartyPickerScreen, Side
from arena.tui.screens.ruleset_card import card_lines

DIFFICULTIES = {"easy": 0.55, "fair": 0.8, "hard": 1.0, "deadly": 1.3}
"""The enemies' might, as a share of the party's."""
_TEAMS = (Team("party", PERSON), Team("foes", DEFAULT_ENEMY))
_HERO_MIGHT = 4.3
"""Also what a creature counts for when its file does not say."""
_SIZES = (1, 2, 3, 4, 5, 6)
_MOST_CHOSEN = 20


def _might(side: Side) -> float:
    return might_of(side) + _HERO_MIGHT * sum(not creature.might for creature in side)


@attrs.frozen(slots=False)
class QuickFight:
    """Whatever is not chosen is rolled from the seed."""

    seed: int
    ruleset: str
    size: int = 3
    difficulty: str = "fair"
    landscape: str = ANY
    chosen_party: Side = ()
    chosen_enemies: Side = ()
    options: Mapping[str, OptionValue] = attrs.field(factory=dict)

    @cached_property
    def party(self) -> Side:
        seed = derive_seed(self.seed, "party")
        return self.chosen_party or roll_side(self.size * _HERO_MIGHT, seed, heroes=True, most=self.size)

    @cached_property
    def enemies(self) -> Side:
        might = _might(self.party) * DIFFICULTIES[self.difficulty]
        return self.chosen_enemies or roll_side(might, derive_seed(self.seed, "enemies"))

    @property
    def rulesets(self) -> list[str]:
        return [name for name in working_rulesets() if all(one.layers(name) for one in (*self.party, *self.enemies))]

    def setup(self, ruleset: str | None = None, *, seed: int = 0) -> Setup:
        """The map is always its own seed's: another is only for the dice."""
        ruleset = ruleset or self.ruleset
        return skirmish(
            ruleset,
            self.party,
            self.enemies,
            seed=self.seed,
            landscape=self.landscape,
            teams=_TEAMS,
            title="Quick fight",
            options=self.options if ruleset == self.ruleset else None,
        )

    @cached_property
    def preview(self) -> Preview:
        return Preview(self.setup(), _TEAMS[0].name, self.seed)


class QuickFightScreen(MenuScreen[None]):
    """A form for a QuickFight, beside its preview."""

    BINDINGS = [bind("roll", "roll", "roll again"), bind("house rules", "house_rules", "house rules")]
    heading = "Quick fight"

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self.choices = QuickFight(match.new_seed() if seed is None else seed, working_rulesets()[0])

    def _change(self, **changes: Any) -> None:
        self.choices = attrs.evolve(self.choices, **changes)

    def key_hints(self) -> list[KeyHint]:
        has_options = load_ruleset(self.choices.ruleset).options
        return [hint for hint in super().key_hints() if has_options or hint[0] != "house rules"]

    def items(self) -> Sequence[MenuItem]:
        choices, page = self.choices, self._page_saying
        party = "chosen" if choices.chosen_party else f"roll {choices.size}"
        enemies = "chosen" if choices.chosen_enemies else "rolled"
        difficulty = say("as chosen", "dim") if choices.chosen_enemies else choices.difficulty
        rules, cycle = load_ruleset(choices.ruleset), self._cycle

        def side(label: str, advice: str, value: str, change: Callable[[int], None]) -> MenuItem:
            return MenuItem(label, page(advice), partial(self._pick_side, label.lower()), "choose them", value, change)

        def choice(field: str, details: Details, change: Callable[[int], None], value: Line | str = "") -> MenuItem:
            return MenuItem(sentence(field), details, value=value or getattr(choices, field), change=change)

        harder = cycle("difficulty", list(DIFFICULTIES), chosen_enemies=())
        ask = partial(self.ask_for_seed, lambda seed: self._change(seed=seed))
        seeds = page("One seed gives the same sides, map and dice.")
        return [
            MenuItem(say("Fight!", "key"), page(MIGHT), self._fight, "fight"),
            side("Party", "Roll one to six heroes, or choose anyone.", party, self._change_size),
            side("Enemies", "Roll a band to suit the party, or choose anyone.", enemies, self._change_enemies),
            choice("ruleset", lambda w, _: card_lines(rules, w), cycle("ruleset", working_rulesets(), options={})),
            choice("difficulty", page("How much might the rolled enemies have."), harder, difficulty),
            choice("landscape", page(""), cycle("landscape", (ANY, *LANDSCAPES))),
            MenuItem("Seed", seeds, ask, "type one", str(choices.seed), self._change_seed),
        ]

    def _cycle(self, field: str, values: Sequence[str], **resets: Any) -> Callable[[int], None]:
        return lambda way: self._change(**{field: next_value(values, getattr(self.choices, field), way)}, **resets)

    def _page_saying(self, advice: str) -> Details:
        def page(width: int, room: int) -> Sequence[Line]:
            preview = self.choices.preview
            lines = [*self._facts(preview), *paragraphs(advice, "dim")]
            return preview.under(wrap_all(lines, width), width, room)

        return page

    def _facts(self, preview: Preview) -> Iterator[Line]:
        choices = self.choices
        yield from preview.sides()
        odds = Span(f"{_might(choices.party):.3g} against {_might(choices.enemies):.3g}")
        yield fact("Might", odds, Span("  Ground: ", "dim"), Span(landscape_for(choices.landscape, choices.seed)))
        yield from house_rule_lines(choices.options)

    def _change_size(self, way: int) -> None:
        choices = self.choices
        size = choices.size if choices.chosen_party else next_value(_SIZES, choices.size, way)
        self._change(size=size, chosen_party=())

    def _change_enemies(self, way: int) -> None:
        self._change(chosen_enemies=() if self.choices.chosen_enemies else self.choices.enemies)

    def _change_seed(self, way: int) -> None:
        self._change(seed=max(0, self.choices.seed + way))

    def _pick_side(self, side: str) -> None:
        ruleset, heading = self.choices.ruleset, "Your party" if side == "party" else "The enemies"
        listed = (listing.creature for listing in listed_creatures(self.game.hosted))
        creatures = [one for one in listed if one is not None and one.layers(ruleset)]
        screen = PartyPickerScreen(heading, load_ruleset(ruleset), creatures, getattr(self.choices, side), _MOST_CHOSEN)
        self.open(screen, lambda chosen: self._change(**{f"chosen_{side}": chosen}) if chosen else None)

    def action_roll(self) -> None:
        self._change(seed=match.new_seed())

    def action_house_rules(self) -> None:
        switched = dict(self.choices.options)
        screen = HouseRulesScreen(load_ruleset(self.choices.ruleset), switched, {})
        self.open(screen, lambda _: self._change(options=switched))

    def _fight(self) -> None:
        from arena.tui.screens.fight import FightScreen

        choices, home = self.choices, self.game.home
        fight = home.begin(choices.setup(), choices.seed, match.controls_for(_TEAMS, home.settings.strength))
        self.open(FightScreen(fight, staging=choices), lambda outcome: self.action_roll() if outcome else None)
