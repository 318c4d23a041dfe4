"""A turn, played with keys and the mouse."""

import re

import attrs

from arena.engine.state.terms import Goal, Objective, Team
from arena.engine.state.triggers import Trigger, When
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.storage import Fight, Replay
from arena.testing.stage import setup_from
from arena.tui.input_modes.turn import TurnMode
from tests.standin import STANDIN
from tests.tui.table import STILL, TEAMS, commands, fight_on, first_to_act, on_screen, quiet_home, table

HALL = """
    ############
    #..........#
    #.@....g...#
    #..........#
    ############
"""


@on_screen
async def test_arrows_letters_and_the_number_pad_each_step_at_once():
    fight = fight_on(HALL, g=STILL)
    async with table(fight) as seat:
        await seat.press("right", "u", "2", "end", "home")
    assert commands(fight) == [("move", square) for square in [(3, 2), (4, 1), (4, 2), (3, 3), (2, 2)]]


@on_screen
async def test_stepping_into_an_enemy_attacks_it_and_into_a_wall_says_why_not():
    fight = fight_on("#@g.#", g=STILL)
    async with table(fight) as seat:
        await seat.press("left")
        assert "The way is blocked: wall." in seat.text
        await seat.press("right")
    assert commands(fight) == [("attack", "g")]


@on_screen
async def test_a_step_goes_past_a_friend():
    fight = fight_on("@A....g", A={}, g=STILL)
    async with table(fight) as seat:
        await seat.press("right")
    assert commands(fight) == [("move", (2, 0))]


@on_screen
async def test_enter_walks_into_reach_and_strikes_having_shown_the_path_and_the_odds():
    fight = fight_on(HALL, g=STILL)
    async with table(fight) as seat:
        assert "@1◆ ◆ ◆ ◆ g1" in seat.text
        assert "hit 67%  fells 0%  avg 2.3" in seat.text
        await seat.press("enter")
    assert commands(fight) == [("move", (6, 2)), ("attack", "g")]


@on_screen
async def test_enter_closes_in_on_a_target_out_of_reach():
    fight = fight_on("@..........g", g=STILL)
    async with table(fight) as seat:
        assert "out of reach this turn" in seat.text
        await seat.press("enter")
    assert commands(fight) == [("move", (5, 0))]


@on_screen
async def test_tab_picks_the_next_target():
    fight = fight_on("g@..g", g=STILL)
    async with table(fight) as seat:
        await seat.press("tab", "enter")
    assert commands(fight)[-1] == ("attack", "g2")


@on_screen
async def test_the_blow_is_held_when_the_walk_reveals_an_enemy():
    fight = fight_on(
        """
        ####s##
        ####.##
        @....g.
        """,
        g=STILL,
        s=STILL,
    )
    async with table(fight) as seat:
        await seat.press("enter")
        assert "spots s1 s" in seat.text
    assert [command[0] for command in commands(fight)] == ["move"]


@on_screen
async def test_a_shot_shows_its_line_its_cover_and_the_rule_behind_each_modifier():
    async with table(fight_on("@..=.g", hero={"speed": 5, "range": 8}, g=STILL)) as seat:
        assert "@1× × =×× g1" in seat.text
        assert "range 5, half cover" in seat.text
        assert any("+1 cover" in line and line.endswith("GR-4") for line in seat.lines)
        await seat.press("o")
        assert "Whatever is in sight can be shot at" in seat.text


@on_screen
async def test_shift_walks_until_something_happens():
    fight = fight_on("@..g....", g=STILL)
    async with table(fight) as seat:
        await seat.press("shift+right")
    assert commands(fight) == [("move", (2, 0))]


@on_screen
async def test_the_cursor_looks_at_a_square_and_walks_to_it():
    fight = fight_on("@.~.....g", g=STILL)
    async with table(fight) as seat:
        await seat.press("x", "right", "right")
        assert "Shallows" in seat.text
        assert "move 3 of 5" in seat.text
        await seat.press("enter")
    assert commands(fight) == [("move", (2, 0))]


