"""Open5e: the answers of both versions of its API, and the rows of the second's tables."""

from typing import Any

from arena.kit.schema import ArenaError
from arena.rulesets.srd5.importer.formats import printed
from arena.rulesets.srd5.importer.grammar import ABILITY_NAMES, Table
from arena.rulesets.srd5.importer.stat_block import field

TABLES = ("Creature", "CreatureAction", "CreatureTrait")
_DAMAGE = ("damage_resistances", "damage_vulnerabilities", "damage_immunities")
_SECTIONS = {"ACTION": "actions", "BONUS_ACTION": "bonus_actions", "REACTION": "reactions"}
_SECTIONS |= {"LEGENDARY_ACTION": "legendary_actions", "LAIR_ACTION": "lair_actions"}
_LIMITS = {"PER_DAY": "{}/day", "RECHARGE": "recharge {}", "RECHARGE_ON_ROLL": "recharge {}"}
_LIMITS |= {"RECHARGE_AFTER_REST": "recharges after a rest"}


def from_v1(data: Table) -> Table:
    saves = {ability: data.get(f"{ability}_save") for ability in ABILITY_NAMES}
    return {
        **data,
        "index": data["slug"],
        "armor_class": [{"value": field(data, "armor_class", int), "desc": field(data, "armor_desc", str, "")}],
        "senses": printed.senses(field(data, "senses", str, "")),
        "proficiencies": printed.proficiencies(saves, field(data, "skills", dict, {})),
        "condition_immunities": printed.listed(field(data, "condition_immunities", str, "")),
        **{key: [field(data, key, str, "")] for key in _DAMAGE},
    }


def from_v2(data: Table) -> Table:
    wards, key = field(data, "resistances_and_immunities", dict, {}), field(data, "key", str, "")

    def ward(name: str) -> str:
        """The text as printed, since the list beside it leaves out "from nonmagical attacks"."""
        return field(wards, f"{name}_display", str, "") or ", ".join(map(_key, field(wards, name, list, [])))

    monster = {
        **{key: data.get(key) for key in ("name", "hit_points", "challenge_rating", "proficiency_bonus", "speed")},
        **field(data, "ability_scores", dict),
        "index": key.partition("_")[2] or key or None,
        "key": key,
        "size": _key(data.get("size")),
        "type": _key(data.get("type")),
        "challenge_rating": data.get("challenge_rating", data.get("challenge_rating_text")),
        "armor_class": [{"value": field(data, "armor_class", int), "desc": field(data, "armor_detail", str, "")}],
        "senses": {name: data.get(f"{name}_range") for name in ("blindsight", "truesight")}
        | {"passive_perception": data.get("passive_perception")},
        "proficiencies": printed.proficiencies(
            _given(field(data, "saving_throws", dict, {})), _given(field(data, "skill_bonuses", dict, {}))
        ),
        "condition_immunities": printed.listed(ward("condition_immunities")),
        **{name: [ward(name)] for name in _DAMAGE},
        "special_abilities": data.get("traits"),
    }
    for action in sorted(field(data, "actions", list, []), key=lambda one: field(one, "order_in_statblock", int, 0)):
        section = _SECTIONS.get(field(action, "action_type", str, "ACTION").upper().strip(" ."), "mythic_actions")
        monster.setdefault(section, []).append({"name": _title(action, section), "desc": action.get("desc")})
    return monster


def _given(bonuses: Table) -> Table:
    """Some answers list every save and skill, with 0 for those that the stat block does not have."""
    padded = sum(bonus == 0 for bonus in bonuses.values()) > len(bonuses) / 2 > 1
    return {name: bonus for name, bonus in bonuses.items() if bonus or not padded}


def _key(reference: Any) -> str:
    return reference if isinstance(reference, str) else field(reference, "key", str)


def _title(action: Table, section: str) -> str:
    """With its limit and its cost in brackets, as a book prints them."""
    limits, cost = field(action, "usage_limits", dict, {}), field(action, "legendary_action_cost", int, 1)
    kind = field(limits, "type", str, "")
    notes = [_LIMITS[kind].format(limits.get("param"))] if kind in _LIMITS else [kind.lower()] if kind else []
    notes += [f"costs {cost} actions"] if section == "legendary_actions" and cost > 1 else []
    return field(action, "name", str) + "".join(f" ({note})" for note in notes)


def is_row(entry: Any) -> bool:
    return isinstance(entry, dict) and "model" in entry and isinstance(entry.get("fields"), dict)


def rows_of(table: str, rows: list[Any]) -> list[Table]:
    named = (row for row in rows if is_row(row) and str(row["model"]).endswith(f".{table.lower()}"))
    return [{**row["fields"], "key": row.get("pk")} for row in named]


def joined(rows: list[Any]) -> list[Table]:
    """Each creature of the tables, as the API would answer."""
    creatures, actions, traits = (rows_of(table, rows) for table in TABLES)
    if not (creatures and actions):
        raise ArenaError("rows of Open5e's tables need Creature.json and CreatureAction.json in one folder")
    answers = {str(row["key"]): _answer(row) for row in creatures}
    for section, entries in (("actions", actions), ("traits", traits)):
        for entry in entries:
            limits = {"type": entry.get("uses_type"), "param": entry.get("uses_param")}
            if (parent := str(entry.get("parent"))) in answers:
                answers[parent][section].append({**entry, "usage_limits": limits})
    return list(answers.values())


def _answer(row: Table) -> Table:
    def under(prefix: str) -> Table:
        return {key.removeprefix(prefix): value for key, value in row.items() if key.startswith(prefix)}

    return {
        **row,
        "ability_scores": under("ability_score_"),
        "saving_throws": under("saving_throw_"),
        "skill_bonuses": under("skill_bonus_"),
        "speed": row,
        "resistances_and_immunities": row,
        "actions": [],
        "traits": [],
    }
