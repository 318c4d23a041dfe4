"""Plain sheets and short ways to ask about a staged fight."""

from arena.engine.state.components import Down, Out
from arena.engine.state.picture import picture_of
from arena.rulesets.srd5.profile import profile
from arena.testing.stage import stage

SWORD = {"name": "sword", "bonus": 4, "damage": "1d6+2", "type": "slashing"}
BOW = {"name": "bow", "bonus": 4, "damage": "1d6+2", "type": "piercing", "range": [20, 60]}
MISS = 2


def sheet(*attacks, **keys):
    """AC 15 and +4 to hit, so an attack needs 11."""
    scores = {name: keys.pop(name, 10) for name in ("str", "dex", "con", "int", "wis", "cha")}
    return {"abilities": scores, "ac": 15, "hp": 50, "speed": 30, "attacks": list(attacks or [SWORD]), **keys}


def caster(*spells, **keys):
    """Spell save DC 13, +5 to hit."""
    return sheet(**{"wis": 16, "casting": "wis", "slots": [2, 2, 2], "spells": list(spells), **keys})


def inflicting(*conditions, **keys):
    """Can put conditions on an enemy for free, with no roll."""
    effect = {"conditions": list(conditions), **keys}
    return sheet(SWORD, BOW, powers=[{"name": "curse", "cost": "free", "range": 60, "effects": [effect]}])


def fight(drawing, **keys):
    """Anyone without a sheet has the plain one. A roll that the test has not scripted fails it."""
    letters = {("hero" if mark == "@" else mark): sheet() for mark in drawing if mark == "@" or mark.isalpha()}
    return stage(drawing, "srd5", **{"dice": (), **letters, **keys})


def harm(fight, *picks, action="attack", variant=None):
    return fight.offer(action, variant).forecast(*picks).harms[0]


def chance(fight, target, variant=None):
    return round(harm(fight, target, variant=variant).odds.hit, 6)


def conditions(fight, who):
    return set(profile(fight.battle, who).conditions)


def gauges(fight, who):
    return {gauge.label: gauge.value for gauge in picture_of(fight.battle).figures[who].gauges}


def tags(fight, who):
    return [tag.text for tag in picture_of(fight.battle).figures[who].tags]


def state(fight, who):
    """ "standing", or how it lies, or how it left."""
    out, down = fight.battle.find(who, Out), fight.battle.find(who, Down)
    return out.fate.value if out else down.state if down else "standing"


def sees(fight, team, who):
    return who in fight.battle.seen[team]


def end(fight, *dice):
    fight.do("end", dice=dice)
