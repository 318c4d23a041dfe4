import pytest

from tests.rulesets.srd5.blocks import PLAIN, bite, understood
from tests.rulesets.srd5.table import chance, conditions, end, fight

pytestmark = pytest.mark.rule("S5-28")
ATTACHES = f"{PLAIN}, and the newt attaches to the target."
DRINKS = (
    f"{ATTACHES} While attached, the newt doesn't attack. Instead, at the start of each of the newt's turns, the target"
    " loses 5 (1d4 + 3) hit points due to blood loss. The newt can detach itself by spending 5 feet of its movement. It"
    " does so after it drains 10 hit points of blood from the target or the target dies. A creature, including the"
    " target, can use its action to detach the newt."
)
DRINKS_2024 = (
    f"{ATTACHES} While attached, the newt can't make Bite attacks, and the target takes 5 (1d4 + 3) Necrotic damage at"
    " the start of each of the newt's turns. The target or a creature within 5 feet of it can detach the newt as an"
    " action."
)
KEEPS_BITING = (
    f"{ATTACHES} While attached, the newt can make this attack only against the target and has advantage on the attack"
    " roll."
)


def bitten(drawing, text=DRINKS, order=("g", "hero")):
    """The hero has 47 hit points left, and the turn."""
    newt = understood(bite(text))
    scene = fight(drawing, order=list(order), **{who: newt for who in order if who in "gh"})
    while scene.actor != "hero":
        scene.do("attack", "hero", variant="bite", dice=[15, 1])
        end(scene)
    return scene


@pytest.mark.parametrize("text", [DRINKS, DRINKS_2024])
def test_it_drinks_as_its_turn_starts_instead_of_biting(text):
    scene = bitten("@g", text)
    end(scene, 2)
    assert (scene.hp("hero"), bool(scene.offer("attack", "bite").blocked)) == (42, True)


def test_each_of_two_drinks():
    scene = bitten("h@g", order=("g", "h", "hero"))
    end(scene, 1)
    end(scene, 1)
    assert scene.hp("hero") == 44 - 8


def test_it_lets_go_when_it_has_had_its_fill():
    scene = bitten("@g")
    for _ in range(2):
        assert conditions(scene, "hero") == {"clung to"}
        end(scene, 1)
        end(scene)
    assert conditions(scene, "hero") == set()


def test_it_is_carried_along_at_full_speed_and_makes_no_opportunity_attack():
    scene = bitten("......@g")
    scene.do("move", (0, 0))
    assert (scene.square("g"), conditions(scene, "hero")) == ((1, 0), {"clung to"})


def test_the_victim_or_an_ally_pulls_it_off_with_no_roll():
    scene = bitten("@g")
    scene.do("escape")
    assert conditions(scene, "hero") == set()
    scene = bitten("A@g", order=("g", "hero", "A"))
    end(scene)
    scene.do("free_ally", "hero")
    assert conditions(scene, "hero") == set()


def test_one_that_keeps_biting_has_advantage_and_no_other_target():
    scene = bitten("@gA", KEEPS_BITING)
    scene.skip_to("g")
    assert (list(scene.offer("attack", "bite").slot().options), chance(scene, "hero", "bite")) == (["hero"], 0.75)
