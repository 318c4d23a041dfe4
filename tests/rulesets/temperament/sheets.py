"""Two creatures whose stats all differ, so that a formula with one swapped comes out wrong."""

from arena.testing.stage import stage

STATS = [
    *("initiative", "activity", "emotivity", "non_emotivity", "primarity", "agility", "flexibility", "strength"),
    *("resistance", "physical_attack", "physical_defence", "armour", "shield"),
    *("ideological_attack", "ideological_defence", "intellectual_attack", "intellectual_defence"),
]
A = dict(zip(STATS, range(1, 18), strict=True))
B = dict(zip(STATS, range(54, 20, -2), strict=True))
HIT, MISS = [6, 1], [1, 6]


def weapon(kind="melee", **stats):
    reach = {} if kind == "melee" else {"range": 10}
    return {"name": kind, "kind": kind, "precision": 0, "attack": 0, "defence": 0, **reach, **stats}


def sheet(*weapons, **stats):
    """All zeroes, but for what is given."""
    return {**dict.fromkeys(STATS, 0), "hp": 20, "move": 4, "vision": 5, "weapons": [*weapons] or [weapon()], **stats}


def fight_on(drawing, **given):
    return stage(drawing, "temperament", **{"hero": sheet(), "g": sheet(), **given})


def totals(fight, action, variant=None, target="g"):
    return tuple(check.value for check in fight.offer(action, variant).forecast(target).checks)