@on_screen
async def test_the_mouse_shows_what_it_points_at_and_a_click_does_it():
    fight = fight_on(HALL, g=STILL)
    async with table(fight) as seat:
        await seat.hover(*seat.place_of((4, 1)))
        assert "move 2 of 5" in seat.text
        await seat.click(*seat.place_of((4, 1)))
        await seat.hover(*seat.place_of((1, 1)))
        await seat.press("down")
        await seat.click(*seat.place_of((7, 2)))
        assert len(commands(fight)) == 2, "a tap that was not pointed first only shows"
        await seat.click(*seat.place_of((7, 2)))
    assert commands(fight) == [("move", (4, 1)), ("move", (4, 2)), ("move", (6, 2)), ("attack", "g")]


@on_screen
async def test_backspace_takes_back_a_move_but_not_a_blow():
    fight = fight_on("@.g", g=STILL)
    async with table(fight) as seat:
        await seat.press("right", "backspace")
        assert fight.battle.squares["hero"] == (0, 0)
        assert "@1◆ g1" in seat.text
        await seat.press("enter", "backspace")
        assert "that rolled no dice" in seat.text


@on_screen
async def test_a_sheet_gives_the_enemys_odds_against_you():
    async with table(fight_on("@.....g", hero={"speed": 5, "hp": 6}, g={"damage": "2d4"})) as seat:
        await seat.press("i")
        assert "hit 67%, avg 3.3, fells 25% once in place" in seat.text
        assert "Damage  2d4" in seat.text


@on_screen
async def test_a_hint_gives_a_reason_and_is_counted_as_help_like_letting_the_ai_play():
    fight = fight_on("@g", g=STILL)
    async with table(fight) as seat:
        await seat.press("s")
        assert "The tactician would: Attack" in seat.text
        assert seat.screen.mode.choice.note.split()[0].capitalize() in seat.text
        await seat.press("escape", "z")
        assert fight.battle.round == 2
        assert seat.screen.mode is not None, "the AI played one turn only"
    assert ("attack", "g") in commands(fight)
    assert fight.help_taken == {"hint": 1, "auto": 1}


@on_screen
async def test_an_enemy_out_of_sight_is_drawn_nowhere_until_it_has_been_seen():
    drawing = """
        @.#g.
        ..#..
        .....
    """
    async with table(fight_on(drawing, hero={"speed": 9}, g=STILL)) as seat:
        field = lambda: "\n".join(line[:50] for line in seat.lines[1:16])  # noqa: E731
        assert "g" not in field()
        await seat.press("n", "n", "right")
        assert "g1" in field()
        await seat.press("left", "y", "y")
        assert "g?" in field()


@on_screen
async def test_objectives_their_squares_and_exits_are_on_screen():
    hold = Objective(Goal.HOLD, rounds=3, squares=((8, 0),))
    fight = fight_on("@>.........g", teams=(Team("red", objectives=(hold,)), Team("blue", "greedy")), g=STILL)
    async with table(fight) as seat:
        assert "Hold the ground (0/3 rounds)" in seat.lines[0]
        assert "·□" in seat.text
        await seat.press("right")
        assert seat.lines[-1].startswith("> leave")


@on_screen
async def test_coming_reinforcements_and_the_enemys_aim_are_on_screen():
    teams = (Team("red"), Team("blue", "greedy", (Objective(Goal.SURVIVE, rounds=9),)))
    setup = setup_from("@.g.g", STANDIN, {"hero": {"speed": 5}, "g": STILL}, teams=teams)
    *present, late = setup.recruits
    setup = attrs.evolve(setup, recruits=(*present, attrs.evolve(late, arrives=3)))
    async with table(quiet_home().begin(setup, 1)) as seat:
        assert "more enemies in round 3 · blue: Survive 9 rounds" in seat.text


@on_screen
async def test_with_no_enemy_in_sight_enter_heads_for_the_objective():
    teams = (Team("red", objectives=(Objective(Goal.ESCAPE),)), Team("blue", "greedy"))
    fight = fight_on("@...>#g", teams=teams, g=STILL)
    async with table(fight) as seat:
        assert "head for the exit" in seat.text
        await seat.press("enter", ">")
    assert fight.outcome.winner == "red"


@on_screen
async def test_rebound_keys_work_and_the_prompts_name_them():
    home = quiet_home(keys={"end": ("x",)})
    fight = fight_on(HALL, home=home, g=STILL)
    async with table(fight, home=home) as seat:
        assert "x end" in seat.lines[-1]
        await seat.press("space", "x")
    assert commands(fight) == [("end",)]


