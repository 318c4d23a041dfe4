"""A small fixed world for the gauntlet and the menus, which no balancing of the real one can disturb."""

from functools import cached_property

import attrs
import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.campaign.choices import travel
from arena.campaign.content import content
from arena.campaign.run import Encounter, Stop, Visit
from arena.campaign.start import new_run
from arena.engine.rules import registry
from arena.engine.rules.ruleset import Improvement, Option
from arena.engine.state.components import Component
from arena.engine.state.summaries import Gauge
from arena.scenario.model.creature import CreatureSpec, roster
from tests.standin import StandIn

PARTY = ("knight", "archer", "cleric")


@attrs.frozen
class Arrows(Component):
    lasting = True
    used: int = 0


class Sparring(StandIn):
    """Its heroes cannot lose."""

    name = "sparring"
    summary = "Wooden swords, for tests."
    card = ("Nobody is really hurt.", "Arrows run out.")
    options = (Option("mud", "The ground is soft.", False), Option("crowd", "Who watches.", "none", ("none", "some")))

    @cached_property
    def bestiary(self):
        hero, monster = {"hp": 60, "speed": 8, "range": 30, "damage": "20"}, {"hp": 4, "speed": 6, "damage": "1"}
        return {name: hero if one.hero else monster for name, one in roster().items()}

    def describe(self, sheet):
        return [("Health", str(sheet.hp)), ("Speed", str(sheet.speed)), *super().describe(sheet)]

    def unsupported(self, sheet):
        return ["Hates mirrors"] * (sheet.hp == 13)

    def gauges(self, battle, who):
        return [Gauge("arrows", 9 - battle.get(who, Arrows).used, 9)]

    def improvements(self, sheet):
        for kind, name, more in (
            ("gear", "Helm", 5),
            ("gear", "Mail", 7),
            ("gear", "Cloak", 1),
            ("training", "Grit", 3),
        ):
            yield Improvement(kind, name, f"+{more} health.", attrs.evolve(sheet, hp=sheet.hp + more))
        yield Improvement("training", "Running", "+1 speed.", attrs.evolve(sheet, speed=sheet.speed + 1))


class Wrestling(Sparring):
    name = "wrestling"
    summary = "No swords at all."
    options = ()

    def improvements(self, sheet):
        return ()


@pytest.fixture
def world():
    """In place of the installed rulesets and the roster's numbers. The bosses are not for these rulesets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(content().goals, "defend")  # It can be lost without a blow.
        for boss in list(content().bosses):
            patch.delitem(content().bosses, boss)
        patch.setattr(registry, "_advertised", lambda: dict.fromkeys(["sparring", "wrestling"]))
        for rules in (Sparring(), Wrestling()):
            patch.setitem(registry._loaded, rules.name, rules)
        for name, one in list(roster().items()):
            might = 4.3 if one.hero else 2
            fixed = CreatureSpec(
                name, one.title, f"A {one.title}, for tests.", one.glyph, one.hero, might, one.variant_of
            )
            patch.setitem(roster(), name, fixed)
        yield


GOBLINS = Encounter(("goblin-boss", "goblin"), "a ford", "Goblin warband")
WOLVES = Encounter(
    ("dire-wolf", "wolf"), "a hayfield", "The old pack", "leader", (("wolf",),), ("Spiny",), "volleys", "idol"
)
FIRST, CAMP, TRADER, EVENT, ELITE, BOSS, LAST = range(7)
ROUTE = (
    Stop("fight", 0, 0, 1, (CAMP, TRADER, EVENT), GOBLINS),
    Stop("camp", 0, 1, 0, (ELITE,)),
    Stop("trader", 0, 1, 1, (ELITE,)),
    Stop("event", 0, 1, 2, (ELITE,), event="chest"),
    Stop("elite", 0, 2, 1, (BOSS,), WOLVES),
    Stop("boss", 0, 3, 1, (LAST,), GOBLINS),
    Stop("boss", 1, 0, 1, (), GOBLINS),
)


def run_at(stop=FIRST, ruleset="sparring", gold=0, level=1, **changes):
    """A run on ROUTE that has just come to that stop, by way of the camp. `changes` are to its first hero."""
    run = attrs.evolve(new_run(ruleset, 7, "greedy", PARTY, level), id="a-run", route=ROUTE, gold=gold)
    run = run.with_hero(attrs.evolve(run.heroes[0], **changes))
    passed = [one for one in (FIRST, CAMP, ELITE, BOSS) if stop == LAST or ROUTE[one].step < ROUTE[stop].step]
    visits = tuple(Visit(one, "victory", 4) if ROUTE[one].encounter else Visit(one) for one in passed)
    return travel(attrs.evolve(run, visits=visits), stop) if passed else run


def play_out(fight):
    player = make_player("greedy")
    while not fight.over:
        fight.apply(command_of(player, fight.decision))
