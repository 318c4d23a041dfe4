"""What a hero can gain between the fights of a campaign: the lines of `advancement.toml`."""

from collections.abc import Iterator

from arena.kit import Improvement
from arena.kit.advancement import Advance, advances_beside, improvements_from
from arena.rulesets.dragoncry.data import STANCES
from arena.rulesets.dragoncry.sheet import Sheet
from arena.rulesets.dragoncry.unsupported import unsupported

_STANCES = tuple(
    Advance(f"Learn {stance.title}", f"A stance: {stance}.", cost=stance.cost, add={"stances": name})
    for name, stance in STANCES.items()
)


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    weapon = sheet.weapons[0].name if sheet.weapons else ""
    return improvements_from((*advances_beside(__file__), *_STANCES), sheet, unsupported, weapon=weapon)
