import re

import pytest

from arena.engine.errors import ArenaError
from arena.rulesets.srd5.importer import read_monsters
from tests.rulesets.srd5.table import fight, harm

OLD = """\
## Mud Newt (Amphibians)

*Large beast, unaligned*

**Armor Class** 15 (natural armor)

**Hit Points** 45 (6d10+12)

**Speed** 30 ft., fly 40 ft. (hover)

| STR     | DEX     | CON     | INT    | WIS     | CHA    |
|:-------:|:-------:|:-------:|:------:|:-------:|:------:|
| 16 (+3) | 12 (+1) | 14 (+2) | 3 (-4) | 10 (+0) | 6 (-2) |

**Saving Throws** Con +4

**Skills** Stealth +5

**Damage Resistances** cold

**Damage Immunities** poison

**Condition Immunities** paralyzed, poisoned

**Senses** blindsight 10 ft., passive Perception 10

**Challenge** 1/2 (100 XP)

***Magic Resistance***. The newt has advantage on saving throws against spells and other magical effects.

###### Actions

***Multiattack***. The newt makes two attacks with its bite.

***Bite***. *Melee Weapon Attack:* +5 to hit, reach 10 ft., one target. *Hit:* 10 (2d6+3) piercing damage.

***Mud Breath (Recharge 5-6)***. The newt exhales mud in a 15-foot cone. Each creature in that area must make a \
DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.

A **mud newt** lives in ditches.

It is shy."""

NEW = """\
### Mud Newt

_Large Beast, Unaligned_

**AC** 15 **Initiative** +1 (11) <br>
**HP** 45 (6d10 + 12) <br>
**Speed** 30 ft., Fly 40 ft. (hover) <br>

<table><thead><tr><th></th><th></th><th>MOD</th><th>SAVE</th></tr></thead>
<tr><td><strong>STR</strong></td><td>16</td><td>+3</td><td>+3</td>
<td><strong>DEX</strong></td><td>12</td><td>+1</td><td>+1</td>
<td><strong>CON</strong></td><td>14</td><td>+2</td><td>+4</td></tr>
<tr><td><strong>INT</strong></td><td>3</td><td>\u22124</td><td>\u22124</td>
<td><strong>WIS</strong></td><td>10</td><td>+0</td><td>+0</td>
<td><strong>CHA</strong></td><td>6</td><td>\u22122</td><td>\u22122</td></tr></table>

**Skills** Stealth +5<br>
**Resistances** Cold<br>
**Immunities** Poison; Paralyzed, Poisoned<br>
**Senses** Blindsight 10 ft.; Passive Perception 10<br>
**CR** 1/2 (XP 100; PB +2)

#### Traits

<hr>

**_Magic Resistance._** The newt has Advantage on saving throws against spells and other magical effects.

#### Actions

**_Multiattack._** The newt makes two Bite attacks.

**_Bite._** _Melee Attack Roll:_ +5, reach 10 ft. _Hit:_ 10 (2d6 + 3) Piercing damage.

**_Mud Breath (Recharge 5\u20136)._** _Dexterity Saving Throw:_ DC 12, each creature in a 15-foot Cone. \
_Failure:_ 7 (2d6) Acid damage. <br>
&emsp;_Success:_ Half damage.
"""
BREATH = {"save": "dex", "dc": 12, "damage": "2d6", "type": "acid", "half": True}
NEWT = {
    "size": "large",
    "type": "beast",
    "challenge": 0.5,
    "abilities": {"str": 16, "dex": 12, "con": 14, "int": 3, "wis": 10, "cha": 6},
    "ac": 15,
    "hp": 45,
    "speed": 30,
    "fly": 40,
    "blindsight": 10,
    "free_hands": 0,
    "features": ["hover", "magic resistance"],
    "resistances": ["cold"],
    "immunities": ["poison"],
    "condition_immunities": ["paralysed", "poisoned"],
    "saves": {"con": 4},
    "skills": {"stealth": 5},
    "attacks": [{"name": "bite", "bonus": 5, "damage": "2d6+3", "type": "piercing", "reach": 10}],
    "powers": [{"name": "mud breath", "recharge": 5, "area": "cone", "size": 15, "effects": [BREATH]}],
    "multiattack": [["bite", "bite"]],
}


def unmarked(text):
    return re.sub(r"[*#]", "", text.partition("A **mud")[0])


PASTED = {
    "2014": OLD,
    "2024": NEW,
    "quoted": "___\n" + "".join(f"> {line}\n" for line in OLD.replace("\n**A", "\n- **A").splitlines()),
    "plain text": unmarked(OLD),
    "without blank lines": OLD.replace("\n\n", "\n"),
    "wrapped": unmarked(OLD).replace("must make a DC", "must make a\nDC").replace("reach 10", "reach\n10"),
    "with colons": re.sub(r"(?m)^\*\*([A-Za-z ]+)\*\* ", r"**\1:** ", OLD),
    "with colons after names": unmarked(OLD).replace("Bite.", "Bite:").replace("Multiattack.", "Multiattack:"),
    "scores in a column": re.sub(r"\| STR.*\n.*\n.*\n", "STR\n16\nDEX\n12\nCON\n14\nINT\n3\nWIS\n10\nCHA\n6\n", OLD),
    "among notes": f"# Session 4\n\nThe party meets a large beast.\n\n{OLD}\n\n## Treasure\n\nNone.",
    "with links": OLD.replace("paralyzed", "[paralyzed](conditions.md#paralyzed)"),
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_a_stat_block_is_the_same_monster_however_it_is_pasted(text):
    (newt,) = read_monsters(text)
    assert (newt.index, newt.sheet) == ("mud-newt", NEWT)


def test_the_odds_of_a_pasted_attack_are_those_of_its_line():
    odds = harm(fight("@.g\n...", hero=read_monsters(NEW)[0].sheet), "g", variant="bite").odds
    assert (odds.hit, odds.mean) == pytest.approx((0.55, 0.5 * 10 + 0.05 * 17))


def test_files_joined_end_to_end_give_a_monster_each():
    first, second = read_monsters(OLD + NEW.replace("Mud Newt", "Bog Newt"))
    assert (first.index, second.index, first.sheet) == ("mud-newt", "bog-newt", second.sheet)


def test_breaths_under_one_heading_share_its_recharge():
    breath = OLD[OLD.index("The newt exhales") : OLD.index("\n\nA **mud")]
    choice = (
        f"The newt uses one of the following breath weapons.\n\n**Hot Breath**. {breath}\n\n**Wet Breath**. {breath}"
    )
    (newt,) = read_monsters(OLD.replace(breath, choice).replace("Mud Breath", "Breath Weapons"))
    assert [(power["name"], power["pool"]) for power in newt.sheet["powers"]] == [
        ("hot breath", "breath"),
        ("wet breath", "breath"),
    ]


@pytest.mark.parametrize(
    ("cut", "cause"),
    [
        (r"\*\*Hit Points.*", "Hit Points line is missing"),
        (r"\| 16.*", "six ability scores"),
        (r"\*\*Speed.*", "speed"),
    ],
)
def test_a_block_without_one_of_its_numbers_is_refused_by_name(cut, cause):
    with pytest.raises(ArenaError, match=f"Mud Newt.*{cause}"):
        read_monsters(re.sub(cut, "", OLD))
