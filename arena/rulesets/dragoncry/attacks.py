"""Plain attacks and special moves as offers, with their forecasts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from arena.kit import Aimed, Battle, Forecast, Odds, Overlay, Picks, Slot, Square, areas, chance, odds_of
from arena.kit.forecasts import Effect
from arena.kit.grid import gap
from arena.rulesets.dragoncry import arms
from arena.rulesets.dragoncry.blows import STRAY_STAGES, Result, strays
from arena.rulesets.dragoncry.describe import weapon_line
from arena.rulesets.dragoncry.form import form_of
from arena.rulesets.dragoncry.injury import harm
from arena.rulesets.dragoncry.lore import SPECIALS, Special
from arena.rulesets.dragoncry.plans import BEST_RANGE, POINT_BLANK, Rolls, blows_of, bystanders, plan_of
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.strikes import Swing
from arena.rulesets.dragoncry.turn import Act
from arena.rulesets.dragoncry.upshots import foresee

Blows = list[tuple[Weapon, str]]
"""Each weapon and target of an attack, the main one first."""


@lru_cache(maxsize=1024)
def _stray_odds(aimed: Rolls, strayed: Rolls, among: int) -> Odds:
    share = aimed.results.get(Result.WIDE, 0.0) * chance(strays, None) / among
    odds = odds_of(STRAY_STAGES, strayed.blow)
    damage = {amount: share * weight for amount, weight in odds.damage.items()}
    return reduce(Odds.then, [Odds(share * odds.hit, {**damage, 0: damage.get(0, 0.0) + 1 - share})] * aimed.blows)


class Attack(Act, Aimed):
    id = "attack"
    special: Special | None = None
    special_name = ""

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.span = weapon, weapon.name, (1, weapon.reach)
        self.label = weapon.name[0].upper() + weapon.name[1:]
        self.rule = "DC-14" if weapon.ranged else "DC-13"
        self.help = f"{'Shoot' if weapon.ranged else 'Strike'} one enemy: {weapon_line(weapon)}."

    def barred(self, battle: Battle, actor: str) -> str | None:
        form = form_of(battle, actor)
        if form.stance and "attacking" in form.forbidden:
            return f"no attacking in {form.stance.title} (DC-24)"
        return "not loaded" if self.variant in form.arms.unloaded else None

    def blows(self, battle: Battle, actor: str, picks: Picks) -> Blows:
        return [(self.weapon, picks[0])]

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        totals: dict[str, Odds] = {}
        riders: list[Effect] = []
        plans, notes = [], []
        for weapon, target in self.blows(battle, actor, picks):
            plan = plan_of(battle, actor, weapon, self.special, target)
            plans.append(plan)
            totals[target] = totals[target].then(plan.rolls.odds) if target in totals else plan.rolls.odds
            if weapon.ranged:
                others = bystanders(battle, actor, target)
                for other in others:
                    strayed = plan_of(battle, actor, weapon, self.special, other)
                    odds = _stray_odds(plan.rolls, strayed.rolls, len(others))
                    totals[other] = totals[other].then(odds) if other in totals else odds
                notes += ["a wide shot may stray (DC-15)"] if others else []
            if weapon.rider or self.special:
                riders += self._riders(battle, actor, weapon, target, plan.rolls.odds)
        harms = [harm(battle, target, odds) for target, odds in totals.items()]
        return Forecast((*harms, *riders), plans[0].checks, (*plans[0].rolls.notes, *notes[:1]))

    def _riders(self, battle: Battle, actor: str, weapon: Weapon, target: str, odds: Odds) -> Iterator[Effect]:
        for rider in (weapon.rider, self.special and self.special.rider):
            if rider:
                yield from foresee(battle, actor, target, rider, odds.hit - harm(battle, target, odds).defeat)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        if self.weapon.reach <= POINT_BLANK:
            return ()
        here, size = battle.squares[actor], battle.units[actor].size
        seen = areas.in_sight(battle.grid, here, min(BEST_RANGE, self.weapon.reach), size)
        return (Overlay("best range", tuple(at for at in seen if gap(here, size, at, 1) > POINT_BLANK)),)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        form, swings = form_of(battle, actor), []
        for weapon, target in self.blows(battle, actor, picks):
            swings += [Swing(actor, target, weapon, self.special_name)] * blows_of(form, weapon, self.special)
        if self.weapon.reloads:
            arms.unload(battle, actor, self.weapon)
        battle.push(*swings)


class SpecialMove(Attack):
    """Its action id is its name in `specials.toml`."""

    special: Special

    def __init__(self, name: str, weapon: Weapon) -> None:
        super().__init__(weapon)
        self.id = self.special_name = name
        self.special = SPECIALS[name]
        self.label, self.help, self.rule = self.special.title, self.special.help, "DC-24"

    def barred(self, battle: Battle, actor: str) -> str | None:
        if self.special.shape == "around" and not battle.enemies_within(actor, 1, 1):
            return "no enemy in reach"
        return super().barred(battle, actor)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if self.special.shape == "around" else super().slot(battle, actor, picks)

    def blows(self, battle: Battle, actor: str, picks: Picks) -> Blows:
        match self.special.shape:
            case "around":
                return [(self.weapon, enemy) for enemy in battle.enemies_within(actor, 1, 1)]
            case "both_hands":
                return [(weapon, picks[0]) for weapon in form_of(battle, actor).held]
            case "line":
                inside = areas.caught(battle, self._line(battle, actor, picks[0]))
                others = [who for who in battle.enemies_within(actor, *self.span) if who in inside and who != picks[0]]
                return [(self.weapon, who) for who in (picks[0], *others)]
        return super().blows(battle, actor, picks)

    def _line(self, battle: Battle, actor: str, target: str) -> tuple[Square, ...]:
        squares = battle.squares
        return areas.line(battle.grid, squares[actor], battle.units[actor].size, squares[target], self.weapon.reach)
