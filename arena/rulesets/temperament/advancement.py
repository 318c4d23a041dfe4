"""What a hero can gain between the fights of a campaign: the lines of `advancement.toml`."""

from collections.abc import Iterator

from arena.kit import Improvement, schema
from arena.kit.advancement import Advance, improvements_from
from arena.rulesets.temperament.sheet import Sheet
from arena.rulesets.temperament.unsupported import unsupported

_ADVANCES = schema.read_tables(tuple[Advance, ...], __file__, "advancement.toml")["advances"]


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    return improvements_from(_ADVANCES, sheet, unsupported, weapon=sheet.weapon(0).name)
