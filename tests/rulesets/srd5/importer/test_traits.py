import pytest

from tests.rulesets.srd5.blocks import bite, entry, having, understood
from tests.rulesets.srd5.table import (
    MISS,
    SWORD,
    caster,
    chance,
    conditions,
    end,
    fight,
    gauges,
    harm,
    inflicting,
    sheet,
    state,
)

RUN_UP = (
    "If the newt moves at least 20 ft. straight toward a target and then hits it with a bite attack on the same turn, "
)
TOPPLES = "must succeed on a DC 12 Strength saving throw or be knocked prone."


@pytest.mark.parametrize(("drawing", "hit"), [("@gA", 0.75), ("@g.A", 0.5)])
def test_pack_tactics_is_known_by_its_phrase_whatever_its_name(drawing, hit):
    text = (
        "The mud newt has advantage on an attack roll against a creature if at least one of the newt's"
        " allies is within 5 ft. of the creature and the ally isn't incapacitated."
    )
    assert chance(fight(drawing, hero=having(text)), "g") == hit


@pytest.mark.parametrize(
    ("text", "spell", "fails"),
    [
        ("The newt has advantage on saving throws against spells and other magical effects.", "sacred flame", 0.36),
        (
            "The newt has advantage on Intelligence, Wisdom, and Charisma saving throws against magic.",
            "sacred flame",
            0.6,
        ),
        (
            "The newt has advantage on Intelligence, Wisdom, and Charisma saving throws against magic.",
            "vicious mockery",
            0.36,
        ),
        (
            "The newt has advantage on saving throws against poison, as well as to resist being charmed or paralyzed.",
            "poison spray",
            0.36,
        ),
        ("The newt has advantage on saving throws against being frightened.", "poison spray", 0.6),
    ],
)
def test_advantage_on_saves_is_against_what_the_trait_names(text, spell, fails):
    assert harm(fight("@.g", hero=caster(spell), g=having(text)), "g", action="cast").odds.hit == pytest.approx(fails)


@pytest.mark.parametrize(
    ("drawing", "dice", "hp", "left"), [("@....g", [15, 1, 4, MISS], 43, {"prone"}), (".@...g", [15, 1], 47, set())]
)
def test_a_charge_needs_its_run_up(drawing, dice, hp, left):
    scene = fight(
        drawing,
        hero=having(
            f"{RUN_UP}the target takes an extra 3 (1d6) piercing damage. If the target is a creature, it {TOPPLES}"
        ),
    )
    scene.do("move", (4, 0))
    scene.do("attack", "g", dice=dice)
    assert (scene.hp("g"), conditions(scene, "g")) == (hp, left)


@pytest.mark.parametrize("follow_up", ["one claw attack", "another attack with its claws"])
@pytest.mark.parametrize(("save", "follows"), [(11, True), (12, False)])
def test_a_pounce_that_knocks_down_allows_a_bonus_attack(follow_up, save, follows):
    text = (
        f"{RUN_UP}that target {TOPPLES} If the target is prone, the newt can make {follow_up} against it as"
        " a bonus action."
    )
    scene = fight("@....g", hero=having(text, bite(), bite(name="Claw")))
    scene.do("move", (4, 0))
    scene.do("attack", "g", dice=[15, 1, save])
    assert bool(scene.decision.offer("attack", "claw (bonus)")) == follows


def test_a_rampage_follows_a_kill():
    text = (
        "When the newt reduces a creature to 0 hit points with a melee attack on its turn, the newt can"
        " take a bonus action to move up to half its speed and make a bite attack."
    )
    scene = fight("@g.......h", hero=having(text), g=sheet(hp=1))
    scene.do("attack", "g", dice=[15, 1])
    scene.do("move", (8, 0))
    scene.do("attack", "h", dice=[15, 1])
    assert scene.hp("h") == 47


TROLL = (
    "The newt regains 10 hit points at the start of its turn. If the newt takes acid or fire damage,"
    " this trait doesn't function at the start of the newt's next turn. The newt dies only if it"
    " starts its turn with 0 hit points and doesn't regenerate."
)


