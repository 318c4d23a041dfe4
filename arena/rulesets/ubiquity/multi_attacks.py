"""Attacks that can have several targets: two weapons, a strafe and a blast."""

from itertools import combinations

from arena.kit import Battle, Burst, Forecast, Modifier, Picks, Slot, SlotKind, Square, areas
from arena.kit.forecasts import Effect
from arena.rulesets.ubiquity.attack_steps import ResolveAreaAttack
from arena.rulesets.ubiquity.attacks import Attack, declare_blows
from arena.rulesets.ubiquity.defences import DefenceReaction
from arena.rulesets.ubiquity.equipment import spend_rounds, why_not_loaded
from arena.rulesets.ubiquity.forecasts import exposure_of, matchup_of, stance_edge, wound_effects
from arena.rulesets.ubiquity.pools import Blow
from arena.rulesets.ubiquity.sheet import Sheet, Weapon

_OFF_HAND = (Modifier(-2, "off hand", "UB-10"),)
_MOST_STRAFED = 20
"""One bullet each."""


class DualWield(Attack):
    """A blow with each hand (UB-10). The first target picked meets the main hand, and the second the off hand."""

    def __init__(self, sheet: Sheet, main: Weapon, off: Weapon) -> None:
        super().__init__("dual_wield", sheet, main)
        self.main, self.off = (Attack(self.id, sheet, weapon) for weapon in (main, off))
        self.label = f"Dual wield ({main.name}, {off.name})"
        self.span = min(self.span, self.off.span)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or why_not_loaded(battle, actor, self.off.weapon, 1)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if len(picks) > 1:
            return None
        targets = self.off.targets(battle, actor)
        if targets and not picks:
            targets = self.main.targets(battle, actor)
        prompt = "Off hand" if picks else "Main hand"
        return Slot(SlotKind.CREATURE, prompt, targets, "no enemy in reach of both weapons")

    def _blows_by_target(self, view: Battle, actor: str, picks: Picks) -> dict[str, tuple[Blow, ...]]:
        main = self.blow(matchup_of(view, actor, picks[0], self.range), ())
        off = self.off.blow(matchup_of(view, actor, picks[1], self.off.range), _OFF_HAND)
        return {picks[0]: (main, off)} if picks[0] == picks[1] else {picks[0]: (main,), picks[1]: (off,)}

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        effects: list[Effect] = []
        checks = []
        for target, blows in self._blows_by_target(battle, actor, picks).items():
            matchup = matchup_of(battle, actor, target, self.range)
            effects += wound_effects(matchup, blows, battle.health[target].hp)
            checks += [matchup.pools(blow).checks for blow in blows]
        effects += (stance_edge(exposure_of(battle, actor), passive=True), *self.spends, *self.off.spends)
        return Forecast(tuple(effects), checks[0], (f"off hand: {checks[1][0]}, {checks[1][1]}",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        for weapon in (self.weapon, self.off.weapon):
            spend_rounds(battle, actor, weapon, 1)
        for target, blows in reversed(self._blows_by_target(battle.known(), actor, picks).items()):
            declare_blows(battle, actor, target, blows)


class _AreaAttack(Attack):
    """One attack roll against several creatures."""

    def forecast_against(self, view: Battle, actor: str, targets: tuple[str, ...], blow: Blow) -> Forecast:
        matchups = [matchup_of(view, actor, target, self.range) for target in targets]
        effects = [effect for one in matchups for effect in wound_effects(one, (blow,), view.health[one.target].hp)]
        stance = [stance_edge(exposure_of(view, actor), passive=True)] if self.passive else []
        return Forecast((*effects, *stance, *self.spends), matchups[0].pools(blow).checks)

    def fire_at(self, battle: Battle, actor: str, targets: tuple[str, ...], blow: Blow) -> None:
        spend_rounds(battle, actor, self.weapon, self.attack_type.rounds)
        reactions = [DefenceReaction(target, actor, (blow,)) for target in targets]
        battle.push(*reactions, ResolveAreaAttack(actor, targets, blow))


class Strafe(_AreaAttack):
    """Automatic fire over several chosen enemies (UB-27)."""

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        targets = self.targets(battle, actor)
        return Slot(SlotKind.CREATURES, "Targets", targets, "needs two enemies in sight", least=2, most=_MOST_STRAFED)

    def _blow(self, view: Battle, actor: str, targets: tuple[str, ...]) -> Blow:
        """One roll has one pool, so range and cover are those of the hardest target."""
        matchups = (matchup_of(view, actor, target, self.range) for target in targets)
        hardest = min(matchups, key=lambda matchup: sum(one.amount for one in matchup.modifiers))
        spread = max(view.distance(a, b) for a, b in combinations(targets, 2))
        return self.blow(hardest, (Modifier(-2 * spread, f"spread of {spread}", self.rule),))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return self.forecast_against(battle, actor, picks[0], self._blow(battle, actor, picks[0]))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.fire_at(battle, actor, picks[0], self._blow(battle.known(), actor, picks[0]))


class Blast(_AreaAttack):
    """The plain attack of a weapon that bursts around its target, on friend and foe."""

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__("attack", sheet, weapon)
        self.help = f"One roll against everyone else within {weapon.blast} of the target."

    def _struck(self, battle: Battle, actor: str, target: str) -> tuple[tuple[Square, ...], tuple[str, ...]]:
        area, caught = areas.burst(battle, actor, target, self.weapon.blast)
        return area, tuple(filter(battle.standing, caught))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, targets = self._struck(battle, actor, picks[0])
        expected = self.forecast_against(battle, actor, targets, self.declared_blows(battle, actor, picks)[0])
        return Forecast(expected.effects, expected.checks, area=area)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, targets = self._struck(battle, actor, picks[0])
        battle.emit(Burst(actor, self.weapon.name, area, rule=self.rule))
        self.fire_at(battle, actor, targets, self.declared_blows(battle.known(), actor, picks)[0])
