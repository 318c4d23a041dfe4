"""Who is who: the colour of each team and kind of enemy, and who stands out."""

from statistics import median

from rich.cells import set_cell_size

from arena.engine.state.picture import Figure, Picture
from arena.scenario.text import plain

RANK_SIGNS = {"": "", "elite": "♦", "boss": "★"}
_KINDS = ("", "kind1", "kind2", "kind3", "kind4")
_ELITE, _BOSS = 1.8, 1.5
"""An elite has this many times the health of its usual team-mate, and a boss of anyone else in the fight.

An elite whose defeat is the objective is a boss too.
"""


def label_of(figure: Figure) -> str:
    return set_cell_size(plain(figure.label), 2)


def team_role(picture: Picture, team: str) -> str:
    """The viewer's team is the ally, or with no viewer the first. Those on its side are friends."""
    own = picture.viewer or next(iter(picture.sides))
    if picture.allied(team, own):
        return "ally" if team == own else "friend"
    first = next(name for name in picture.sides if not picture.allied(name, own))
    return "enemy" if picture.allied(team, first) else "third"


def figure_role(picture: Picture, figure: Figure) -> str:
    """Its team's, with a colour for each kind of enemy."""
    role = team_role(picture, figure.team)
    if role != "enemy":
        return role
    kinds = list(dict.fromkeys(one.creature for one in picture.figures.values() if one.team == figure.team))
    return f"enemy {_KINDS[kinds.index(figure.creature) % len(_KINDS)]}" if figure.creature in kinds else role


def rank_of(picture: Picture, figure: Figure) -> str:
    """ "boss", "elite" or nothing. Only enemies have one, and any that carries a relic is an elite."""
    own = picture.viewer or next(iter(picture.sides))
    if picture.allied(figure.team, own):
        return ""
    others = [one for one in picture.figures.values() if one.id != figure.id]
    mates = [one.max_hp for one in others if one.team == figure.team]
    tough = bool(mates) and figure.max_hp >= _ELITE * median(mates)
    quarry = tough and f"Defeat {figure.name}" in picture.sides[own].goals
    if quarry or ((tough or not mates) and all(figure.max_hp >= _BOSS * one.max_hp for one in others)):
        return "boss"
    return "elite" if tough or figure.relics else ""


def health_role(figure: Figure) -> str:
    share = figure.hp / max(1, figure.max_hp)
    return "dim" if not figure.visible else "good" if share > 0.6 else "warn" if share > 0.3 else "bad"
