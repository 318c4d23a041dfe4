"""A small map of a position, with a plan drawn on it."""

from collections.abc import Sequence

from arena.engine.actions.slots import Command
from arena.engine.state.picture import picture_of
from arena.engine.turns.playable import PlayableBattle
from arena.tui.render.lines import Line
from arena.tui.render.map import draw_map
from arena.tui.render.scene import AREA, PATH, Scene
from arena.tui.render.themes import Look
from arena.tui.render.viewport import Viewport

_LEAST_ROWS = 5


def plan_map(battle: PlayableBattle, commands: Sequence[Command], width: int, rows: int) -> list[Line]:
    """Through the eyes of the side that is to choose: where the commands walk, and what they cover and aim at."""
    decision, after = battle.decision, battle.clone()
    picture, scene = picture_of(battle).through(decision.team), Scene()
    focus, targets = [battle.squares[decision.actor]], list[str]()
    for command in commands:
        step = after.decision
        forecast = step.check(command).forecast(step.view.known, step.actor, command.picks)
        scene.layers += [(forecast.path, PATH), (forecast.area, AREA)]
        targets += [pick for pick in command.picks if pick in picture.figures]
        focus += [*forecast.path[-1:], *forecast.area[:1]]
        after.apply(command)
    scene.targets, grid = targets, picture.grid
    near = sorted(battle.known().enemies(decision.actor), key=lambda who: battle.distance(who, decision.actor))
    focus += [square for who in (*targets, *near) if (square := picture.figures[who].square)]
    room = min(grid.width, width // 2), min(grid.height, max(_LEAST_ROWS, rows))
    viewport = Viewport().following(focus, (grid.width, grid.height), room)
    return draw_map(picture, scene, viewport, Look(battle.terms.theme))