@on_screen
async def test_leaving_frees_the_save_at_the_same_decision():
    fight = fight_on(HALL, g=STILL)
    async with table(fight) as seat:
        await seat.press("right", "Q")
    with Fight.resume(fight.path) as resumed:
        assert resumed.battle.squares["hero"] == (3, 2)


@on_screen
async def test_two_people_at_one_keyboard_each_see_through_their_own_eyes():
    async with table(fight_on("@.#.g", teams=(Team("red"), Team("blue")))) as seat:
        assert "@1" in seat.lines[8] and "g1" not in seat.lines[8][:50]
        await seat.press("space")
        assert "g1" in seat.lines[8] and "@1" not in seat.lines[8][:50]


@on_screen
async def test_a_creature_that_can_neither_move_nor_strike_is_told_so():
    async with table(fight_on("@" + "." * 9 + "g", g=STILL)) as seat:
        await seat.press("enter")
        assert "No steps left · nobody in reach" in seat.text


@on_screen
async def test_a_sheet_warns_of_a_shove_into_the_chasm_from_the_side_that_would_do_it():
    async with table(first_to_act(".....\n.@.g.\n.:...", "srd5", hero="fighter", g="orc")) as seat:
        await seat.press("i")
        assert re.search(r"Shove away .*into the chasm \(\d+%\) once in place", seat.text)


@on_screen
async def test_with_no_enemy_ever_seen_enter_goes_looking():
    fight = fight_on("@.......+.g", g=STILL)
    async with table(fight) as seat:
        assert "head for unsearched ground" in seat.text
        await seat.press("enter")
    assert commands(fight) == [("move", (5, 0))]


@on_screen
async def test_the_ai_can_be_left_to_play_the_fight_out_and_that_is_noted():
    fight = fight_on("@..........g", g={"speed": 0, "hp": 30}, hero={"speed": 5, "hp": 500})
    async with table(fight) as seat:
        await seat.press("Z")
        assert "Victory" in seat.text
    assert fight.help_taken == {"auto": fight.battle.round}


@on_screen
async def test_enter_goes_on_with_a_spell_and_any_other_action_asks_before_wasting_it():
    fight = first_to_act("@.....z", "dragoncry", hero="sorcerer", z="zombie")
    fight.apply(fight.decision.offer("cast", "fireball").command("z"))
    fight.apply(fight.decision.default)
    async with table(fight) as seat:
        await seat.press("a", *"spark", "enter", "enter")
        assert 'gives up "Go on with Fireball"' in seat.text
        await seat.press("escape", "escape", "enter")
    assert [command[0] for command in commands(fight)] == ["cast", "keep_casting"]


@on_screen
async def test_enter_spends_no_spell_slot_after_the_action():
    fight = first_to_act("@....z", "srd5", hero="cleric", z="zombie")
    async with table(fight) as seat:
        await seat.press("enter", "enter", "enter", "enter")
        assert "has a price" in seat.text
    assert [command[0] for command in commands(fight)] == ["move", "attack"]


@on_screen
async def test_a_key_to_end_a_turn_that_ended_by_itself_does_not_skip_the_next_hero():
    drawing, sheets = "@gh", {"hero": "fighter", "g": "zombie", "h": "fighter"}
    setup = setup_from(drawing, "dragoncry", sheets, teams=TEAMS)
    recruits = tuple(attrs.evolve(one, team="red") if one.id == "h" else one for one in setup.recruits)
    setup = attrs.evolve(setup, recruits=recruits)
    seed = next(seed for seed in range(200) if list(start(setup, seed).order) == ["hero", "h", "g"])
    fight = quiet_home().begin(setup, seed)
    async with table(fight) as seat:
        await seat.press("enter", "space")
        assert "ended by itself" in seat.text
        assert fight.decision.actor == "h"
        await seat.press("space")
    assert commands(fight, "h") == [("end",)]


@on_screen
async def test_looking_at_a_war_machine_shows_its_numbers():
    fight = quiet_home().begin(load_scenario("parley").setup("temperament"), 1)
    async with table(fight) as seat:
        await seat.hover(*seat.place_of((11, 4)))
        assert re.search(r"Catapult.*attack\W+13", seat.text, re.DOTALL)


