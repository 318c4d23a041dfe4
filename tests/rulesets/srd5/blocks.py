"""Small monsters in the shape of the SRD JSON."""

import json
import tomllib

from arena.rulesets.srd5.importer import creature_file, read_monsters

SCORES = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10)
MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
PLAIN = "5 (1d6 + 2) piercing damage"


def entry(name, desc, **keys):
    return {"name": name, "desc": desc, **keys}


def bite(hit=f"{PLAIN}.", name="Bite"):
    return entry(name, MELEE + hit)


def monster(*actions, traits=(), **keys):
    numbers = {"size": "Medium", "type": "beast", "armor_class": [{"type": "natural", "value": 15}], "hit_points": 50}
    named = {"index": "mud-newt", "name": "Mud Newt", "speed": {"walk": "30 ft."}, **numbers, **SCORES}
    return {**named, "actions": list(actions or [bite()]), "special_abilities": list(traits), **keys}


def imported(*actions, **keys):
    """The sheet, as read back from the file that an import writes."""
    (one,) = read_monsters(json.dumps(monster(*actions, **keys)))
    return tomllib.loads(creature_file(one))["srd5"]


def understood(*actions, **keys):
    sheet = imported(*actions, **keys)
    assert sheet.get("unsupported", []) == []
    return sheet


def having(text, *actions, name="Knack", usage=None, **keys):
    return understood(*actions, traits=[entry(name, text, usage=usage)], **keys)
