"""The weapon in hand, the form that it gives a creature, and reloading it."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from arena.kit import Action, Component, Cover, Did, Edge, Forecast, Menace, Picks, Purpose, condition
from arena.kit.forecasts import nearest_foe
from arena.rulesets.temperament.contest import Party, expected
from arena.rulesets.temperament.sheet import Sheet, Weapon

if TYPE_CHECKING:
    from arena.kit import Battle


@attrs.frozen(cache_hash=True)
class Arms(Component, tag="temperament.Arms"):
    held: int = 0
    loading: tuple[tuple[str, int], ...] = ()
    """Each empty weapon, with the actions of work left on it."""

    def work_left(self, weapon: Weapon) -> int:
        return dict(self.loading).get(weapon.name, 0) if self.loading else 0

    def with_work(self, weapon: Weapon, left: int) -> Arms:
        work = {**dict(self.loading), weapon.name: left}
        return Arms(self.held, tuple(entry for entry in work.items() if entry[1]))


@attrs.frozen(eq=False)
class Form:
    """All about a creature that its threat depends on. Made by `form_for`, so that equal ones are one object."""

    party: Party
    arms: Arms
    pinned: bool
    machines: tuple[Weapon, ...]
    """Those that it stands beside."""
    menace: Menace


@lru_cache(maxsize=2048)
def form_for(sheet: Sheet, arms: Arms, shaken: bool, pinned: bool, machines: tuple[Weapon, ...], /) -> Form:
    nearest, farthest = sheet.weapon(arms.held).span
    menace = Menace(0 if pinned else sheet.move, nearest, max([farthest, *(one.range for one in machines)]))
    return Form(Party(sheet, arms.held, shaken), arms, pinned, machines, menace)


def form_of(battle: Battle, who: str) -> Form:
    """Wherever it stands, so without machines."""
    form: Form | None = battle.forms.get(who)
    if form is None:
        shaken, pinned = condition(battle, who, "shaken") is not None, condition(battle, who, "pinned") is not None
        form = battle.forms[who] = form_for(battle.sheets[who], battle.get(who, Arms), shaken, pinned, ())
    return form


def party(battle: Battle, who: str) -> Party:
    return form_of(battle, who).party


class OncePerTurn(Action):
    """Takes the turn's one action (TE-2)."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already acted" if battle.turn.acted else None

    def commit(self, battle: Battle, actor: str) -> None:
        """Use up the action. A move comes whole before it or after it, so one that has begun is over."""
        if battle.turn.spent:
            battle.spend(battle.rules.movement(battle, actor).points)
        battle.act()


class Reload(OncePerTurn):
    id = "reload"
    group = "Weapons"
    purpose = Purpose.PREPARE

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.label = weapon, weapon.name, f"Reload {weapon.name}"
        self.help = f"Takes {weapon.reload} action{'s' * (weapon.reload > 1)} in all."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) if battle.get(actor, Arms).work_left(self.weapon) else "it is loaded"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        left, nearest, shot = battle.get(actor, Arms).work_left(self.weapon), nearest_foe(battle, actor), 0.0
        if nearest:
            foe = party(battle, nearest[0])
            shot = expected(party(battle, actor), self.weapon, foe, self.weapon.span[0], Cover.NONE)
        label = "loaded" if left == 1 else f"{left - 1} more to go"
        return Forecast((Edge(actor, shot / (1 + left), label=label),))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        arms = battle.get(actor, Arms)
        left = arms.work_left(self.weapon) - 1
        self.commit(battle, actor)
        battle.put(actor, arms.with_work(self.weapon, left))
        battle.emit(Did(actor, f"{'is reloading' if left else 'reloads'} the {self.weapon.name}"))
