"""What ending a turn on a square risks, from the rules' own forecasts of each known enemy's next turn."""

from collections.abc import Iterator
from functools import reduce
from math import fsum, prod

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.forecast import Harm
from arena.engine.actions.slots import Picks, SlotKind
from arena.engine.dice.distributions import Distribution
from arena.engine.dice.rolling import NO_DICE, Dice
from arena.engine.errors import ArenaError
from arena.engine.features.combining import both
from arena.engine.features.registry import RELIC_POWERS, ground_dangers
from arena.engine.features.warned_attacks import Mark
from arena.engine.map.masks import Mask
from arena.engine.map.squares import Square, distance
from arena.engine.state.battle import Battle
from arena.engine.state.components import Out
from arena.engine.state.conditions import tick
from arena.engine.state.events import RelicWorked
from arena.engine.state.occupancy import nearest_room
from arena.engine.state.summaries import Danger, DangerSource
from arena.engine.turns.enemy_turn import Blow, EnemyTurn
from arena.engine.turns.loop import TakeTurn, begin_turn
from arena.engine.vocabulary import vocabulary_of


class _FixedDice(Dice):
    """Always rolls its lowest, or its highest."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    def draw(self, distribution: Distribution) -> int:
        return distribution.values[self.index]


class DangerMap:
    """The danger to one creature, square by square. The side's other creatures are taken to stay where they are."""

    def __init__(self, known: Battle, victim: str) -> None:
        self.known, self.victim = known, victim
        self._own_turn = known.pending == [TakeTurn(victim)]
        self._turns: list[tuple[object, dict[str, list[EnemyTurn]]]] = []
        """For each state in which the victim's turn can leave it, the turns of the enemies."""
        self._found: dict[Square, Danger] = {}

    def at(self, square: Square) -> Danger:
        if square not in self._found:
            unit = self.known.units[self.victim]
            if square != self.known.squares[self.victim] and not self.known.grid.grounds[1, unit.flying].cost(square):
                raise ArenaError(f"{unit.name} cannot stand on {square}")
            self._found[square] = self._weigh(self._after_turn(square), square)
        return self._found[square]

    def _after_turn(self, square: Square) -> Battle:
        """The victim has walked there and ended its turn, with the worst of any dice that this takes."""
        battle, victim = self.known.clone(), self.victim
        battle.dice, origin = _FixedDice(0), battle.squares[victim]
        if self._own_turn and square != origin:
            reach = self.known.reach(victim)
            battle.spend(reach.cost(reach.path(square)) if square in reach else max(0, reach.movement.points))
        battle.place(victim, square)
        if self._own_turn:
            ended = battle.clone()
            if square != origin:
                ended.rules.after_step(ended, victim, origin)
            RELIC_POWERS.turn_ended(ended, victim)
            ended.rules.end_turn(ended, victim)
            tick(ended, victim, "end")
            return ended if ended.standing(victim) else battle
        return battle

    def _weigh(self, battle: Battle, square: Square) -> Danger:
        harms, sources = list[Harm](), dict[str, DangerSource]()
        for enemy, blows in self._blows(battle, square):
            worst, push = max(blows, key=lambda one: one.mean), max(blows, key=lambda one: one.forced)
            harms += [worst.harm] if worst.harm and worst.mean else []
            sources[enemy] = _source(worst, push, enemy in self.known.squares)
        for ground in ground_dangers(battle):
            if ground.squares & battle.grid.mask(battle.body(self.victim)):
                if ground.hazard:
                    harms.append(vocabulary_of(battle).hazard_harm(battle, self.victim, ground.hazard))
                    sources[ground.label] = DangerSource(ground.label, harms[-1].odds.mean, harms[-1].defeat)
                elif not battle.units[self.victim].flying:
                    sources[ground.label] = DangerSource(forced=1.0, forced_by=ground.label, fate="into the chasm")
        down = reduce(lambda first, second: both(battle, first, second), harms).defeat if harms else 0.0
        relics = tuple(entry.event.name for entry in battle.news if isinstance(entry.event, RelicWorked))
        forced = 1.0 - prod(1 - source.forced for source in sources.values())
        return Danger(fsum(harm.odds.mean for harm in harms), down, forced, sources, relics)

    def _blows(self, battle: Battle, square: Square) -> Iterator[tuple[str, list[Blow]]]:
        """Each enemy that can do something, in the order of their turns. No two strike from one square."""
        state = tuple(store.get(self.victim) for store in battle.stores.values() if self.victim in store)
        coming = next((turns for kept, turns in self._turns if kept == state), None)
        if coming is None:
            coming = dict(self._enemy_turns(battle.clone()))
            self._turns.append((state, coming))
        taken, blown = 0, False
        for enemy, turns in coming.items():
            possible = (blow for turn in turns for blow in turn.blows(square, taken) if not (blown and blow.blast))
            if blows := [blow for blow in possible if blow.mean or blow.forced]:
                worst = max(blows, key=lambda one: (one.mean, one.forced))
                taken |= battle.grid.near[worst.stand, battle.units[enemy].size, 0]
                blown = blown or worst.blast
                yield enemy, blows

    def _enemy_turns(self, battle: Battle) -> Iterator[tuple[str, list[EnemyTurn]]]:
        victim = self.victim
        for who, sighting in battle.memory[battle.units[victim].team].items():
            if sighting.square and not sighting.down and who not in battle.squares and not battle.find(who, Out):
                battle.place(who, nearest_room(battle, battle.units[who], sighting.square))
        start = battle.order.index(battle.turn.actor or victim) + 1
        coming = (*battle.order[start:], *battle.order[:start])
        vacated: Mask = 0
        for who in coming[: coming.index(victim)]:
            battle.round += who == battle.order[0]
            if who in battle.squares and battle.hostile(who, victim) and (turn := _begun(battle, who, victim)):
                yield who, [EnemyTurn(one, victim, vacated) for one in (*_prepared(turn, victim), turn)]
                vacated |= battle.grid.mask(battle.body(who))
            tick(battle, who, "start")
            tick(battle, who, "end")


