"""Keys that could betray the player, and do not."""

import attrs

from arena.engine.state.terms import Team
from arena.engine.turns.start import start
from arena.scenario.loading import load_scenario
from arena.storage import Fight, Home, Meta
from arena.testing.stage import setup_from
from arena.tui.input_modes import movement
from tests.standin import STANDIN
from tests.tui.table import STILL, TEAMS, commands, fight_on, first_to_act, on_screen, quiet_home, table


def two_heroes(drawing, ruleset, order, **sheets):
    """`h` is a hero too."""
    setup = setup_from(drawing, ruleset, sheets, teams=TEAMS)
    recruits = tuple(attrs.evolve(one, team="red") if one.id == "h" else one for one in setup.recruits)
    setup = attrs.evolve(setup, recruits=recruits)
    return quiet_home().begin(setup, next(seed for seed in range(200) if list(start(setup, seed).order) == order))


@on_screen
async def test_space_after_a_turn_that_ended_itself_passes_a_reaction_at_once():
    fight = two_heroes("@gh", "dragoncry", ["hero", "g", "h"], hero="rogue", g="orc", h="knight")
    async with table(fight) as seat:
        await seat.press("enter")
        assert fight.decision.reaction
        frames = len(fight.frames)
        await seat.press("space")
        assert len(fight.frames) > frames


@on_screen
async def test_space_after_a_turn_that_ended_itself_spares_the_next_turn_though_an_enemy_acted_between():
    fight = two_heroes("@gh", "dragoncry", ["hero", "g", "h"], hero="archer", g="orc", h="cleric")
    async with table(fight) as seat:
        await seat.press("enter")
        frames = len(fight.frames)
        assert commands(fight, "g")
        await seat.press("space")
        assert "ended by itself" in seat.text and len(fight.frames) == frames


@on_screen
async def test_an_untouched_turn_that_was_ended_is_taken_back_but_not_once_an_enemy_has_acted():
    sheets = {"hero": {"speed": 5}, "h": {"speed": 4}, "g": STILL}
    fight = two_heroes("@h....g", STANDIN, ["hero", "h", "g"], **sheets)
    async with table(fight) as seat:
        await seat.press("space", "backspace")
        assert (fight.decision.actor, commands(fight)) == ("hero", [])
        await seat.press("space", "space", "backspace")
        assert (fight.decision.actor, fight.battle.round) == ("hero", 2)


@on_screen
async def test_enter_asks_before_it_walks_a_frail_hero_into_reach_of_a_brute():
    fight = fight_on("@....g", hero={"speed": 5, "hp": 6, "damage": "1"}, g={"speed": 0, "hp": 50, "damage": "9"})
    async with table(fight) as seat:
        await seat.press("enter")
        assert "Go on? ! there you could go down: 67%, against 0% here" in seat.text
    assert commands(fight) == []


@on_screen
async def test_enter_asks_before_it_walks_a_caster_into_melee_for_less_than_a_spell_deals_from_here():
    fight = first_to_act("@......z", "srd5", hero="cleric", z="zombie")
    async with table(fight) as seat:
        seat.screen.mode.proposal = movement.towards(seat.screen.mode.situation, (7, 0))
        await seat.press("enter")
        assert "Go on? ! from here, " in seat.text and "and risks less" in seat.text


@on_screen
async def test_enter_asks_before_it_walks_to_the_edge_of_a_chasm():
    fight = first_to_act(".......\n@.....g\n####::#", "srd5", hero="knight", g="orc")
    async with table(fight) as seat:
        await seat.press("enter")
        assert "there you could be forced into the chasm" in seat.text
    assert commands(fight) == []


@on_screen
async def test_enter_closes_in_with_the_chosen_sword_though_the_bow_would_reach():
    fight = first_to_act("@" + "." * 10 + "z", "srd5", hero="rogue", z="zombie")
    async with table(fight) as seat:
        sword = next(offer for offer in fight.decision.offers if offer.label == "Shortsword")
        seat.screen.mode.situation.last_choices.attacks["hero"] = sword.action, sword.variant
        await seat.press("tab")
        assert "close in on z1" in seat.text
        await seat.press("w")
        assert seat.screen.mode.draft.harm.target == "z"


@on_screen
async def test_a_hint_to_move_leaves_its_target_marked():
    fight = fight_on("g.@..h", g=STILL, h={"speed": 0, "hp": 1, "damage": "9"})
    async with table(fight) as seat:
        assert seat.screen.mode.target == "g"
        await seat.press("s")
        assert "then go for h1" in seat.text
        await seat.press("enter", "enter")
    assert commands(fight)[1] == ("attack", "h")


@on_screen
async def test_resuming_keeps_the_target():
    fight = fight_on("g@.g", g=STILL, hero={"speed": 5, "range": 5})
    async with table(fight) as seat:
        await seat.press("tab", "Q")
    async with table(Fight.resume(fight.path)) as seat:
        assert seat.screen.mode.target == "g2"


@on_screen
async def test_a_war_machine_is_walked_to_and_fired_in_one_go():
    setup = load_scenario("parley").setup("temperament")
    hero = next(one for one in setup.recruits if one.team == setup.terms.teams[0].name)
    foe = next(one for one in setup.recruits if one.team != hero.team)
    recruits = attrs.evolve(hero, square=(9, 4)), attrs.evolve(foe, square=(17, 5))
    setup = attrs.evolve(setup, recruits=recruits)
    fight = quiet_home().begin(setup, next(n for n in range(50) if start(setup, n).decision.actor == hero.id))
    async with table(fight) as seat:
        await seat.press("a", *"fire cat", "enter", "enter")
        if "Go on?" in seat.text:
            await seat.press("enter")
    played = [frame.command for frame in fight.frames if frame.actor == hero.id]
    assert played[0].action == "move" and played[1].variant.startswith("catapult")


@on_screen
async def test_the_square_where_a_charge_would_end_is_marked():
    fights = (first_to_act("@" + "." * gap + "z", "stride", hero="barbarian", z="zombie") for gap in range(3, 24))
    fight = next(one for one in fights if not one.decision.offer("charge").blocked)
    async with table(fight) as seat:
        await seat.press("x")
        assert "» z1" in seat.text


@on_screen
async def test_escape_on_a_rulesets_card_leaves_the_fight_and_the_card_unseen():
    home = quiet_home(cards_seen=())
    fight = fight_on("@...g", ruleset="srd5", home=home, hero="knight", g="orc", teams=(Team("red"), Team("blue")))
    async with table(fight, home=home) as seat:
        assert "New to you" in seat.text
        await seat.press("escape")
        assert not seat.running
    assert Home.local().settings.cards_seen == ()


@on_screen
async def test_a_fight_that_the_ai_played_throughout_is_no_record():
    home = quiet_home()
    fight = fight_on("@g", home=home, hero={"speed": 5, "hp": 500}, meta=Meta("pit"))
    async with table(fight, home=home) as seat:
        await seat.press("Z")
        assert "Victory" in seat.text
    assert home.records.best("pit") is None
