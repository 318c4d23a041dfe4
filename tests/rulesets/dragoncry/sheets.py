"""Plain sheets and weapons to stage fights with."""

from arena.testing import stage as staging

SWORD = {"name": "sword", "to_hit": 0, "damage": "1d6", "discipline": "blades"}
DAGGER = {"name": "dagger", "to_hit": 0, "damage": "1d4", "off_hand": True}
GREATSWORD = {"name": "greatsword", "to_hit": -3, "damage": "4d6", "adds_strength": True, "two_handed": True}
LONGBOW = {"name": "longbow", "aim": 6, "to_hit": -1, "damage": "1d6"}
BITE = {"name": "bite", "to_hit": 0, "damage": "1d6+2", "natural": True}


def sheet(*weapons, **changes):
    plain = {"strength": 10, "agility": 6, "constitution": 8, "hp": 40, "armour": 4}
    return {**plain, "weapons": list(weapons or [SWORD]), **changes}


def stage(drawing, **given):
    """Whoever is drawn without a sheet gets the plain one."""
    drawn = {"hero" if glyph == "@" else glyph: sheet() for glyph in drawing if glyph == "@" or glyph.isalpha()}
    return staging.stage(drawing, "dragoncry", **{**drawn, **given})


def tags(fight, who):
    return [tag.text for tag in fight.battle.rules.tags(fight.battle, who)]


def needs(fight, target, check="hit", action="attack"):
    return next(one.value for one in fight.offer(action).forecast(target).checks if one.name == check)


def cited(fight):
    return {rule for event in fight.events for rule in getattr(event, "rule", "").split()}
