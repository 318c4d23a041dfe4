"""What the list of actions shows for an entry is what confirming it, and every picker after it, does."""

import pytest

from arena.ai.player import command_of
from arena.ai.registry import make_player
from arena.engine.rules.registry import ruleset_names
from arena.engine.state.picture import picture_of
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.tui.input_modes.action_rows import action_rows
from arena.tui.input_modes.mode import Mode
from arena.tui.input_modes.situation import LastChoices, Situation
from arena.tui.input_modes.turn import TurnMode

MATCHUP = "sorcerer, cleric, bard, hunter v ogre, 3 goblin in open"


def situations(ruleset):
    battle, player = start(load_scenario(MATCHUP).setup(ruleset, seed=3), 3), make_player("greedy")
    while not battle.over and battle.round <= 3:
        decision = battle.decision
        if decision.team == "red" and not decision.reaction and not battle.turn.commands:
            yield Situation(decision, picture_of(battle).through("red"), LastChoices())
        battle.apply(command_of(player, decision))


def confirmed(entry):
    """The orders, and the last draft that was on screen before them."""
    reply, shown = entry.take(TurnMode(entry.situation)), entry.draft
    while isinstance(reply, Mode):
        shown = reply.draft
        reply = reply.press("confirm") or reply
    return reply, shown


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_an_entry_keeps_its_walk_and_its_target(ruleset):
    walks = 0
    for situation in situations(ruleset):
        for target in situation.enemies:
            situation.last_choices.target = None
            for entry in action_rows(situation, target):
                if entry.aimed and target in [harm.target for harm in entry.aimed.forecast.harms]:
                    orders, shown = confirmed(entry)
                    assert orders.commands[:-1] == entry.aimed.commands[:-1], entry.offer
                    meant = situation.enemies if shown.forecast.area else [target]  # An area starts at its best.
                    assert any(harm.target in meant for harm in shown.forecast.harms), entry.offer
                    walks += bool(entry.aimed.walk)
    assert walks


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_help_for_a_friend_starts_on_the_one_whose_gain_was_listed(ruleset):
    helps = 0
    for situation in situations(ruleset):
        for entry in action_rows(situation, next(iter(situation.enemies), None)):
            if entry.draft and entry.offer.purpose == "support" and entry.draft.slot:
                assert confirmed(entry)[1].forecast == entry.draft.forecast, entry.offer
                helps += 1
    assert helps or ruleset == "temperament"
