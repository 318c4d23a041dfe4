"""A plain stride creature for tests to vary, and what they read from a forecast."""

from arena.testing.stage import Staged, stage

SWORD = {"name": "sword", "skill": "blades", "level": 1, "damage": "2d6"}
BOW = {"name": "bow", "skill": "bows", "level": 1, "damage": "1d8", "range": [2, 5], "reload": 1}
STAFF = {"name": "staff", "skill": "blades", "level": 1, "damage": "1d4", "multiplier": 1.5}
HIT, MISS = [6, 6], [1, 1]


def sheet(score=4, levels=None, **stats):
    skills = {name: {"score": score, "level": n} for name, n in {"blades": 1, "bows": 1, **(levels or {})}.items()}
    plain = {"physique": 5, "walk": 5, "run_level": 0, "hp": 40, "armour": 0, "shield": 0, "weapons": [SWORD]}
    return {**plain, "skills": skills, **stats}


class NobodyReacts(Staged):
    """Every blow is let come, so that a test of something else need not answer for its target."""

    def apply(self, command):
        super().apply(command)
        if not self.battle.over and self.decision.reaction:
            super().apply(self.decision.default)


def fight_on(drawing, reacting=False, **given):
    fight = stage(drawing, "stride", **{"hero": sheet(), "g": sheet(), **given})
    return fight if reacting else NobodyReacts(fight.battle)


def difficulty(fight, action="attack", variant=None, target="g"):
    return fight.offer(action, variant).forecast(target).checks[0].value


def effect(forecast, kind):
    (only,) = (one for one in forecast.effects if isinstance(one, kind))
    return only
