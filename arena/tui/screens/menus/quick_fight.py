"""A quick fight: two sides, chosen or rolled, on a generated map."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import attrs

from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.setup import Setup
from arena.engine.state.terms import OptionValue, Team
from arena.play import start as match
from arena.scenario.controls import DEFAULT_ENEMY, PERSON
from arena.scenario.generate.random_sides import might_of, roll_side
from arena.scenario.generate.skirmish import ANY, LANDSCAPES, landscape_for, skirmish
from arena.scenario.model.creature import working_rulesets
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, say, wrap_all
from arena.tui.render.preview import Preview
from arena.tui.render.text import fact, trouble
from arena.tui.screens.menu import About, Item, Menu, seed_question, turned
from arena.tui.screens.menus.bestiary import listed_creatures
from arena.tui.screens.menus.house_rules import HouseRulesScreen, house_rule_lines
from arena.tui.screens.menus.party_picker import MusterScreen, Side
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


class QuickFightScreen(Menu[None]):
    heading, list_width = "Quick fight", 30

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self.plan = QuickFight(match.new_seed() if seed is None else seed, working_rulesets()[0])

    def _change(self, **changes: Any) -> None:
        self.plan = attrs.evolve(self.plan, **changes)

    def keys(self) -> list[Hint]:
        return [
            ("roll", "roll again"),
            *[("house rules", "house rules")] * bool(load_ruleset(self.plan.ruleset).options),
        ]

    def items(self) -> Sequence[Item]:
        plan, page = self.plan, self._page_saying
        party = "chosen" if plan.chosen_party else f"roll {plan.size}"
        enemies = "chosen" if plan.chosen_enemies else "rolled"
        difficulty = say("as chosen", "dim") if plan.chosen_enemies else say(plan.difficulty)
        rules = load_ruleset(plan.ruleset)
        return [
            Item(say("Fight!", "key"), page(""), (), self._fight, "fight"),
            Item(
                say("Party"),
                page("Roll one to six heroes, or choose anyone."),
                say(party),
                partial(self._muster, "Your party", "chosen_party", plan.party),
                "choose them",
                self._turn_size,
            ),
            Item(
                say("Enemies"),
                page("Roll a band to suit the party, or choose anyone."),
                say(enemies),
                partial(self._muster, "The enemies", "chosen_enemies", plan.enemies),
                "choose them",
                self._turn_enemies,
            ),
            Item(say("Ruleset"), lambda width, _: card_lines(rules, width), say(plan.ruleset), turn=self._turn_ruleset),
            Item(say("Difficulty"), page("How mighty the rolled enemies are."), difficulty, turn=self._turn_difficulty),
            Item(say("Landscape"), page(""), say(plan.landscape), turn=self._turn_landscape),
            Item(
                say("Seed"),
                page("One seed gives the same sides, map and dice."),
                say(str(plan.seed)),
                lambda: self.ask(seed_question(lambda seed: self._change(seed=seed))),
                "type one",
                lambda way: self._change(seed=max(0, self.plan.seed + way)),
            ),
        ]

    def _page_saying(self, advice: str) -> About:
        def page(width: int, room: int) -> Sequence[Line]:
            try:
                preview = self.plan.preview
            except ArenaError as error:
                return [trouble(self.game, str(error))]
            lines = [*self._facts(preview), *[say(advice, "dim")] * bool(advice)]
            return preview.under(wrap_all(lines, width), width, room)

        return page

    def _facts(self, preview: Preview) -> Iterator[Line]:
        plan = self.plan
        yield from preview.sides()
        odds = Span(f"{_might(plan.party):.3g} against {_might(plan.enemies):.3g}")
        yield fact("Might", odds, Span("  Ground: ", "dim"), Span(landscape_for(plan.landscape, plan.seed)))
        yield from house_rule_lines(plan.options)

    def _turn_size(self, way: int) -> None:
        plan = self.plan
        self._change(size=plan.size if plan.chosen_party else turned(_SIZES, plan.size, way), chosen_party=())

    def _turn_enemies(self, way: int) -> None:
        self._change(chosen_enemies=() if self.plan.chosen_enemies else self.plan.enemies)

    def _turn_ruleset(self, way: int) -> None:
        self._change(ruleset=turned(working_rulesets(), self.plan.ruleset, way), options={})

    def _turn_difficulty(self, way: int) -> None:
        self._change(difficulty=turned(list(DIFFICULTIES), self.plan.difficulty, way), chosen_enemies=())

    def _turn_landscape(self, way: int) -> None:
        self._change(landscape=turned((ANY, *LANDSCAPES), self.plan.landscape, way))

    def _muster(self, heading: str, field: str, side: Side) -> None:
        ruleset = self.plan.ruleset
        listed = (listing.creature for listing in listed_creatures(self.game.hosted))
        choices = [one for one in listed if one is not None and one.layers(ruleset)]
        screen = MusterScreen(heading, load_ruleset(ruleset), choices, side, _MOST_CHOSEN)
        self.open(screen, lambda chosen: self._change(**{field: chosen}) if chosen else None)

    def act(self, verb: str) -> None:
        if verb == "roll":
            self._change(seed=match.new_seed())
        elif verb == "house rules":
            switched = dict(self.plan.options)
            screen = HouseRulesScreen(load_ruleset(self.plan.ruleset), switched, {})
            self.open(screen, lambda _: self._change(options=switched))

    def _fight(self) -> None:
        from arena.tui.screens.fight import FightScreen

        plan, home = self.plan, self.game.home
        fight = home.begin(plan.setup(), plan.seed, match.controls_for(_TEAMS, home.settings.strength))
        self.open(FightScreen(fight, staging=plan), lambda outcome: self.act("roll") if outcome else None)
