import pytest

from arena.engine.state.events import Attacked
from tests.rulesets.ubiquity.sheets import (
    DAGGER,
    RIFLE,
    SABRE,
    defence_of_hero,
    dummy,
    farthest_step,
    fight,
    own_defence_edge,
    pools,
    sheet,
    tags,
)

ROAD = "@" + "." * 25 + "#g"


@pytest.mark.parametrize(
    ("action", "attack", "dice", "defence"),
    [
        pytest.param("attack", 11, [0, 1], 7, marks=pytest.mark.rule("UB-8")),
        pytest.param("total_attack", 13, [0, 1], 4, marks=pytest.mark.rule("UB-9", "UB-7")),
        pytest.param("flurry", 7, [0, 1, 0, 1], 4, marks=pytest.mark.rule("UB-11")),
        pytest.param("cautious_attack", 7, [0, 1], 9, marks=pytest.mark.rule("UB-12")),
    ],
)
def test_a_manoeuvre_trades_attack_dice_for_defence_dice(action, attack, dice, defence):
    staged = fight("@g", g=dummy(SABRE))
    assert pools(staged, action) == (attack, 7)
    edge = own_defence_edge(staged, action, "g")
    assert (edge > 0, edge < 0) == (defence > 7, defence < 7)
    staged.do(action, "g", dice=dice)
    assert defence_of_hero(staged) == defence


@pytest.mark.rule("UB-13", "UB-3")
def test_total_defence_adds_four_until_the_next_turn():
    staged = fight("@g")
    staged.do("total_defence")
    assert staged.offer("attack").blocked
    assert defence_of_hero(staged) == 11
    staged.skip_to("hero")
    assert defence_of_hero(staged) == 7


@pytest.mark.rule("UB-10")
def test_two_weapons_strike_one_target_or_two():
    staged = fight("g@h", sheet(SABRE, DAGGER), h=dummy())
    staged.do("dual_wield", "g", "h", dice=[4, 1, 3, 1])
    blows = [(one.target, one.weapon, one.checks[0].value, one.damage) for one in staged.happened(Attacked)]
    assert blows == [("g", "sabre", 7, 3), ("h", "dagger", 3, 2)]
    assert defence_of_hero(staged) == 4
    staged.skip_to("hero")
    (both,) = staged.offer("dual_wield").forecast("g", "g").harms
    assert max(both.odds.damage) == 10


@pytest.mark.rule("UB-10", "UB-23")
def test_a_second_weapon_must_be_in_the_off_hand():
    assert fight("@g", sheet(SABRE | {"two_handed": True}, DAGGER)).decision.offer("dual_wield") is None
    staged = fight("@g", sheet(SABRE, DAGGER | {"off_hand": False}))
    assert staged.decision.offer("dual_wield") is None
    staged.do("draw", "off hand")
    assert staged.offer("dual_wield").label == "Dual wield (sabre, dagger)"


@pytest.mark.rule("UB-14")
def test_a_charge_is_the_move_and_a_blow_at_plus_two():
    staged = fight("@.....g")
    assert pools(staged, "charge") == (13, 7)
    staged.do("charge", "g", dice=[5, 2])
    assert (staged.square("hero"), staged.hp("g"), staged.actor) == ((5, 0), 7, "g")
    assert defence_of_hero(staged) == 4


@pytest.mark.rule("UB-14")
@pytest.mark.parametrize(("drawing", "is_open"), [("@g", 0), ("@.g", 0), ("@..g", 1), ("@......g", 0), ("@~~~g", 0)])
def test_a_charge_needs_two_squares_and_no_more_than_a_move(drawing, is_open):
    assert (fight(drawing).offer("charge").blocked is None) == is_open


@pytest.mark.rule("UB-14")
def test_a_charge_stopped_short_strikes_nobody():
    staged = fight("@^...g")
    staged.do("charge", "g", dice=[0, 0])
    assert (staged.square("hero"), staged.happened(Attacked)) == ((1, 0), [])


@pytest.mark.rule("UB-21")
def test_running_doubles_the_move():
    staged = fight(ROAD)
    staged.do("move", (2, 0))
    staged.do("run")
    assert farthest_step(staged) == 8
    assert staged.offer("attack").blocked == "one manoeuvre a turn"


@pytest.mark.rule("UB-22")
@pytest.mark.parametrize("sprints", [1, 2])
def test_body_turns_of_rest_follow_at_most_body_turns_of_sprinting(sprints):
    staged = fight(ROAD, sheet(SABRE, body=2))
    for _ in range(sprints):
        staged.do("sprint")
        assert farthest_step(staged) == 20
        staged.skip_to("hero")
    assert bool(staged.offer("sprint").blocked) == (sprints == 2)
    assert "resting" in staged.offer("run").blocked
    staged.skip_to("hero")
    assert all("resting" in staged.offer(action).blocked for action in ("run", "sprint", "charge", "push"))
    staged.skip_to("hero")
    assert not staged.offer("sprint").blocked


