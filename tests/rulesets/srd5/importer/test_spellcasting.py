from tests.rulesets.srd5.blocks import bite, entry, understood
from tests.rulesets.srd5.table import end, fight, harm

LIST = (
    "The newt casts one of the following spells, using Charisma as the spellcasting ability (spell save DC 17):\n"
    "- **At Will:** Command, Light, Scorching Ray\n- **1/Day Each:** Fireball (level 5 version)"
)
AGAIN = "The newt can't take this action again until the start of its next turn."


def test_slots_and_spells_are_read_from_the_prose():
    text = (
        "The newt is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12, +4 to hit with"
        " spell attacks). It has the following spells prepared: Cantrips (at will): light, sacred flame"
        " 1st level (4 slots): bless, cure wounds 2nd level (2 slots): hold person"
    )
    newt = understood(traits=[entry("Spellcasting", text)])
    assert [newt[key] for key in ("level", "casting", "spell_dc", "spell_bonus", "slots")] == [3, "wis", 12, 4, [4, 2]]
    assert newt["spells"] == ["sacred flame", "bless", "cure wounds", "hold person"]


def test_a_higher_version_of_a_spell_has_its_dice():
    scene = fight("@.......g", hero=understood(bite(), entry("Spellcasting", LIST)))
    assert max(harm(scene, (8, 0), action="cast", variant="fireball").odds.damage) == 60


def test_a_spell_can_take_the_place_of_an_attack():
    text = "The newt makes two Bite attacks. It can replace one with a use of Spellcasting to cast Scorching Ray."
    newt = understood(entry("Multiattack", text), bite(), entry("Spellcasting", LIST))
    assert newt["multiattack"] == [["bite", "bite"], ["bite", "scorching ray"]]


def test_a_legendary_spell_is_cast_once_a_round_in_any_of_its_modes():
    order = entry("Order", f"The newt uses Spellcasting to cast Command. {AGAIN}")
    scene = fight("@Ag", g=understood(bite(), entry("Spellcasting", LIST), legendary_actions=[order]))
    end(scene)
    scene.do("cast", "hero", variant="order (flee)", dice=[20])
    end(scene, 1)
    assert (scene.actor, scene.decision.reaction) == ("g", False)
