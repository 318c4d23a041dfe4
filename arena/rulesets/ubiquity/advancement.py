"""What a hero can gain between the fights of a campaign: the lines of `advancement.toml`."""

from collections.abc import Iterator

from arena.kit import Improvement
from arena.kit.advancement import advances_beside, improvements_from
from arena.rulesets.ubiquity.sheet import UNARMED, Sheet
from arena.rulesets.ubiquity.unsupported import unsupported


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    weapon = sheet.weapons[0] if sheet.weapons else UNARMED
    words = {"weapon": weapon.name, "skill": weapon.skill, "Skill": weapon.skill.title()}
    return improvements_from(advances_beside(__file__), sheet, unsupported, **words)
