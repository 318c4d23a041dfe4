import pytest

from arena.engine.actions.forecast import Edge
from arena.engine.state.components import Prop
from arena.engine.state.conditions import conditions_of
from arena.engine.state.events import Attacked
from tests.rulesets.ubiquity.sheets import (
    MACHINE_GUN,
    RIFLE,
    SABRE,
    dummy,
    effects,
    farthest_step,
    fight,
    gauge,
    harm,
    pools,
    sheet,
    tags,
)


@pytest.mark.parametrize(
    ("action", "attack", "dice", "left", "passive"),
    [
        pytest.param("attack", 14, [0, 1], 29, False, marks=pytest.mark.rule("UB-8")),
        pytest.param("rapid_fire", 10, [0, 1, 0, 1], 28, True, marks=pytest.mark.rule("UB-11")),
        pytest.param("burst", 15, [0, 1], 27, False, marks=pytest.mark.rule("UB-25")),
        pytest.param("full_auto", 17, [0, 1], 10, True, marks=pytest.mark.rule("UB-26")),
    ],
)
def test_each_way_of_firing_has_its_dice_and_its_bullets(action, attack, dice, left, passive):
    staged = fight("@..g", sheet(MACHINE_GUN))
    assert pools(staged, action) == (attack, 7)
    staged.do(action, "g", dice=dice)
    assert (gauge(staged, "gun"), "Passive" in tags(staged, "hero")) == (left, passive)


@pytest.mark.rule("UB-11", "UB-25", "UB-26", "UB-27", "UB-28")
@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        ("single", "aim aimed_shot"),
        ("semi", "aim aimed_shot rapid_fire"),
        ("auto", "burst full_auto rapid_fire strafe"),
    ],
)
def test_the_rate_of_fire_decides_the_manoeuvres(rate, expected):
    offered = {offer.action for offer in fight("@.g", sheet(MACHINE_GUN | {"rate": rate})).decision.offers}
    special = {"aim", "aimed_shot", "rapid_fire", "burst", "full_auto", "strafe", "flurry"}
    assert offered & special == set(expected.split())


@pytest.mark.rule("UB-27")
def test_a_strafe_is_one_roll_less_two_per_square_of_spread():
    staged = fight("....g\n@...h\n.....\n....i", sheet(MACHINE_GUN), h=dummy(), i=dummy())
    assert [pools(staged, "strafe", tuple(group))[0] for group in ("gh", "hi", "ghi")] == [12, 10, 8]
    staged.do("strafe", ("g", "h", "i"), dice=[4, 1, 2, 5])
    assert ([staged.hp(who) for who in "ghi"], gauge(staged, "gun")) == ([7, 8, 10], 10)
    assert "Passive" in tags(staged, "hero")
    staged.skip_to("hero")
    assert staged.offer("strafe").blocked == "needs 20 rounds, and 10 are loaded"


def test_a_blast_is_one_roll_against_friend_and_foe():
    staged = fight("@..gA.h", sheet(RIFLE | {"blast": 1}), A=sheet(skills={"athletics": 20}), h=dummy())
    assert [one.target for one in staged.offer("attack").forecast("g").harms] == ["g", "A"]
    staged.do("attack", "g", dice=[4, 1, 2])
    assert [staged.hp(who) for who in "gAh"] == [7, 8, 10]


@pytest.mark.rule("UB-24")
@pytest.mark.parametrize(("gun", "after"), [({}, 4), ({"revolver": True}, 3), ({"spare": 2}, 2)])
def test_reloading_fills_a_magazine_or_loads_dexterity_cartridges(gun, after):
    staged = fight("@..g", sheet(RIFLE | {"capacity": 4} | gun))
    assert staged.offer("reload").blocked == "it is full"
    for _ in range(2):
        staged.do("rapid_fire", "g", dice=[0, 1, 0, 1])
        staged.skip_to("hero")
    assert staged.offer("attack", "rifle").blocked == "not loaded"
    assert effects(staged, Edge, "reload")[0].attack > 0
    staged.do("reload")
    assert (gauge(staged, "rifle"), staged.offer("attack", "rifle").blocked) == (after, "one manoeuvre a turn")
    staged.skip_to("hero")
    assert (staged.offer("reload").blocked == "no spare rounds") == ("spare" in gun)


@pytest.mark.rule("UB-28")
def test_aiming_adds_two_a_turn_for_two_turns_at_most():
    staged, dice = fight("@..g\n...h", sheet(RIFLE), h=dummy()), []
    for _ in range(3):
        dice.append(pools(staged, "aimed_shot")[0])
        staged.do("aim", "g")
        assert "Passive" in tags(staged, "hero")
        staged.skip_to("hero")
    assert (dice, pools(staged, "aimed_shot", "h")[0], pools(staged, "attack")[0]) == ([16, 18, 18], 16, 14)
    staged.do("aimed_shot", "g", dice=[0, 1])
    assert (staged.happened(Attacked)[0].checks[0].value, staged.actor) == (18, "g")
    assert "Passive" in tags(staged, "hero")


