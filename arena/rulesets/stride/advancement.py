"""What a hero can gain between the fights of a campaign: the lines of `advancement.toml`."""

from collections.abc import Iterator

import attrs

from arena.kit import Improvement
from arena.kit.advancement import advances_beside, improvements_from
from arena.rulesets.stride.abilities import loadout_for
from arena.rulesets.stride.data import SpellName
from arena.rulesets.stride.sheet import Sheet
from arena.rulesets.stride.unsupported import unsupported


def improvements(sheet: Sheet) -> Iterator[Improvement]:
    loadout = loadout_for(sheet, 0)
    main = next((spell for spell in loadout.spells if spell.percent > 100 and spell.damage), loadout.weapon)
    listed = attrs.evolve(sheet, spells=tuple(SpellName(spell.name) for spell in loadout.spells))
    return improvements_from(
        advances_beside(__file__), listed, unsupported, weapon=loadout.weapon.name, skill=main.skill
    )