@pytest.mark.rule("UB-23")
def test_drawing_a_weapon_leaves_no_attack():
    staged = fight("@g", sheet(SABRE | {"two_handed": True}, DAGGER))
    staged.do("draw")
    assert staged.offer("attack", "dagger").blocked == "one manoeuvre a turn"
    assert staged.decision.offer("attack", "sabre") is None


@pytest.mark.rule("UB-23")
def test_the_prone_must_stand_before_they_move_or_attack():
    staged = fight("@g......")
    staged.do("trip", "g", dice=[3, 0])
    staged.skip_to("hero")
    assert pools(staged, "attack") == (11, 4)
    staged.skip_to("g")
    assert (staged.offer("attack").blocked, staged.offer("move").blocked) == ("you are prone",) * 2
    staged.do("stand")
    assert (farthest_step(staged), staged.offer("attack").blocked) == (5, "one manoeuvre a turn")
    staged.skip_to("hero")
    assert pools(staged, "attack") == (11, 7)


def adept(effect):
    return sheet(SABRE, skills={"sorcery": 8}, knacks=[{"name": "charm", "effect": effect, "uses": 1, "range": 3}])


@pytest.mark.rule("UB-23")
def test_healing_brings_round_the_dying_and_is_used_up():
    staged = fight("@Ag", adept("heal"), sheet(SABRE), A=dummy(willpower=1), order=("g", "hero"))
    staged.do("attack", "A", dice=[7, 0])
    staged.skip_to("hero")
    staged.do("use", "A", dice=[3])
    assert (staged.hp("A"), staged.battle.standing("A"), "prone" in tags(staged, "A")) == (1, True, True)
    assert staged.offer("attack").blocked == "one manoeuvre a turn"
    staged.skip_to("hero")
    assert staged.offer("use").blocked == "no uses left"


@pytest.mark.parametrize(
    ("effect", "on", "dice", "own", "enemys"),
    [
        ("boon", "hero", [], (14, 7), (11, 7)),
        ("ward", "hero", [], (11, 7), (11, 10)),
        ("hex", "g", [3, 2], (11, 7), (8, 7)),
        ("hex", "g", [2, 2], (11, 7), (11, 7)),
    ],
)
def test_a_knack_changes_the_pools(effect, on, dice, own, enemys):
    staged = fight("@g", adept(effect), sheet(SABRE))
    staged.do("use", on, dice=dice)
    staged.skip_to("g")
    assert pools(staged, "attack", "hero") == enemys
    staged.skip_to("hero")
    assert pools(staged, "attack") == own


def test_a_daze_stuns_and_the_raised_join_their_master():
    staged = fight("@g", adept("daze"))
    staged.do("use", "g", dice=[3, 2])
    assert "stunned" in tags(staged, "g")
    staged = fight(".@g", adept("raise"))
    staged.do("use")
    assert staged.battle.allies("hero") == ["skeleton-1"]


@pytest.mark.parametrize(
    ("talent", "action", "picks"),
    [
        ("fury", "flurry", "g"),
        ("ambidexterity", "dual_wield", "gg"),
        ("swordplay", "disarm", "g"),
        ("teamwork", "attack", "g"),
        ("momentum", "charge", "h"),
    ],
)
def test_a_talent_adds_two_dice(talent, action, picks):
    plain, gifted = (
        pools(
            fight("h..@gA", sheet(SABRE, DAGGER, talents=talents), dummy(SABRE), A=sheet(), h=dummy()), action, *picks
        )
        for talents in ([], [talent])
    )
    assert gifted[0] == plain[0] + 2


@pytest.mark.rule("GR-6")
@pytest.mark.parametrize(("scored", "row"), [(3, ".0.."), (4, "..0.")])
def test_a_boulder_moves_on_four_successes_of_strength(scored, row):
    staged = fight("@0.g")
    staged.do("push_boulder", (1, 0), dice=[scored])
    assert staged.battle.grid.rows[0] == row


@pytest.mark.rule("UB-10")
@pytest.mark.parametrize(("weapons", "picks"), [((RIFLE, DAGGER), "hg"), ((SABRE, RIFLE | {"off_hand": True}), "gh")])
def test_each_of_two_weapons_has_its_own_reach(weapons, picks):
    staged = fight("g@..h", sheet(*weapons), h=dummy())
    staged.do("dual_wield", *picks, dice=[3, 0, 3, 0])
    assert (staged.hp("g"), staged.hp("h")) == (7, 7)
    assert fight("@..g", sheet(*weapons)).offer("dual_wield").blocked