@pytest.mark.rule("UB-28")
def test_moving_loses_the_aim_and_the_aimed_shot():
    staged = fight("@...g", sheet(RIFLE))
    staged.do("aim", "g")
    staged.do("move", (1, 0))
    staged.skip_to("hero")
    assert pools(staged, "aimed_shot")[0] == 16
    staged.do("move", (0, 0))
    assert staged.offer("aimed_shot").blocked == "you have moved"


@pytest.mark.rule("UB-29")
@pytest.mark.parametrize(("scored", "hit"), [(0, False), (1, True), (4, True)])
def test_a_vital_shot_pays_the_defence_pool_and_meets_no_roll(scored, hit):
    staged = fight("@..g", sheet(RIFLE), options={"vital_collapse": False})
    assert (pools(staged, "vital_shot"), harm(staged, "vital_shot").odds.hit) == ((7, 0), pytest.approx(127 / 128))
    staged.do("vital_shot", "g", dice=[scored])
    assert (staged.happened(Attacked)[0].hit, staged.hp("g")) == (hit, 10 - scored)


@pytest.mark.rule("UB-31", "UB-34")
@pytest.mark.parametrize(("talents", "lost"), [([], [1, 2, 4, 4, 8, 7]), (["accuracy"], [0, 0, 2, 2, 6, 5])])
@pytest.mark.parametrize(("weapon", "dice"), [(RIFLE, 14), (SABRE, 11)])
def test_called_shots_have_their_penalties(weapon, dice, talents, lost):
    staged = fight("@g", sheet(weapon, talents=talents))
    parts = ("torso", "limb", "hand", "head", "eye", "vital")
    assert [dice - pools(staged, f"{part}_shot")[0] for part in parts] == lost


@pytest.mark.rule("UB-31")
@pytest.mark.parametrize("damage", [1, 2])
@pytest.mark.parametrize(
    ("part", "suffers"),
    [
        ("limb", lambda staged: farthest_step(staged) == 3),
        ("hand", lambda staged: tags(staged, "g") == ["unarmed"]),
        ("head", lambda staged: bool(staged.offer("total_defence").blocked)),
        ("eye", lambda staged: not staged.decision.view.enemies),
    ],
)
def test_two_damage_from_a_called_shot_does_more(part, suffers, damage):
    staged = fight("@..g......", sheet(RIFLE), dummy(SABRE))
    assert len(staged.offer(f"{part}_shot").forecast("g").effects) > 2
    staged.do(f"{part}_shot", "g", dice=[damage, 0])
    staged.skip_to("g")
    assert (suffers(staged), staged.hp("g")) == (damage == 2, 10 - damage)


@pytest.mark.rule("UB-31")
def test_sight_returns_after_three_turns():
    staged, sees = fight("@..g", sheet(RIFLE)), []
    staged.do("eye_shot", "g", dice=[2, 0])
    for _ in range(4):
        staged.skip_to("g")
        sees.append(bool(staged.decision.view.enemies))
    assert sees == [False, False, False, True]


@pytest.mark.rule("UB-32")
@pytest.mark.parametrize(("net", "held", "on_floor"), [(0, "sabre", 0), (1, "unarmed", 1), (4, "unarmed", 0)])
def test_an_item_shot_meets_the_better_defence_and_spares_the_bearer(net, held, on_floor):
    assert pools(fight("@..g", sheet(RIFLE), dummy(SABRE | {"size": -4, "defence": 9})), "item_shot") == (10, 9)
    staged = fight("@..g", sheet(RIFLE), dummy(SABRE))
    assert pools(staged, "item_shot") == (12, 7)
    staged.do("item_shot", "g", dice=[net, 0])
    assert (tags(staged, "g"), len(staged.battle.all(Prop)), staged.hp("g")) == ([held], on_floor, 10)


@pytest.mark.parametrize(
    ("effect", "suffers"),
    [
        ("poison", lambda staged: [one.power for one in conditions_of(staged.battle, "g")] == [-2]),
        ("knock_down", lambda staged: "prone" in tags(staged, "g")),
        ("knock_back", lambda staged: staged.square("g") == (3, 0)),
        ("hold", lambda staged: "held" in tags(staged, "g")),
    ],
)
def test_a_weapons_effect_waits_for_the_last_blow(effect, suffers):
    staged = fight("@g...", sheet(SABRE | {"effect": effect}))
    staged.do("flurry", "g", dice=[2, 0, 7, 7])
    assert suffers(staged)


@pytest.mark.parametrize(("spare", "feared"), [(5, True), (0, False)])
def test_an_empty_weapon_is_a_threat_only_while_it_can_be_reloaded(spare, feared):
    staged = fight("@..g", sheet(RIFLE | {"capacity": 1, "spare": spare}))
    before = staged.decision.view.threat("hero", "g")
    staged.do("attack", "g", dice=[0, 1])
    after = staged.decision.view.threat("hero", "g")
    assert (0 < after < before, staged.battle.rules.menace(staged.battle, "hero").farthest > 1) == (feared, feared)


def test_a_blast_reaches_as_far_on_every_side_of_a_large_target():
    staged = fight("@..hg.i\n.......", sheet(RIFLE | {"blast": 1}), dummy(size=3), h=dummy(), i=dummy())
    assert [one.target for one in staged.offer("attack").forecast("g").harms] == ["g", "h", "i"]
