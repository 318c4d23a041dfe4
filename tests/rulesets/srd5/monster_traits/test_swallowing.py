import pytest

from arena.ai.registry import make_player
from tests.rulesets.srd5.blocks import PLAIN, bite, entry, understood
from tests.rulesets.srd5.table import BOW, MISS, SWORD, caster, conditions, end, fight, sheet

pytestmark = pytest.mark.rule("S5-28")
INSIDE = (
    "While swallowed, the creature is blinded and restrained, it has total cover against attacks and other effects"
    " outside the newt, and it takes 3 (1d6) acid damage at the start of each of the newt's turns."
    " If the newt takes 8 damage or more on a single turn from a creature inside it, the newt must succeed on a DC 15"
    " Constitution saving throw at the end of that turn or regurgitate all swallowed creatures, which fall prone."
)
GULP = bite(f"{PLAIN}. It must succeed on a DC 12 Dexterity saving throw or be swallowed by the newt. {INSIDE}")
ENGULF = (
    "The newt moves up to its speed. While doing so, it can enter Large or smaller creatures' spaces. Whenever the newt"
    " enters a creature's space, the creature must make a DC 12 Dexterity saving throw. On a failed save, the creature"
    " takes 3 (1d6) acid damage and is engulfed. The engulfed creature can't breathe, is restrained, and takes 3 (1d6)"
    " acid damage at the start of each of the newt's turns. An engulfed creature can try to escape by taking an action"
    " to make a DC 12 Strength check."
)


def swallowed(drawing="g@h...", **keys):
    scene = fight(drawing, hero=understood(GULP), **keys)
    scene.do("attack", "g", dice=[15, 1, MISS])
    return scene


def targets(scene, action, variant=None):
    return list(scene.offer(action, variant).slot().options)


def test_swallow_is_a_bite_at_a_captive_which_frees_the_jaws():
    held = f"{PLAIN}, and the target is grappled (escape DC 11). The newt can't bite another target."
    text = (
        "The newt makes one bite attack against a Medium or smaller target it is grappling. If the attack hits, the"
        f" target is swallowed, and the grapple ends. {INSIDE} The newt can have only one target swallowed at a time."
    )
    routine = entry("Multiattack", "The newt makes two bite attacks and uses Swallow.")
    scene = fight("g@h", hero=understood(routine, bite(held), entry("Swallow", text)))
    scene.do("attack", "g", variant="bite", dice=[15, 1])
    assert targets(scene, "attack", "swallow") == ["g"]
    scene.do("attack", "g", variant="swallow", dice=[15, 1])
    assert "swallowed" in conditions(scene, "g") and targets(scene, "attack", "bite") == ["h"]


def test_the_swallowed_is_digested_and_cannot_break_free():
    scene = swallowed()
    end(scene, 4)
    assert scene.hp("g") == 50 - 3 - 4
    assert "escape" not in [offer.action for offer in scene.battle.decision.offers]


def test_nothing_outside_reaches_the_swallowed():
    scene = swallowed(h=caster("cure wounds", "healing word", "fireball"))
    end(scene, 1)
    end(scene)
    assert [harm.target for harm in scene.offer("cast", "fireball").forecast((1, 0)).harms] == ["hero", "h"]


def test_the_swallowed_reaches_only_its_swallower():
    scene = swallowed("g@.A..", g=sheet(SWORD, BOW))
    end(scene, 1)
    assert targets(scene, "attack", "bow") == ["hero"]


def test_the_swallowed_goes_along_at_full_speed():
    scene = swallowed("g@......")
    scene.do("move", (7, 0))
    assert scene.battle.squares["g"] == (6, 0)


@pytest.mark.parametrize(("damage", "dice", "out"), [(6, [14], True), (6, [15], False), (5, [], False)])
def test_enough_damage_from_inside_makes_it_save_or_retch(damage, dice, out):
    scene = swallowed()
    end(scene, 1)
    scene.do("attack", "hero", dice=[15, 15, damage, *dice])
    assert (conditions(scene, "g") == {"prone"}) == out


def test_the_swallowed_crawls_out_of_the_corpse():
    scene = fight("Ag@h", hero=understood(GULP, hit_points=1))
    scene.do("attack", "g", dice=[15, 1, MISS])
    end(scene)
    end(scene, 1)
    end(scene)
    scene.do("attack", "hero", dice=[15, 1])
    assert conditions(scene, "g") == {"prone"}


def test_an_ally_can_pull_the_engulfed_out():
    scene = fight("@gh", hero=understood(entry("Engulf", ENGULF)))
    scene.do("use", (1, 0), dice=[1, MISS])
    assert "engulfed" in conditions(scene, "g")
    end(scene, 1)
    end(scene)
    assert scene.offer("free_ally").forecast("g").notes == ("works 45%",)
    scene.do("free_ally", "g", dice=[12])
    assert conditions(scene, "g") == set()


@pytest.mark.parametrize("ai", ["greedy", "tactician"])
def test_an_ai_swallows_its_captive_rather_than_biting_it_again(ai):
    held = bite(f"{PLAIN}, and the target is grappled (escape DC 11).")
    text = (
        "The newt makes one bite attack against a Medium or smaller target it is grappling."
        f" If the attack hits, the target is swallowed. {INSIDE}"
    )
    scene = fight("@g", hero=understood(held, entry("Swallow", text)))
    scene.do("attack", "g", variant="bite", dice=[15, 1])
    scene.skip_to("hero")
    assert make_player(ai).choose(scene.decision.view, scene.decision).variant == "swallow"