@on_screen
async def test_a_defence_that_would_cost_more_than_it_stops_asks_first():
    fight = first_to_act("@z", "ubiquity", hero="knight", z="skeleton")
    async with table(fight) as seat:
        for _ in range(10):
            if fight.decision.reaction:
                break
            await seat.press("space")
        for _ in range(3):
            if "more damage" not in seat.text:
                await seat.press("tab")
        assert re.search(r"costs \d\.\d more damage", seat.text)
        await seat.press("enter")
        assert "more harm than good" in seat.text
        assert fight.decision.reaction


@on_screen
async def test_the_chance_of_any_damage_is_shown_where_hits_often_do_none():
    async with table(first_to_act("@z", "ubiquity", hero="rogue", z="knight")) as seat:
        odds = seat.screen.mode.draft.harm.odds
        assert f" in {1 - odds.damage[0]:.0%}" in seat.text


@on_screen
async def test_the_last_target_gives_way_to_a_better_blow_at_hand():
    fight = first_to_act("z@.......y", "stride", hero="barbarian", z="boar", y="boar")
    async with table(fight) as seat:
        situation = seat.screen.mode.situation
        situation.last_choices.target = "y"
        assert (TurnMode(situation).target, TurnMode(situation, "y").target) == ("z", "y")


@on_screen
async def test_a_target_that_is_out_of_reach_is_named_since_another_may_not_be():
    async with table(fight_on("g" + "." * 9 + "@" + "." * 9 + "g", g=STILL)) as seat:
        await seat.press("tab", "enter", "tab")
        assert "g1 is out of reach" in seat.text


@on_screen
async def test_a_hint_to_move_puts_the_cursor_where_it_means():
    async with table(fight_on("@...g", g=STILL)) as seat:
        await seat.press("s")
        (to,) = seat.screen.mode.choice.command.picks
        assert f"The tactician would: Move {to[0]} steps, to the cursor" in seat.text
        assert seat.screen.scene(28).cursor == to


@on_screen
async def test_giving_up_asks_first_and_is_a_defeat_that_replays():
    fight = fight_on("@...g", g=STILL)
    async with table(fight) as seat:
        await seat.press("C", "C", "escape")
        assert isinstance(seat.screen.mode, TurnMode) and not fight.over
        await seat.press("C", "enter")
        assert "Defeat" in seat.text and "red gave up" in seat.text
    assert Replay.open(fight.path).picture.outcome.winner == "blue"


@on_screen
async def test_enter_reloads_an_empty_gun_rather_than_walking_up_to_punch():
    fight = first_to_act("@" + "." * 9 + "g", "stride", hero="hunter", g="zombie")
    async with table(fight) as seat:
        await seat.press("enter")
        while fight.battle.round == 1:
            await seat.press("space")
        assert seat.screen.mode.attacks, "it could punch"
        await seat.press("enter")
    assert [command[0] for command in commands(fight) if command[0] != "end"][:2] == ["attack", "reload"]


@on_screen
async def test_enter_sends_every_beam_of_a_cantrip_at_the_target():
    fight = first_to_act("@" + "." * 10 + "z", "srd5", hero="warlock-5", z="zombie")
    async with table(fight) as seat:
        assert "Eldritch blast → z1" in seat.text
        await seat.press("enter")
    assert commands(fight)[0][1:] == (("z", "z"),)


@on_screen
async def test_pointing_at_a_crate_walks_up_to_break_it_but_never_to_a_keg():
    fight = fight_on("@..$#g\n...!##", g=STILL)
    async with table(fight) as seat:
        await seat.press("x", "right", "right", "right", "down", "enter")
        assert commands(fight) == []
        await seat.press("up", "enter")
    assert commands(fight)[:2] == [("move", (2, 0)), ("break", (3, 0))]


@on_screen
async def test_the_cursor_jumps_to_a_lever_and_enter_walks_up_to_pull_it():
    lever = Trigger(When(lever=(4, 0)), say="Click.")
    fight = quiet_home().begin(
        setup_from("@...#g", STANDIN, {"hero": {"speed": 5}, "g": STILL}, teams=TEAMS, triggers=(lever,)), 1
    )
    async with table(fight) as seat:
        await seat.press("x", "shift+tab", "enter")
    assert [command[0] for command in commands(fight)[:2]] == ["move", "pull"]
