"""What a direction key means in a turn: a step, a blow, a push, or a run."""

from arena.ai.navigation import furthest_along, search_field
from arena.engine.actions.slots import SlotKind
from arena.engine.map.squares import Direction, Square, footprint, gap, shifted
from arena.engine.map.terrain import BOULDER, FLOOR
from arena.engine.state.components import PropKind
from arena.engine.state.occupancy import prop_squares
from arena.play.session import Orders
from arena.tui.input_modes.draft import Draft, attacks_on
from arena.tui.input_modes.mode import Mode, Reply, commit
from arena.tui.input_modes.pickers import advance
from arena.tui.input_modes.situation import Situation, Walk
from arena.tui.render.lines import sentence
from arena.tui.render.themes import local_words


def step(mode: Mode, direction: Direction) -> Reply:
    """One square on: an attack if an enemy is there, a push if a boulder or a keg is, and otherwise a move."""
    situation = mode.situation
    known, actor = situation.known, situation.actor
    ahead = shifted(situation.square, direction)
    entered = footprint(ahead, known.units[actor].size)
    if foe := next((who for square in entered if (who := known.at(square)) and known.hostile(actor, who)), None):
        return strike(mode, foe)
    if pushed := _push(
        situation, [square for square in entered if known.grid[square] is BOULDER or known.grid[square].movable]
    ):
        return advance(mode, pushed)
    to = ahead
    while to in situation.reach.costs and to not in situation.reach:  # Past friends, to the first free square.
        to = shifted(to, direction)
    walk = situation.walk(to)
    return commit(mode, walk) if walk else why_unreachable(situation, ahead)


def strike(mode: Mode, foe: str) -> Reply:
    """Attack an enemy without walking."""
    situation = mode.situation
    situation.last_choices.target = foe
    drafts = attacks_on(situation, foe, walking=False)
    if not drafts:
        return f"No attack: {why_no_attack(situation)}."
    if drafts[0].costly_and_unchosen:
        return advance(mode, Draft(situation, drafts[0].offer))
    return advance(mode, drafts[0])


def why_no_attack(situation: Situation) -> str:
    """Rulesets list the plainest attack first."""
    return situation.offers[0].source.blocked(situation.known, situation.actor) or "none works at that distance"


def _push(situation: Situation, boulders: list[Square]) -> Draft | None:
    """Whichever action is aimed at what can be pushed and nothing else, left for the player to confirm."""
    for offer in situation.offers if boulders else ():
        slot = None if offer.blocked else offer.slot()
        if slot and slot.kind is SlotKind.SQUARE and boulders[0] in slot.options:
            return Draft(situation, offer)
    return None


def why_unreachable(situation: Situation, square: Square) -> str:
    known, unit = situation.known, situation.known.units[situation.actor]
    if not known.grid.grounds[unit.ground_key].cost(square):
        blocking = [known.grid[part] for part in footprint(square, unit.size) if not known.grid[part].cost]
        return f"The way is blocked: {local_words(situation.picture.theme, blocking[0].name)}."
    if situation.move is None:
        move = situation.decision.offer("move")
        return f"{sentence((move and move.blocked) or 'no moving now')}."
    if (who := known.at(square)) and who != situation.actor:
        return f"{sentence(known.name(who))} is there."
    if prop_squares(known, PropKind.FIXTURE) & known.grid.mask([square]):
        return "Something stands in the way. Point at it to strike it."
    return "Too far for this turn." if square != situation.square else "Already there."


def run(mode: Mode, direction: Direction) -> Reply:
    """Straight on until a risk, a change of ground, an enemy's side, or the last step that keeps the action."""
    situation, last = mode.situation, None
    known, size = situation.known, situation.known.units[situation.actor].size
    to = shifted(situation.square, direction)
    while to in situation.reach.costs:
        if walk := situation.walk(to):
            if walk.warning:
                break
            last = walk
            beside = any(gap(to, size, known.squares[foe], known.units[foe].size) <= 1 for foe in situation.enemies)
            if beside or known.grid[to] not in (FLOOR, known.grid[situation.square]):
                break
        to = shifted(to, direction)
    return Orders((last.command,)) if last else step(mode, direction)


def towards(situation: Situation, goal: Square) -> Walk | None:
    """As far along the way as it can go in this turn and still act."""
    if situation.move is None:
        return None
    known, reach, unit = situation.known, situation.reach, situation.known.units[situation.actor]
    ground = known.grid.grounds[unit.ground_key]
    left = ground.towards[known.grid.near[goal, 1, unit.size - 1] & ground.open]

    def distance_left(square: Square) -> tuple[int, int, int]:
        astray = abs(square[0] - goal[0]) + abs(square[1] - goal[1])
        return left[square[1] * ground.width + square[0]], reach.costs[square], astray

    within = [square for square in reach if reach.costs[square] <= situation.free_points]
    best = min(within, key=distance_left, default=None)
    return situation.walk(best) if best and distance_left(best)[0] < distance_left(situation.square)[0] else None


def explore(situation: Situation) -> Walk | None:
    """The same, to where the side has not yet looked."""
    field = search_field(situation.known, situation.actor) if situation.move else None
    square = furthest_along(situation.reach, field, situation.free_points) if field else None
    return situation.walk(square) if square else None