@pytest.mark.parametrize(
    ("damage", "kind", "after"),
    [
        ("20", "slashing", ("standing", 40)),
        ("20", "fire", ("standing", 30)),
        ("50", "slashing", ("standing", 10)),
        ("50", "acid", ("dead", 0)),
    ],
)
def test_regeneration_works_even_from_zero_unless_burnt(damage, kind, after):
    scene = fight("@g.h", hero=sheet({**SWORD, "damage": damage, "type": kind}), g=having(TROLL))
    scene.do("attack", "g", dice=[15])
    end(scene)
    assert (state(scene, "g"), scene.hp("g")) == after


FORTITUDE = (
    "If damage reduces the newt to 0 hit points, it must make a Constitution saving throw with a DC of"
    " 5+the damage taken, unless the damage is radiant or from a critical hit. On a success, the newt"
    " drops to 1 hit point instead."
)


@pytest.mark.parametrize(
    ("kind", "dice", "after"),
    [
        ("slashing", [15, 11], "standing"),
        ("slashing", [15, 10], "dead"),
        ("slashing", [20], "dead"),
        ("radiant", [15], "dead"),
    ],
)
def test_undead_fortitude_fails_against_radiance_and_criticals(kind, dice, after):
    scene = fight("@g.h", hero=sheet({**SWORD, "damage": "6", "type": kind}), g=having(FORTITUDE, hit_points=5))
    assert harm(scene, "g").defeat == pytest.approx(0.5 if kind == "radiant" else 0.45 * 0.5 + 0.05)
    scene.do("attack", "g", dice=dice)
    assert state(scene, "g") == after


def test_relentless_works_once():
    text = (
        "If the newt takes 7 damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead."
    )
    scene = fight("@g.h", hero=sheet(features=["extra attack"]), g=having(text, hit_points=3))
    scene.do("attack", "g", dice=[15, 5])
    assert scene.hp("g") == 1
    scene.do("attack", "g", dice=[15, 1])
    assert state(scene, "g") == "dead"


def test_a_swarm_weakens_at_half_and_cannot_be_healed():
    bites = entry(
        "Bites",
        (
            "Melee Weapon Attack: +4 to hit, reach 0 ft., one creature in the swarm's space. Hit: 7 (2d6)"
            " piercing damage, or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer."
        ),
    )
    swarm = having("The swarm can't regain hit points or gain temporary hit points.", bites, hit_points=10)
    scene = fight("@gh", g=swarm, h=caster("cure wounds"))
    scene.do("attack", "g", dice=[15, 3])
    end(scene)
    assert max(harm(scene, "hero").odds.damage) == 12
    end(scene)
    assert scene.offer("cast").blocked


def test_legendary_resistance_turns_failed_saves_until_it_runs_out():
    legend = having(
        "If the newt fails a saving throw, it can choose to succeed instead.", usage={"type": "per day", "times": 1}
    )
    scene = fight("@.g", hero=inflicting("stunned", save="wis", dc=12), g=legend)
    scene.do("use", "g", dice=[MISS])
    assert (conditions(scene, "g"), gauges(scene, "g")["resist"]) == (set(), 0)
    scene.do("use", "g", dice=[MISS])
    assert conditions(scene, "g") == {"stunned"}


def test_a_hot_body_burns_whoever_hits_it_and_bursts_when_it_dies():
    heat = entry(
        "Heat",
        (
            "A creature that touches the newt or hits it with a melee attack while within 5 feet of it takes 3"
            " (1d6) fire damage."
        ),
    )
    burst = entry(
        "Burst",
        (
            "When the newt dies, it explodes in a cloud of steam. Each creature within 10 ft. of it must"
            " succeed on a DC 12 Dexterity saving throw or take 3 (1d6) fire damage."
        ),
    )
    scene = fight("@g..A.h", g=understood(traits=[heat, burst], hit_points=1))
    scene.do("attack", "g", dice=[15, 1, 4, MISS, 2])
    assert (scene.hp("hero"), scene.hp("A")) == (44, 50)


def test_a_stench_poisons_whoever_starts_a_turn_near_it():
    text = (
        "Any creature that starts its turn within 10 feet of the newt must succeed on a DC 12 Constitution"
        " saving throw or be poisoned until the start of its next turn. On a successful saving throw, the"
        " creature is immune to the newt's stench for 24 hours."
    )
    scene = fight("@.g.h", hero=having(text))
    end(scene, MISS)
    assert conditions(scene, "g") == {"poisoned"}
    scene.skip_to("hero")
    end(scene, 12)
    scene.skip_to("g")
    assert not conditions(scene, "g")


