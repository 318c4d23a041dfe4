"""The one choice between two fights: rest, gear, training or a recruit."""

from __future__ import annotations

from functools import cached_property
from itertools import accumulate, count
from random import Random
from typing import Literal

import attrs

from arena.campaign.config import config
from arena.campaign.fights import sheet_of
from arena.campaign.run import CampChoice, Hero, Run
from arena.campaign.start import heroes, new_hero
from arena.engine import schema
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset
from arena.engine.rules.ruleset import Improvement

UpgradeKind = Literal["gear", "training"]
_GEAR_OFFERED = _CANDIDATES = 2


def why_not(run: Run, boon: CampChoice) -> str:
    """Why a choice cannot be made now; empty if it can. A rest always can."""
    if not run.choosing:
        return "there is nothing to choose until the next victory"
    if boon == "recruit":
        if len(run.party) >= party_limit(run):
            return f"only {party_limit(run)} heroes may enter the next arena"
        return "" if candidates(run) else "there is nobody left to recruit"
    if boon == "rest" or Upgrades(run, boon).hero is not None:
        return ""
    return "nobody has the experience for a lesson yet" if boon == "training" else "no gear suits this party"


def _chosen(run: Run, boon: CampChoice) -> Run:
    return attrs.evolve(run, bouts=(*run.bouts[:-1], attrs.evolve(run.bouts[-1], boon=boon)))


def _require(run: Run, boon: CampChoice) -> None:
    if reason := why_not(run, boon):
        raise ArenaError(reason)


def rest(run: Run) -> Run:
    """Every wound closes, and all that was spent comes back."""
    _require(run, "rest")
    rested = tuple(hero if hero.died else attrs.evolve(hero, wounds=0, carried=()) for hero in run.heroes)
    return _chosen(attrs.evolve(run, heroes=rested), "rest")


def party_limit(run: Run) -> int:
    """How many may enter the coming arena."""
    return config().places[min(run.number, len(config().places)) - 1]


def candidates(run: Run) -> list[Hero]:
    """The heroes who can be recruited: of kinds that the party has never had."""
    free = [one for one in heroes() if all(one.name != hero.creature for hero in run.heroes)]
    drawn = Random(derive_seed(run.seed, f"recruits {run.number}")).sample(free, min(_CANDIDATES, len(free)))
    return [new_hero(creature, run.ruleset) for creature in drawn]


def recruit(run: Run, hero: Hero) -> Run:
    _require(run, "recruit")
    if hero not in candidates(run):
        raise ArenaError(f"{hero.name} is not here to be recruited")
    return _chosen(attrs.evolve(run, heroes=(*run.heroes, hero)), "recruit")


def lesson_cost(hero: Hero, later: int = 0) -> int:
    """The experience that a hero's next lesson costs, or one so many after that."""
    first, rise = config().lesson
    return first + rise * (len(hero.lessons) + later)


def lessons_due(hero: Hero) -> int:
    """How many its experience pays for."""
    bills = accumulate(lesson_cost(hero, later) for later in count())
    return next(lessons for lessons, bill in enumerate(bills) if bill > hero.experience)


@attrs.frozen(slots=False)
class Upgrades:
    """Gear or lessons being handed out one at a time. Nothing counts until `finished`.

    Each hero takes one piece of gear, or as many lessons as its experience pays for.
    """

    run: Run
    kind: UpgradeKind
    served: tuple[str, ...] = ()

    @cached_property
    def hero(self) -> Hero | None:
        """Who chooses next."""
        return next((hero for hero in self.run.party if self.offered(hero)), None)

    def offered(self, hero: Hero) -> list[Improvement]:
        run, training = self.run, self.kind == "training"
        if hero.experience < lesson_cost(hero) if training else hero.creature in self.served:
            return []
        found = [one for one in load_ruleset(run.ruleset).improvements(sheet_of(run, hero)) if one.kind == self.kind]
        random = Random(derive_seed(run.seed, f"gear {run.number} {hero.creature}"))
        return found if training else random.sample(found, min(_GEAR_OFFERED, len(found)))

    def take(self, name: str) -> Upgrades:
        hero = self.hero
        gain = next((one for one in self.offered(hero) if one.name == name), None) if hero else None
        if hero is None or gain is None:
            raise ArenaError(f"{name} is not on offer")
        if self.kind == "gear":
            hero = attrs.evolve(hero, gear=(*hero.gear, name))
        else:
            hero = attrs.evolve(hero, lessons=(*hero.lessons, name), experience=hero.experience - lesson_cost(hero))
        hero = attrs.evolve(hero, sheet=schema.write(gain.sheet))
        return Upgrades(self.run.with_hero(hero), self.kind, (*self.served, hero.creature))

    def finished(self) -> Run:
        if not self.run.choosing or not self.served:
            raise ArenaError(why_not(self.run, self.kind) or "nothing has been handed out")
        return _chosen(self.run, self.kind)
