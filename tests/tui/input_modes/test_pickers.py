"""Each awkward kind of offer is played from the screen, which has no code for any of them."""

import attrs

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Edge, Forecast, Heal
from arena.engine.actions.slots import Slot, SlotKind
from arena.engine.state.arrivals import add_prop
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.events import Did
from arena.engine.state.summaries import Movement, Risk
from tests.standin import Attack, StandIn
from tests.tui.table import STILL, commands, fight_on, on_screen, table


def knowing(*actions):
    return {"speed": 5, "hp": 500, "knows": actions}


@on_screen
async def test_an_area_shows_the_odds_of_everyone_in_it_and_asks_before_catching_an_ally():
    fight = fight_on("@...A.gg", hero=knowing("blast"), A={}, g=STILL)
    async with table(fight) as seat:
        await seat.press("a", *"bla", "enter")
        assert "ALLY" not in seat.text, "it starts where no friend is caught"
        await seat.press(*["left"] * (seat.screen.mode.current[0] - 5))
        assert any("A1 ALLY" in line and "83%" in line for line in seat.lines)
        assert any("g1 g1" in line and "83%" in line for line in seat.lines)
        await seat.press("enter")
        assert "Go on? ! catches A" in seat.text
        await seat.press("escape", "right", "enter")
    assert commands(fight) == [("blast", (6, 0))]


@on_screen
async def test_an_attack_on_several_takes_them_one_by_one():
    fight = fight_on(".g.\ng@g", hero=knowing("sweep"), g=STILL)
    async with table(fight) as seat:
        await seat.press("a", *"swe", "enter", "enter", "space")
        assert "Pick at least 2." in seat.text
        await seat.press("tab", "enter", "space")
    assert commands(fight) == [("sweep", ("g1", "g3"))]


@on_screen
async def test_a_charge_shows_its_path():
    fight = fight_on("@......g", hero=knowing("charge"), g=STILL)
    async with table(fight) as seat:
        await seat.press("a", *"cha", "enter")
        assert "@1◆ ◆ ◆ ◆ ◆ ◆ g1" in seat.text
        await seat.press("enter")
    assert commands(fight) == [("charge", "g")]
    assert fight.battle.squares["hero"] == (6, 0)


@on_screen
async def test_a_large_creature_fills_its_squares_and_steps_and_is_struck_as_one():
    fight = fight_on("@....\n...g.\n.....", hero={"speed": 5, "size": 2}, g={**STILL, "size": 2})
    async with table(fight) as seat:
        assert "@1─┐" in seat.text and "g1─┐" in seat.text
        await seat.press("right", "right")
    assert commands(fight) == [("move", (1, 0)), ("attack", "g")]


def ambush():
    """The goblin comes into the hero's reach in each of its turns, if the hero keeps stepping away."""
    return fight_on("..........@..g", hero=knowing("ready"), g={"hp": 500})


async def ready_and_retreat(seat):
    await seat.press("left", "left", "a", *"ready", "enter", "space")


@on_screen
async def test_a_reaction_shows_its_trigger_and_odds_and_no_key_that_moves_answers_it():
    fight = ambush()
    async with table(fight) as seat:
        await ready_and_retreat(seat)
        assert "G comes into hero's reach." in seat.text
        assert "hit 67%" in seat.text
        await seat.press(*"hjklyubnHJKLYUBN12346789", "left", "up")
        assert fight.decision.reaction
        await seat.press("enter")
    assert commands(fight)[-1] == ("riposte",)


@on_screen
async def test_always_and_never_answer_for_the_rest_of_the_fight_until_withdrawn():
    for key, answer in (("A", "riposte"), ("V", "pass")):
        fight = ambush()
        async with table(fight) as seat:
            await ready_and_retreat(seat)
            await seat.press(key)
            await ready_and_retreat(seat)
            assert not fight.decision.reaction
            assert commands(fight).count((answer,)) == 2
            await seat.press("A")
            await ready_and_retreat(seat)
            assert fight.decision.reaction


@on_screen
async def test_the_list_sets_attacks_side_by_side_says_what_is_blocked_and_filters():
    async with table(fight_on("@...g", hero=knowing("charge", "sweep", "ready"), g=STILL)) as seat:
        await seat.press("a")
        rows = {line[2:].split()[0]: " ".join(line[2:].split()[1:]) for line in seat.lines[1:12] if line[1:2] == " "}
        assert rows["Attack"].startswith("67% 2.3 0% walk 3 · hit needs 3 on d6")
        assert rows["Charge"].startswith("67% 4.3 0%")
        assert rows["Sweep"] == "no: needs two enemies"
        assert rows["Ready"] == "Strike the first enemy to come beside you."
        await seat.press(*"rea")
        assert "Ready" in seat.text and "Charge" not in seat.text


