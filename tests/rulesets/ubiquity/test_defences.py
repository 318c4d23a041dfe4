import pytest

from arena.engine.actions.forecast import Avert, Deny
from arena.engine.state.events import Attacked
from tests.rulesets.ubiquity.sheets import RIFLE, SABRE, dummy, effects, fight, harm, pools, sheet

ADEPT = {"brawl": 12, "melee": 9, "athletics": 11}


def attacked(weapon, *held, variant=None, **changes):
    staged = fight(
        "@gA\n...", sheet(weapon), sheet(*held, skills=ADEPT, **changes), A=sheet(SABRE), order=("hero", "A")
    )
    staged.do("attack", "g", variant=variant, dice=[])
    return staged


def responses(staged):
    return [offer.action for offer in staged.decision.offers] if staged.decision.reaction else []


@pytest.mark.rule("UB-35", "UB-36", "UB-37")
def test_each_defence_answers_its_own_kind_of_attack():
    assert responses(attacked(SABRE, SABRE)) == ["block", "parry", "pass"]
    assert responses(attacked(SABRE, shield=True)) == ["block", "parry", "pass"]
    assert responses(attacked(SABRE, SABRE | {"parries": False})) == ["block", "pass"]
    assert responses(attacked(RIFLE, SABRE)) == ["dodge", "pass"]


@pytest.mark.rule("UB-35", "UB-37")
@pytest.mark.parametrize(
    ("weapon", "variant", "defence", "dice"),
    [(SABRE, None, "block", 10), (SABRE, "unarmed", "block", 12), (RIFLE, None, "dodge", 11)],
)
def test_a_skill_replaces_the_defence_pool(weapon, variant, defence, dice):
    staged = attacked(weapon, variant=variant)
    assert effects(staged, Avert, defence)[0].amount > 0
    assert effects(staged, Deny, defence)[0].target == "g"
    staged.do(defence, dice=[5, 3])
    assert (staged.happened(Attacked)[0].checks[1].value, staged.hp("g")) == (dice, 8)


@pytest.mark.rule("UB-36")
@pytest.mark.parametrize(("dice", "note", "hp"), [([5, 5], "parried", 10), ([5, 4, 2], "", 7)])
def test_a_parry_that_fails_leaves_passive_defence(dice, note, hp):
    staged = attacked(SABRE, SABRE)
    staged.do("parry", dice=dice)
    (blow,) = staged.happened(Attacked)
    assert ([check.value for check in blow.checks], blow.note, staged.hp("g")) == ([11, 4, 9], note, hp)


@pytest.mark.rule("UB-35")
def test_a_defence_holds_until_the_next_turn_and_costs_its_manoeuvre():
    staged = attacked(SABRE)
    staged.do("block", dice=[0, 1])
    staged.skip_to("A")
    assert pools(staged, "attack") == (11, 10)
    staged.do("attack", "g", dice=[0, 1])
    staged.skip_to("g")
    assert (staged.offer("attack").blocked, staged.offer("move").blocked) == ("this turn's manoeuvre is lost", None)
    staged.skip_to("hero")
    assert pools(staged, "attack") == (11, 7)


@pytest.mark.rule("UB-37")
def test_a_dodge_is_no_help_in_close_combat():
    staged = attacked(RIFLE)
    staged.do("dodge", dice=[0, 1])
    staged.skip_to("A")
    assert pools(staged, "attack") == (11, 7)


def test_letting_it_pass_costs_nothing_and_matches_the_forecast():
    staged = fight("@g", g=sheet(skills=ADEPT))
    expected = harm(staged, "attack").odds.hit
    staged.do("attack", "g")
    staged.do("pass", dice=[3, 1])
    staged.skip_to("g")
    assert (staged.happened(Attacked)[0].chance, staged.hp("g")) == (expected, 8)
    assert not staged.offer("attack").blocked


@pytest.mark.rule("UB-35")
@pytest.mark.parametrize(("action", "dice"), [("trip", [3, 0]), ("grapple", [5, 0]), ("attack", [5, 0])])
def test_the_prone_the_pinned_and_the_stunned_cannot_react(action, dice):
    staged = fight("@gA", g=sheet(skills=ADEPT), A=sheet(SABRE), order=("hero", "A"))
    staged.roll(*dice)
    staged.do(action, "g")
    staged.skip_to("A")
    staged.do("attack", "g", dice=[0, 1])
    assert not responses(staged)


@pytest.mark.rule("UB-7", "UB-35")
def test_the_passive_cannot_react():
    staged = fight("@g", sheet(SABRE, skills=ADEPT), dummy(SABRE))
    staged.do("total_attack", "g", dice=[0, 1])
    staged.skip_to("g")
    staged.do("attack", "hero", dice=[0, 1])
    assert not responses(staged)


def test_nobody_is_asked_about_a_defence_that_is_worse_than_none():
    staged = fight("@g", g=sheet())
    staged.do("attack", "g", dice=[3, 1])
    assert (responses(staged), staged.hp("g")) == ([], 8)