@pytest.mark.parametrize(
    ("text", "kind", "hp", "left"),
    [
        (
            (
                "Whenever the newt is subjected to fire damage, it takes no damage and instead regains a number of"
                " hit points equal to the fire damage dealt."
            ),
            "fire",
            47,
            set(),
        ),
        (
            (
                "If the newt takes cold damage, it partially freezes; its speed is reduced by 20 ft. until the end"
                " of its next turn."
            ),
            "cold",
            37,
            {"chilled"},
        ),
        (
            (
                "If the newt takes fire damage, it has disadvantage on attack rolls and ability checks until the"
                " end of its next turn."
            ),
            "cold",
            37,
            set(),
        ),
    ],
)
def test_a_type_of_damage_can_heal_or_hinder(text, kind, hp, left):
    scene = fight(
        "@g", hero=sheet(SWORD, {**SWORD, "name": "brand", "type": kind}, features=["extra attack"]), g=having(text)
    )
    scene.do("attack", "g", variant="sword", dice=[15, 6])
    scene.do("attack", "g", variant="brand", dice=[15, 3])
    assert (scene.hp("g"), conditions(scene, "g")) == (hp, left)


@pytest.mark.parametrize(
    ("text", "state_of_target", "most", "hit"),
    [
        (
            (
                "If the newt surprises a creature and hits it with an attack during the first round of combat, the"
                " target takes an extra 7 (2d6) damage from the attack."
            ),
            "surprised",
            38,
            0.5,
        ),
        (
            (
                "Once per turn, the newt can deal an extra 7 (2d6) damage to a creature it hits with a weapon"
                " attack if that creature is within 5 ft. of an ally of the newt that isn't incapacitated."
            ),
            "poisoned",
            38,
            0.5,
        ),
        (
            (
                "During its first turn, the newt has advantage on attack rolls against any creature that hasn't"
                " taken a turn."
            ),
            "poisoned",
            14,
            0.75,
        ),
        (
            "The newt has advantage on melee attack rolls against any creature that doesn't have all its hit points.",
            "poisoned",
            14,
            0.5,
        ),
        ("The newt is invisible.", "poisoned", 14, 0.75),
    ],
)
def test_openings_add_damage_or_advantage(text, state_of_target, most, hit):
    scene = fight("@gA", order=["A", "hero"], hero=having(text), A=inflicting(state_of_target))
    scene.do("use", "g")
    end(scene)
    assert (max(harm(scene, "g").odds.damage), chance(scene, "g")) == (most, hit)


def test_an_assassins_hit_on_the_surprised_is_critical_and_magic_weapons_get_through():
    traits = [
        entry("Assassinate", "Any hit the newt scores against a surprised creature is a critical hit."),
        entry("Magic Weapons", "The newt's weapon attacks are magical."),
    ]
    scene = fight(
        "@gA",
        order=["A", "hero"],
        hero=understood(traits=traits),
        A=inflicting("surprised"),
        g=sheet(immunities=["nonmagical piercing"]),
    )
    scene.do("use", "g")
    end(scene)
    scene.do("attack", "g", dice=[11, 1, 1])
    assert scene.hp("g") == 46


def test_a_flyby_provokes_nothing_and_the_aggressive_rush_only_towards_enemies():
    scene = fight(
        "g@...", hero=having("The newt doesn't provoke opportunity attacks when it flies out of an enemy's reach.")
    )
    scene.do("move", (4, 0))
    assert not scene.decision.reaction
    scene = fight(
        "..@........g",
        hero=having("As a bonus action, the newt can move up to its speed toward a hostile creature that it can see."),
    )
    assert sorted(scene.offer("use").slot().options) == [(x, 0) for x in range(3, 9)]


def test_the_reactive_have_a_reaction_in_every_turn():
    scene = fight("..@gA..", order=["hero", "A"], g=having("The newt can take one reaction on every turn in combat."))
    scene.do("move", (0, 0))
    scene.do("opportunity_attack", dice=[MISS])
    end(scene)
    scene.do("move", (6, 0))
    assert scene.actor == "g"
