"""Positions for testing an AI: drawn in ASCII, or exported from a fight."""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from arena.engine.errors import ArenaError, nearest
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Ruleset
from arena.engine.serial.snapshot import restore, snapshot
from arena.engine.state.components import Health
from arena.engine.state.terms import OptionValue
from arena.engine.turns.playable import PlayableBattle
from arena.lab.ascii_map import ascii_map
from arena.lab.game import Game
from arena.storage.files import cause, check_format, open_bounded, reading
from arena.storage.header import FORMAT, format_for
from arena.storage.journal import LIMIT
from arena.storage.pictures import checked_rows
from arena.testing import extras
from arena.testing.extras import Table
from arena.testing.stage import SheetLike, setup_from, stage


def position(
    drawing: str,
    ruleset: str | Ruleset,
    *,
    first: str = "hero",
    hp: Mapping[str, int] | None = None,
    seed: int = 0,
    options: Mapping[str, OptionValue] | None = None,
    objectives: Mapping[str, Table | Sequence[Table]] | None = None,
    conditions: Mapping[str, str | Sequence[str] | Mapping[str, int]] | None = None,
    spent: Mapping[str, Mapping[str, int]] | None = None,
    props: Sequence[Table] = (),
    **creatures: SheetLike,
) -> Game:
    """A fight from a drawing, at the start of `first`'s turn. `@` is `hero`; it and capitals are red, the rest blue."""
    sheets: dict[str, Any] = creatures
    drawn = setup_from(drawing, ruleset, sheets)
    things = [extras.read_table(extras.StagedProp, one, "props") for one in props]
    units = [recruit.id for recruit in drawn.recruits]
    for who in (first, *(hp or {}), *(conditions or {}), *(spent or {})):
        if who not in units:
            raise ArenaError(f"the drawing has no {who!r}{nearest(who, units)}")
    for thing in things:
        if not thing.squares:
            raise ArenaError("props: each needs at least one square")
        extras.check_squares(thing.squares, drawn)
    battle = stage(
        drawing,
        ruleset,
        order=(first,),
        seed=seed,
        options=options,
        teams=extras.teams_with(objectives or {}, drawn),
        props=tuple(extras.fixture(one, load_ruleset(drawn.terms.ruleset)) for one in things if one.kind == "fixture"),
        ground_acts=any(one.needs_ground for one in things),
        **sheets,
    ).battle
    if battle.over:
        raise ArenaError("the drawing needs both sides: @ or a capital letter, and a small letter")
    for thing in (one for one in things if one.kind != "fixture"):
        extras.lay_field(battle, thing)
    for who, given in (conditions or {}).items():
        extras.give_conditions(battle, who, given)
    for who, amounts in (spent or {}).items():
        extras.use_up(battle, who, amounts)
    for who, left in (hp or {}).items():
        most = battle.health[who].maximum
        if not 0 < left <= most:
            raise ArenaError(f"{who} can have from 1 to {most} hp, not {left}")
        battle.health[who] = Health(left, most)
    return Game(battle.clone())  # A clone forgets any view that was made before these changes.


def export_position(battle: PlayableBattle, folder: Path) -> Path:
    """Write the decision that a battle waits on to a new file in the folder."""
    decision = battle.decision
    about = f"{battle.terms.name}, {battle.terms.ruleset}, round {battle.round}: {decision.prompt}"
    kind = {"arena": "position", "format": format_for(battle.terms)}
    head = json.dumps({**kind, "about": about, "sketch": ascii_map(battle)}, indent=1)
    # The sketch is spread out for people to read, and the state kept to one line.
    text = f'{head.removesuffix("}").rstrip()},\n "battle": {json.dumps(snapshot(battle))}\n}}\n'
    try:
        path = next(path for number in count(1) if not (path := folder / f"position-{number}.json").exists())
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise ArenaError(f"the position cannot be written in {folder}: {cause(error)}") from error
    return path


def load_position(path: str | Path) -> Game:
    """A position that the viewer exported, waiting on the same decision with the same dice to come."""
    path = Path(path)
    with reading(path):
        with open_bounded(path, LIMIT, "position") as file:
            data = json.load(file)
        check_format(path, data, "position", FORMAT)
        checked_rows(data["battle"]["rows"])
        battle = restore(data["battle"])
        battle.decision.check(battle.decision.default)
    return Game(battle)
