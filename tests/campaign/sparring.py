"""A small fixed world for the gauntlet and the menus, which no balancing of the real one can disturb."""

from functools import cached_property

import attrs
import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.campaign import config, start
from arena.campaign.run import Arena, ArenaResult
from arena.engine.rules import registry
from arena.engine.rules.ruleset import Improvement, Option
from arena.engine.state.components import Component
from arena.engine.state.summaries import Gauge
from arena.scenario.model.creature import CreatureSpec, roster
from tests.standin import StandIn

CONFIG = """
might = [2, 2, 4, 4, 4, 6, 6, 6, 8, 8]
places = [3, 3, 3, 4, 4, 4, 4, 5, 5, 5]
most_enemies = 4
mending = 0.25
experience = [3, 1]
lesson = [4, 2]
scale = {}
names = {knight = "Kestrel", archer = "Alder", cleric = "Corin"}
"""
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
def world(tmp_path):
    """In place of the installed rulesets, the roster's numbers and the gauntlet's."""
    (tmp_path / "config.toml").write_text(CONFIG)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config, "FILE", tmp_path / "config.toml")
        patch.setattr(registry, "_advertised", lambda: dict.fromkeys(["sparring", "wrestling"]))
        for rules in (Sparring(), Wrestling()):
            patch.setitem(registry._loaded, rules.name, rules)
        for name, one in list(roster().items()):
            might = 4.3 if one.hero else 2
            fixed = CreatureSpec(
                name, one.title, f"A {one.title}, for tests.", one.glyph, one.hero, might, one.variant_of
            )
            patch.setitem(roster(), name, fixed)
        config.config.cache_clear()
        yield
    config.config.cache_clear()


def run_after(victories=0, ruleset="sparring", **changes):
    """Waiting on its choice, if it has won at all. `changes` are to its first hero."""
    run = start.new_run(ruleset, 7, "greedy", [roster()[name] for name in PARTY])
    bouts = [ArenaResult("victory", 4, "rest")] * (victories - 1) + [ArenaResult("victory", 4)] * bool(victories)
    arenas = (Arena("open", ("goblin", "goblin")), Arena("ruins", ("orc", "wolf", "wolf"))) * 5
    run = attrs.evolve(run, id="a-run", arenas=arenas, bouts=tuple(bouts))
    return run.with_hero(attrs.evolve(run.heroes[0], **changes))


def play_out(fight):
    player = make_player("greedy")
    while not fight.over:
        fight.apply(command_of(player, fight.decision))
