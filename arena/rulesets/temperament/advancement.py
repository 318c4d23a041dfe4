"""What a hero can gain between the fights of a campaign: the lines of `advancement.toml`."""

from collections.abc import Iterator

from arena.kit import Improvement
from arena.kit.advancement import advances_beside, improvements_from
from arena.rulesets.temperament.sheet import Sheet
from arena.rulesets.temperament.unsupported import unsupported


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    return improvements_from(advances_beside(__file__), sheet, unsupported, weapon=sheet.weapon(0).name)