def _source(worst: Blow, push: Blow, seen: bool) -> DangerSource:
    attack, down = (worst.label, worst.harm.defeat) if worst.harm and worst.mean else ("", 0.0)
    forced_by, fate = (push.label, push.removal.label) if push.removal else ("", "")
    return DangerSource(attack, worst.mean, down, push.forced, forced_by, fate, seen)


def _begun(battle: Battle, who: str, victim: str) -> Battle | None:
    """A copy in which the enemy's turn has begun, if any dice would let it have one."""
    for index in (-1, 0):
        turn = battle.clone()
        turn.dice, turn.pending = _FixedDice(index), []
        if marks := turn.all(Mark):
            # This turn serves for every square, so a strike must not fell the victim for standing on this one.
            turn.place(victim, None)
        begin_turn(turn, who)
        if marks:
            turn.place(victim, nearest_room(turn, turn.units[victim], battle.squares[victim]))
        if TakeTurn(who) in turn.pending and _settled(turn, who, victim):
            return turn
    return None


def _settled(turn: Battle, who: str, victim: str) -> bool:
    """Run the steps that come before the enemy's next command, with no reactions. False if it then has none."""
    while turn.pending and turn.pending[-1] != TakeTurn(who):
        turn.pending.pop().run(turn)
    turn.dice = NO_DICE
    return bool(turn.pending) and TakeTurn(who).open(turn) and victim in turn.squares


def _prepared(turn: Battle, victim: str) -> Iterator[Battle]:
    """The turn after each action that readies or carries the enemy and leaves it its attack, such as standing up."""
    who = turn.turn.actor
    for action in TakeTurn(who).actions(turn):
        readies = action.purpose in (Purpose.PREPARE, Purpose.TRAVEL)
        if readies and not action.blocked(turn, who) and (picks := _towards(turn, action, victim)) is not None:
            after = turn.clone()
            after.dice = _FixedDice(-1)
            action.perform(after, who, picks)
            if _settled(after, who, victim) and _can_attack(after, who):
                yield after


def _can_attack(turn: Battle, who: str) -> bool:
    return any(one.purpose is Purpose.ATTACK and not one.blocked(turn, who) for one in TakeTurn(who).actions(turn))


def _towards(turn: Battle, action: Action, victim: str) -> Picks | None:
    who, goal = turn.turn.actor, turn.squares[victim]
    slot = action.slot(turn, who, ())
    if slot is None or not slot.fillable or slot.kind is SlotKind.CREATURES:
        return () if slot is None else None
    squares = slot.kind in (SlotKind.SQUARE, SlotKind.AREA)
    pick = min(slot.options, key=lambda at: distance(at, goal)) if squares else next(iter(slot.options))
    return (pick,) if action.slot(turn, who, (pick,)) is None else None
