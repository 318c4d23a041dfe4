import json

import pytest

import arena
from arena.testing.position import export_position
from arena.testing.stage import stage
from tests.standin import STANDIN


def test_a_position_starts_at_the_named_turn_with_its_wounds_in_view():
    game = arena.position("@.g.g", STANDIN, first="g2", hp={"hero": 2}, hero={}, g={})
    assert (game.decision.actor, game.decision.view.creature("hero").hp) == ("g2", 2)


def test_a_turn_is_played_to_its_end_and_no_further():
    game = arena.position("@..g", STANDIN, hero={}, g={"hp": 99})
    assert [command.action for command in game.play_turn("greedy")][:2] == ["move", "attack"]
    assert (game.distance("hero", "g"), game.decision.actor) == (1, "g")


@pytest.mark.parametrize(
    ("drawing", "more", "message"),
    [("@.g", {"first": "x"}, "no 'x'"), ("@.g", {"hp": {"g": 13}}, "from 1 to 12"), ("@..", {}, "both sides")],
)
def test_a_drawing_that_cannot_be_staged_says_why(drawing, more, message):
    with pytest.raises(arena.ArenaError, match=message):
        arena.position(drawing, STANDIN, hero={}, g={}, **more)


@pytest.fixture
def reaction():
    fight = stage("@..g", STANDIN, hero={"knows": ["ready"]}, g={})
    fight.do("ready")
    fight.skip_to("g")
    fight.do("move", (1, 0))
    return fight.battle


def test_an_exported_reaction_loads_and_goes_on_as_the_fight_would(tmp_path, reaction):
    paths = [export_position(reaction, tmp_path) for _ in range(2)]
    assert [path.name for path in paths] == ["position-1.json", "position-2.json"]
    loaded, original = arena.load_position(paths[0]), arena.Game(reaction)
    assert (loaded.decision.reaction, loaded.decision.seed) == (True, original.decision.seed)
    assert (loaded.play_out("greedy"), str(loaded)) == (original.play_out("greedy"), str(original))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 3}, "newer"), ({"arena": "save"}, "not a position"), ({"battle": {}}, "damaged")],
)
def test_a_file_that_is_not_a_sound_position_is_reported(tmp_path, reaction, change, message):
    path = export_position(reaction, tmp_path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(arena.ArenaError, match=message):
        arena.load_position(path)


def test_a_folder_that_cannot_be_written_is_reported(tmp_path, reaction):
    with pytest.raises(arena.ArenaError, match="cannot be written"):
        export_position(reaction, tmp_path / "absent")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda decision: decision.offer("attack").forecast(), "no creature was picked"),
        (lambda decision: decision.offer("attack").forecast("nope"), "'nope' is not an option"),
        (lambda decision: decision.view.creature("her"), "did you mean 'hero'"),
        (lambda decision: decision.view.threat("hero", "x"), "there is no creature 'x'"),
        (lambda decision: decision.view.threat(decision.view.allies[0], "g"), "id, such as 'hero'"),
    ],
)
def test_a_bots_mistaken_question_is_told_its_cause(mistake, message):
    with pytest.raises(arena.ArenaError, match=message):
        mistake(arena.position(".@g", STANDIN, hero={}, g={}).decision)


def test_a_square_can_be_given_as_a_list():
    decision = arena.position(".@..g", STANDIN, hero={}, g={}).decision
    assert decision.after_moving([2, 0]).view.creature("hero").square == (2, 0)
    assert decision.offer("move").forecast([2, 0]).path == ((2, 0),)


def test_the_ground_acts_only_in_a_drawing_that_has_its_terrain():
    games = (arena.position(drawing, "stride", hero="archer", g="goblin") for drawing in ("@..!g", "@..+g"))
    assert [any(offer.action == "break" for offer in game.decision.offers) for game in games] == [True, False]


def test_a_staged_objective_is_known_to_both_sides_and_wins():
    hold = {"goal": "hold", "rounds": 1, "squares": [(0, 0)]}
    game = arena.position("@#g", "stride", hero="archer", g="goblin", objectives={"red": hold})
    assert game.view("blue").teams["red"].objectives[0].squares == ((0, 0),)
    assert (game.play_out("greedy"), game.round) == ("red", 1)


@pytest.mark.parametrize(("ruleset", "name"), [("stride", "held"), ("ubiquity", "held"), ("srd5", "restrained")])
def test_a_staged_condition_takes_effect(ruleset, name):
    game = arena.position("@...g", ruleset, hero="archer", g="goblin", conditions={"hero": [name]})
    assert not game.decision.reach
    assert game.view("red").tags("hero")


@pytest.mark.parametrize(("ruleset", "hero"), [("dragoncry", "sorcerer"), ("srd5", "sorcerer"), ("ubiquity", "cleric")])
def test_a_caster_staged_with_everything_spent_has_fewer_offers(ruleset, hero):
    def staged(**more):
        return arena.position("@..g", ruleset, hero=hero, g="goblin", hp={"hero": 1}, **more)

    gauges = {one.label: one.value for one in staged().view("red").gauges("hero") if one.lasting}
    fresh, spent = (
        [one for one in game.decision.offers if not one.blocked] for game in (staged(), staged(spent={"hero": gauges}))
    )
    assert len(spent) < len(fresh)


def test_staged_smoke_hides_and_a_staged_fixture_is_in_the_way():
    props = [{"kind": "smoke", "squares": [(3, 0)]}, {"name": "altar", "squares": [(1, 0)], "health": 2}]
    game = arena.position("@....g", "stride", hero="archer", g="goblin", props=props)
    assert (game.view("red").enemies, game.decision.reach) == ((), {})
    assert {one.name for one in game.view("red").props.values()} == {"altar", "smoke"}


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"objectives": {"rde": []}}, "no team 'rde'"),
        ({"objectives": {"red": {"goal": "hold", "rounds": 2}}}, "needs squares"),
        ({"objectives": {"red": {"goal": "protect", "units": ["x"]}}}, "no 'x'"),
        ({"conditions": {"g": "sleepy"}}, "'sleepy' cannot be staged"),
        ({"spent": {"hero": {"mana": 1}}}, "no resource 'mana'"),
        ({"props": [{"kind": "fire", "squares": [(9, 0)]}]}, "not in the drawing"),
        ({"props": [{"kind": "fog", "squares": [(1, 0)]}]}, "fog"),
    ],
)
def test_what_cannot_be_staged_says_why(more, message):
    with pytest.raises(arena.ArenaError, match=message):
        arena.position("@..g", "stride", hero="archer", g="goblin", **more)
