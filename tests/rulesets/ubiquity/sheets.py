"""Sheets and readings shared by the ubiquity tests. A scripted pool is one number: its successes."""

from arena.engine.actions.forecast import Edge
from arena.engine.state.components import Down
from arena.testing.stage import stage

SABRE = {"name": "sabre", "skill": "melee", "damage": 3}
DAGGER = {"name": "dagger", "skill": "melee", "damage": 1, "off_hand": True}
RIFLE = {"name": "rifle", "skill": "firearms", "damage": 4, "range": 20, "capacity": 8, "rate": "semi"}
MACHINE_GUN = RIFLE | {"name": "gun", "capacity": 30, "rate": "auto"}


def sheet(*weapons, **changes):
    """Sabre 11 dice, rifle 14, bare hands 6; defence 7, passive 4, active 3; Health 10; move 5."""
    skills = {"firearms": 10, "melee": 8, "brawl": 6} | changes.pop("skills", {})
    base = {"body": 4, "dexterity": 3, "strength": 2, "intelligence": 2, "willpower": 6}
    return base | {"skills": skills, "weapons": list(weapons)} | changes


def dummy(*weapons, **changes):
    """The same, without the skills to react."""
    return sheet(*weapons, **{"skills": {"melee": 0, "brawl": 0}} | changes)


def fight(drawing, hero=None, g=None, **more):
    """A far-off enemy is added, so that the fight outlasts `g`."""
    rows = [row.strip() for row in drawing.strip().splitlines()]
    drawing = "\n".join([*rows, "#", "z"])
    return stage(drawing, "ubiquity", hero=hero or sheet(SABRE), g=g or dummy(), z=dummy(), **more)


def pools(staged, action, *picks, variant=None):
    checks = staged.offer(action, variant).forecast(*(picks or ("g",))).checks
    return tuple(check.value for check in checks)


def harm(staged, action, *picks):
    return staged.offer(action).forecast(*(picks or ("g",))).harms[0]


def effects(staged, kind, action, *picks):
    return [effect for effect in staged.offer(action).forecast(*picks).effects if isinstance(effect, kind)]


def own_defence_edge(staged, action, *picks):
    return sum(edge.defence for edge in effects(staged, Edge, action, *picks) if edge.target == staged.actor)


def defence_of_hero(staged):
    """As `g` finds it on its next turn."""
    if staged.actor != "g":
        staged.skip_to("g")
    return pools(staged, "attack", "hero")[1]


def state(staged, who):
    down = staged.battle.find(who, Down)
    return down.state if down else "standing" if staged.square(who) else "gone"


def tags(staged, who):
    return [tag.text for tag in staged.battle.rules.tags(staged.battle, who)]


def gauge(staged, label):
    return next(one.value for one in staged.battle.rules.gauges(staged.battle, "hero") if one.label == label)


def farthest_step(staged):
    return max(staged.decision.reach.values(), default=0)