class Errand(Action):
    id, label, help = "errand", "Errand", "One of each remaining kind of slot."

    def slot(self, battle, actor, picks):
        slots = (
            Slot(SlotKind.CHOICE, "How", ("a", "b"), labels={"a": "gently", "b": "roughly"}),
            Slot(SlotKind.DIRECTION, "Which way", ((1, 0), (0, 1))),
            Slot(SlotKind.ITEM, "With", tuple(battle.all(Prop))),
            Slot(SlotKind.SQUARE, "Where", ((1, 0), (2, 0))),
        )
        return slots[len(picks)] if len(picks) < len(slots) else None

    def blocked(self, battle, actor):
        return "ran too far" if battle.turn.spent > 2 else None

    def perform(self, battle, actor, picks):
        battle.emit(Did(actor, "runs an errand"))


class Fussy(StandIn):
    """Only two steps keep the action, and a step away from an enemy provokes."""

    name = "fussy"

    def begin(self, battle):
        for x, item in enumerate(("rope", "lamp"), 1):
            add_prop(battle, Prop(PropKind.ITEM, item, "(", ((x, 0),)))

    def actions(self, battle, actor):
        return (*super().actions(battle, actor), Errand())

    def movement(self, battle, actor):
        return Movement(battle.sheets[actor].speed - battle.turn.spent, 2 - battle.turn.spent)

    def step_risk(self, battle, who, origin, to):
        return Risk("provokes a blow", "GR-2", damage=2.5) if battle.enemies_within(who, 1, 1, origin) else None


@on_screen
async def test_choices_directions_items_and_squares_each_have_a_picker():
    fight = fight_on("@......g", ruleset=Fussy(), g=STILL)
    async with table(fight) as seat:
        await seat.press("a", *"err", "enter", "down")
        assert "How roughly" in seat.text
        await seat.press("enter", "up")
        assert "Not to the north." in seat.text
        await seat.press("down", "enter", "tab")
        assert "With lamp" in seat.text
        await seat.press("enter", "right", "right", "enter")
        assert "That is out of reach." in seat.text
        await seat.press("left", "enter")
    assert commands(fight) == [("errand", "b", (0, 1), "lamp@2,0", (2, 0))]


@on_screen
async def test_a_step_that_provokes_asks_first():
    fight = fight_on("...@g", ruleset=Fussy(), g=STILL)
    async with table(fight) as seat:
        await seat.press("left", "left", "y")
        assert "Go on? ! provokes a blow" in seat.text
        assert "2.5 damage" in seat.text
        assert not commands(fight)
        await seat.press("enter")
    assert commands(fight) == [("move", (2, 0))]


@on_screen
async def test_the_step_that_gives_up_the_action_asks_first_and_a_run_stops_before_it():
    fight = fight_on("g........@", ruleset=Fussy(), g=STILL)
    async with table(fight) as seat:
        assert "2 steps and still act, ◦ 5 without acting" in seat.text
        await seat.press("H", "left")
        assert "Go on? ! gives up the action" in seat.text
        await seat.press("enter", "left")
    assert commands(fight) == [("move", (7, 0)), ("move", (6, 0)), ("move", (5, 0))]


class Mend(Action):
    id, label, help, purpose = "mend", "Mend", "Heal a friend.", Purpose.SUPPORT

    def slot(self, battle, actor, picks):
        return None if picks else Slot(SlotKind.CREATURE, "Whom", ("hero", "A", "B"))

    def forecast(self, battle, actor, picks):
        return Forecast((Heal(picks[0], {"hero": 0, "A": 2, "B": 7}[picks[0]]),))


class Lunge(Attack):
    id, label = "lunge", "Lunge"

    def forecast(self, battle, actor, picks):
        plain = super().forecast(battle, actor, picks)
        return attrs.evolve(plain, effects=(*plain.effects, Edge(actor, defence=-0.25, label="open")))


class Versed(StandIn):
    def actions(self, battle, actor):
        return (*super().actions(battle, actor), Lunge(1), Mend())


@on_screen
async def test_healing_starts_on_whoever_gains_most_and_says_when_it_would_be_wasted():
    async with table(fight_on("@AB..g", ruleset=Versed(), A={}, B={}, g=STILL)) as seat:
        await seat.press("a", *"men", "enter")
        assert "Mend → B1 B" in seat.text and "heals 7.0" in seat.text
        await seat.press("tab")
        assert "has nothing to heal" in seat.text


@on_screen
async def test_an_attacks_row_gives_its_price_before_its_dice():
    async with table(fight_on("@g", ruleset=Versed(), g=STILL)) as seat:
        await seat.press("a")
        assert any("Lunge" in line and "open: takes 25% more · hit needs" in line for line in seat.lines)


@on_screen
async def test_an_area_that_catches_nobody_asks_first():
    async with table(fight_on("@......g", hero=knowing("blast"), g=STILL)) as seat:
        await seat.press("a", *"bla", "enter")
        await seat.press(*["left"] * (seat.screen.mode.current[0] - 4), "enter")
        assert "Go on? ! catches no enemy in sight" in seat.text
