"""What the player is told of the turns since their own."""

import attrs

from arena.engine.dice.rolling import Roll
from arena.engine.state import events
from arena.engine.state.components import Fate
from arena.tui.render.lines import say, text_of
from arena.tui.render.log import LogLine, log_lines
from arena.tui.render.short_log import short_log
from tests.tui.table import fight_on, on_screen, table

MOB = """
    ggg
    g@g
    ggg
"""


def blow(who, damage, own=False):
    rolls = (Roll("attack", "d6", 4, 3), Roll("defence", "d6", 2))
    event = events.Attacked(who, "Ada", "club", (0, 0), bool(damage), 0.5, damage, rolls=rolls)
    return LogLine(say(event.words(str)), event, say(f"{who} attacks Ada: {damage}."), 1, own)


def rows_of(told):
    return [text_of(row).rstrip() for row in told.rows]


def test_news_that_fits_is_told_whole_after_the_past():
    told = short_log([say("Long ago."), say("Earlier.")], [blow("Orc", 3)], 80, 2)
    assert rows_of(told) == ["Earlier.", "Orc attacks Ada: attack 4 (needs 3), defence 2, 3 damage."]
    assert told.left_out == 0


def test_long_lines_lose_their_dice_before_any_line_is_lost():
    told = short_log([], [blow("Orc", 3), blow("Rat", 0)], 40, 2)
    assert rows_of(told) == ["Orc attacks Ada: 3.", "Rat attacks Ada: 0."]


def test_misses_give_way_to_hits_and_to_the_players_own_blow_in_the_order_they_came():
    news = [blow("Bran", 0, own=True), blow("Orc", 3), blow("Rat", 0), blow("Bat", 0)]
    told = short_log([say("Earlier.")], news, 80, 2)
    assert [row.split()[0] for row in rows_of(told)] == ["Bran", "Orc"]
    assert told.left_out == 2


def test_a_fall_is_not_told_without_the_deed_that_caused_it():
    shove, fall = events.Did("Orc", "shoves", "Ada"), events.Fell("Ada", Fate.PLUNGED, "Orc")
    news = [LogLine(say(one.words(str)), one, say(one.words(str)), 1, False) for one in (shove, fall)]
    told = short_log([], [*news, blow("Rat", 3)], 80, 2)
    assert rows_of(told) == ["Orc shoves Ada.", "Ada plunges into the chasm."]


def test_what_the_players_choice_did_to_an_enemy_outranks_blows_on_nobody_of_theirs():
    drop = events.Did("Orc", "drops the axe")
    news = [LogLine(say(drop.words(str)), drop, say(drop.words(str)), 1, False, caused=True), blow("Rat", 3)]
    assert rows_of(short_log([], news, 80, 1)) == ["Orc drops the axe."]


def test_a_line_that_is_cut_keeps_its_beginning():
    told = short_log([say("Hold the door until the bell has rung three times.")], [], 20, 1)
    assert rows_of(told) == ["Hold the door until…"]


@on_screen
async def test_what_a_mob_did_is_counted_until_the_player_acts_again_and_the_rest_is_a_click_away():
    fight = fight_on(MOB, hero={"speed": 5, "hp": 500}, g={"hp": 500})
    async with table(fight) as seat:
        await seat.press("space")
        await seat.click(*seat.find("4 more: m log"))
        assert "The log" in seat.lines[0]
        await seat.press("escape", "right")
        assert "hero attacks" in seat.text and "more: m log" not in seat.text


def test_a_dropped_weapon_outlasts_any_number_of_wounds():
    dropped = events.Did("Ada", "drops the sword")
    wounds = [attrs.evolve(blow("Orc", 3), suffered=True)] * 5
    news = [LogLine(say(dropped.words(str)), dropped, say(dropped.words(str)), 1, own=False, suffered=True), *wounds]
    assert rows_of(short_log([], news, 80, 2))[0] == "Ada drops the sword."


def test_a_condition_that_befalls_several_at_once_is_one_line():
    fight = fight_on("@gh", h={})
    entries = tuple(events.Entry(events.Gained(who, "stunned"), ("red",)) for who in "gh")
    (told,) = log_lines([attrs.evolve(fight.frames[0], entries=entries)], 0, "red")
    assert text_of(told.line) == "g1, h1 are stunned."
