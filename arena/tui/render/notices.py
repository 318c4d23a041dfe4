"""What bears on a fight but is not on the map in view: reinforcements, the enemy's aim, whatever is off screen."""

from collections import Counter
from collections.abc import Iterator

from arena.engine.map.squares import Square
from arena.engine.map.terrain import EXIT
from arena.engine.state.components import PropKind
from arena.engine.state.picture import Picture
from arena.tui.render.lines import Line, say
from arena.tui.render.viewport import Viewport

_USUAL_GOAL = "Defeat every enemy"


def waves(picture: Picture) -> list[Line]:
    """When each side's next reinforcements come."""
    lines: list[Line] = []
    for when, team in sorted((side.waves[0], side.name) for side in picture.sides.values() if side.waves):
        ours = picture.allied(team, picture.viewer)
        who = "help" if ours else "more enemies" if picture.viewer else f"help for {team}"
        lines.append(say(f"{who} in round {when}", "good" if ours else "warn"))
    return lines


def notices(picture: Picture, viewport: Viewport) -> list[Line]:
    """For the line under the map, the most pressing first."""
    own = picture.viewer or next(iter(picture.sides))
    rivals = [side for side in picture.sides.values() if not picture.allied(side.name, own)]
    aims = [say(f"{side.name}: {goal}", "bad") for side in rivals for goal in side.goals if goal != _USUAL_GOAL]
    marks = [say(f"╳ {prop.name} is coming", "bad") for prop in picture.props.values() if prop.kind is PropKind.MARK]
    return [*marks, *waves(picture), *_off_screen(picture, viewport), *aims]


def _off_screen(picture: Picture, viewport: Viewport) -> Iterator[Line]:
    in_sight = (one for one in picture.figures.values() if one.visible and one.standing)
    others = (one for one in in_sight if not picture.allied(one.team, picture.viewer))
    counts = Counter(_way(one.square, viewport) for one in others if one.square and one.square not in viewport)
    if counts:
        yield say("off screen " + " ".join(f"{count}{arrow}" for arrow, count in sorted(counts.items())), "warn")
    ground = [square for side in picture.sides.values() for square in side.ground]
    for name, squares in (("ground", ground), ("exit", list(picture.grid.squares(picture.grid.where[EXIT])))):
        if squares and not any(square in viewport for square in squares):
            yield say(f"{name} {_way(squares[0], viewport)}", "good")


def _way(square: Square, viewport: Viewport) -> str:
    x, y = square
    sideways = "←" if x < viewport.left else "→" if x >= viewport.right else ""
    return sideways or ("↑" if y < viewport.top else "↓")
