"""A fight staged from an ASCII map, so that a test shows its situation."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from textwrap import dedent
from typing import Any, TypeVar

from arena.engine import schema
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.slots import Command, Pick
from arena.engine.dice.rolling import ScriptedDice
from arena.engine.errors import ArenaError, nearest
from arena.engine.map.squares import Direction, Square, shifted
from arena.engine.map.terrain import ACTIVE_TERRAINS, BY_GLYPH, FLOOR
from arena.engine.rules.registry import adopt, load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.engine.state.arrivals import roll_initiative
from arena.engine.state.events import Event
from arena.engine.state.setup import Placed, Recruit, Setup
from arena.engine.state.terms import OptionValue, Team, Terms
from arena.engine.state.triggers import Trigger
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import deploy, open_fight

E = TypeVar("E", bound=Event)
SheetLike = str | Mapping[str, Any]
"""A shipped creature's name, or a sheet as a table."""


class Staged:
    """A battle, and all that has happened in it."""

    def __init__(self, battle: PlayableBattle) -> None:
        self.battle = battle
        self.events = [entry.event for entry in battle.news]

    @property
    def decision(self) -> Decision:
        return self.battle.decision

    @property
    def actor(self) -> str:
        return self.decision.actor

    @property
    def log(self) -> list[str]:
        return [words for event in self.events if (words := event.words(self.battle.name))]

    def square(self, who: str) -> Square | None:
        return self.battle.squares.get(who)

    def hp(self, who: str) -> int:
        return self.battle.health[who].hp

    def happened(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def offer(self, action: str, variant: str | None = None) -> Offer:
        offer = self.decision.offer(action, variant)
        if offer is None:
            raise AssertionError(f"{self.actor} is not offered {action} {variant or ''}: {self.decision.offers}")
        return offer

    def roll(self, *faces: int) -> None:
        """From now on the dice give these faces, and any roll beyond them fails the test."""
        self.battle.dice = ScriptedDice(faces)

    def apply(self, command: Command) -> None:
        self.events += [entry.event for entry in self.battle.apply(command)]

    def do(self, action: str, *picks: Pick, variant: str | None = None, dice: Iterable[int] | None = None) -> None:
        """Take an offer. If dice are given, it must roll exactly those."""
        if dice is not None:
            self.roll(*dice)
        self.apply(self.offer(action, variant).command(*picks))
        if dice is not None and isinstance(self.battle.dice, ScriptedDice) and self.battle.dice.faces:
            raise AssertionError(f"{action} left {list(self.battle.dice.faces)} unrolled")

    def step(self, direction: Direction) -> None:
        self.do("move", shifted(self.battle.squares[self.actor], direction))

    def skip_to(self, who: str) -> None:
        """Do nothing, at least once, until it is this creature's turn."""
        self.apply(self.decision.default)
        while self.actor != who or self.decision.reaction:
            self.apply(self.decision.default)


def setup_from(
    drawing: str,
    ruleset: str | Ruleset,
    sheets: Mapping[str, SheetLike],
    *,
    options: Mapping[str, OptionValue] | None = None,
    teams: tuple[Team, ...] = (Team("red"), Team("blue")),
    props: tuple[Placed, ...] = (),
    round_limit: int = 100,
    ground_acts: bool = False,
    triggers: tuple[Trigger, ...] = (),
    reserves: Collection[str] = (),
) -> Setup:
    """`@` is `hero`, of the first team, as are capital letters; small letters are of the second.

    A letter is its creature's id, numbered in reading order if it is drawn twice: `g1`, `g2`.
    Sheets are given by id or by letter. The ground acts if it is asked for, or the drawing or triggers need it.
    """
    if not isinstance(ruleset, str):
        adopt(ruleset)
    rules = load_ruleset(ruleset if isinstance(ruleset, str) else ruleset.name)
    lines = dedent(drawing).strip("\n").rstrip().splitlines()
    rows = [line.ljust(max(map(len, lines)), "#") for line in lines]
    marks = [(glyph, (x, y)) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph not in BY_GLYPH]
    totals, counted, recruits = Counter(glyph for glyph, _ in marks), Counter[str](), []
    for glyph, square in marks:
        counted[glyph] += 1
        stem = "hero" if glyph == "@" else glyph
        who = f"{stem}{counted[glyph]}" if totals[glyph] > 1 else stem
        if who not in sheets and stem not in sheets:
            raise ArenaError(f"the map has {glyph!r}, but no sheet was given as {stem}=")
        given = sheets[who] if who in sheets else sheets[stem]
        team, label = teams[glyph.islower()].name, f"{glyph}{counted[glyph] % 10}"
        recruits.append(
            Recruit(who, who, label, team, square, _sheet(rules, given), given if isinstance(given, str) else "")
        )
    terrain = tuple("".join(glyph if glyph in BY_GLYPH else FLOOR.glyph for glyph in row) for row in rows)
    acts = ground_acts or bool(triggers) or any(one.glyph in row for one in ACTIVE_TERRAINS for row in terrain)
    terms = Terms("Staged", rules.name, teams, options=dict(options or {}), round_limit=round_limit, ground_acts=acts)
    present = tuple(recruit for recruit in recruits if recruit.id not in reserves)
    return Setup(terms, terrain, present, props, triggers, tuple(one for one in recruits if one.id in reserves))


def _sheet(rules: Ruleset, given: SheetLike) -> Any:
    if isinstance(given, str) and given not in rules.bestiary:
        raise ArenaError(f"{rules.name} has no creature {given!r}{nearest(given, rules.bestiary)}")
    return schema.read(rules.sheet, rules.bestiary[given] if isinstance(given, str) else given)


def stage(
    drawing: str,
    ruleset: str | Ruleset,
    *,
    order: Sequence[str] | None = ("hero",),
    dice: Iterable[int] | None = None,
    seed: int = 0,
    options: Mapping[str, OptionValue] | None = None,
    teams: tuple[Team, ...] = (Team("red"), Team("blue")),
    props: tuple[Placed, ...] = (),
    round_limit: int = 100,
    ground_acts: bool = False,
    triggers: tuple[Trigger, ...] = (),
    reserves: Collection[str] = (),
    **sheets: SheetLike,
) -> Staged:
    """Start the fight that `setup_from` reads in a drawing.

    Those in `order` go first and the rest in reading order; with None, initiative is rolled.
    With `dice`, every roll from the start is scripted, die by die.
    """
    setup = setup_from(
        drawing,
        ruleset,
        sheets,
        options=options,
        teams=teams,
        props=props,
        round_limit=round_limit,
        ground_acts=ground_acts,
        triggers=triggers,
        reserves=reserves,
    )
    battle = deploy(setup, seed)
    if dice is not None:
        battle.dice = ScriptedDice(dice)
    if order is None:
        roll_initiative(battle, battle.units)
    else:
        battle.order = tuple(dict.fromkeys([*(who for who in order if who in battle.units), *battle.units]))
        battle.initiative = {who: (10_000 - index,) for index, who in enumerate(battle.order)}
    open_fight(battle)
    return Staged(battle)
