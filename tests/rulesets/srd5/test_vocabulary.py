import pytest

from arena.kit.props import PropKind, prop_squares
from arena.kit.vocabulary import Hazard
from tests.rulesets.srd5.table import BOW, caster, chance, conditions, fight, sheet, state

pytestmark = pytest.mark.rule("GR-6")


def staged(**keys):
    game = fight("@g", hero=sheet(**keys))
    return game, game.battle, game.battle.rules.vocabulary


@pytest.mark.parametrize(("severity", "mean"), [("light", 7), ("heavy", 14), ("deadly", 28)])
def test_a_hazard_that_cannot_be_avoided_deals_2_4_or_8_d6(severity, mean):
    _, battle, rules = staged()
    assert rules.hazard_harm(battle, "hero", Hazard("it", severity, avoidable=False)).odds.mean == pytest.approx(mean)


@pytest.mark.parametrize(("kind", "saves", "ward"), [("fire", "dex", "fire"), ("poison", "con", "poison")])
def test_a_hazard_is_halved_by_its_save_and_again_by_resistance(kind, saves, ward):
    game, battle, rules = staged(saves={saves: 3}, resistances=[ward])
    game.roll(6, 6, 10)
    rules.suffer(battle, "hero", Hazard("it", kind=kind))
    assert game.hp("hero") == 50 - 3


@pytest.mark.parametrize(("ability", "score"), [("might", "str"), ("agility", "dex"), ("wits", "int"), ("will", "wis")])
def test_a_check_is_against_dc_5_10_or_15_with_the_matching_ability(ability, score):
    _, battle, rules = staged(**{score: 14})
    chances = [rules.check_chance(battle, "hero", ability, level) for level in ("easy", "fair", "hard")]
    assert chances == pytest.approx([0.9, 0.65, 0.4])


def test_plain_damage_fells_a_character_and_healing_raises_it():
    game, battle, rules = staged(character=True)
    rules.damage(battle, "hero", 50, None)
    assert state(game, "hero") == "dying"
    rules.heal(battle, "hero", 4, None)
    assert (state(game, "hero"), game.hp("hero")) == ("standing", 4)


@pytest.mark.parametrize(
    ("who", "status", "hits"), [("hero", "weakened", 0.25), ("g", "guarded", 0.25), ("g", "held", 0.75)]
)
def test_a_status_bears_on_attacks(who, status, hits):
    game, battle, rules = staged()
    rules.give_status(battle, who, status, 1)
    battle.advance()
    assert chance(game, "g", "sword") == hits


def test_a_status_lasts_that_many_of_its_turns():
    game, battle, rules = staged()
    rules.give_status(battle, "g", "stunned", 2)
    game.skip_to("hero")
    assert conditions(game, "g") == {"stunned"}
    game.skip_to("hero")
    assert conditions(game, "g") == set()


@pytest.mark.rule("GR-8")
@pytest.mark.parametrize(("spell", "burns"), [("burning hands", True), ("colour spray", False)])
def test_a_fire_spell_lights_the_ground(spell, burns):
    scene = fight('@""..g', hero=caster(spell, slots=[1]))
    scene.do("cast", (2, 0))
    assert bool(prop_squares(scene.battle, PropKind.FIRE)) == burns


@pytest.mark.rule("GR-8")
def test_fire_burns_a_web_away_and_frees_whoever_it_held():
    scene = fight('"@....g', hero=caster("web", "fire bolt", slots=[0, 1]), g=sheet(dex=1, hp=200), dice=None)
    scene.do("cast", (6, 0), variant="web")
    scene.roll(1)
    scene.skip_to("hero")
    assert "restrained" in conditions(scene, "g")
    scene.roll(19, 19, 1, *[1] * 9)
    scene.do("cast", "g", variant="fire bolt")
    scene.skip_to("g")
    assert "restrained" not in conditions(scene, "g")


@pytest.mark.rule("GR-10")
def test_a_shot_at_an_object_is_one_attack_within_normal_range():
    scene = fight("@...$.$\n......g", hero=sheet(BOW, features=["extra attack"]))
    assert list(scene.offer("break").slot().options) == [(4, 0)]
    scene.do("break", (4, 0))
    assert not scene.offer("attack", "bow").blocked


@pytest.mark.rule("GR-11")
def test_one_object_a_turn_is_handled_for_free():
    battle = fight("@.g").battle
    words, left = battle.rules.vocabulary, []
    for _ in range(2):
        words.spend_handling(battle, "hero")
        left.append(words.action_blocked(battle, "hero"))
    assert left == [None, "action already used"]
