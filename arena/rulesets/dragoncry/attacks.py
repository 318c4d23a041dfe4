"""Plain attacks and special moves as actions, with their forecasts."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from arena.kit import Aimed, Battle, Forecast, Odds, Overlay, Picks, Slot, areas, chance, odds_of
from arena.kit.forecasts import NOBODY, Effect
from arena.kit.vocabulary import MainAction
from arena.rulesets.dragoncry.attack_profiles import BlowOdds, attack_profile, blows_of, stray_targets
from arena.rulesets.dragoncry.attack_rolls import STRAY_STAGES, BlowResult, strays
from arena.rulesets.dragoncry.attack_steps import PendingBlow
from arena.rulesets.dragoncry.damage import forecast_damage
from arena.rulesets.dragoncry.data import BEST_RANGE, POINT_BLANK, SPECIALS, SpecialMove
from arena.rulesets.dragoncry.describe import describe_weapon
from arena.rulesets.dragoncry.riders import forecast_rider
from arena.rulesets.dragoncry.sheet import Weapon
from arena.rulesets.dragoncry.state import stats_of
from arena.rulesets.dragoncry.weapons import unload

Blows = list[tuple[Weapon, str]]
"""Each weapon and target of an attack, the main one first."""


@lru_cache(maxsize=1024)
def _stray_odds(aimed: BlowOdds, strayed: BlowOdds, among: int) -> Odds:
    share = aimed.results.get(BlowResult.WIDE, 0.0) * chance(strays, None) / among
    odds = odds_of(STRAY_STAGES, strayed.blow)
    damage = {amount: share * weight for amount, weight in odds.damage.items()}
    return reduce(Odds.then, [Odds(share * odds.hit, {**damage, 0: damage.get(0, 0.0) + 1 - share})] * aimed.blows)


class Attack(MainAction, Aimed):
    """All the blows or shots of one weapon, at one enemy."""

    id = "attack"
    special: SpecialMove | None = None
    special_name = ""

    def __init__(self, weapon: Weapon) -> None:
        self.weapon, self.variant, self.span = weapon, weapon.name, (1, weapon.reach)
        self.label = weapon.name[0].upper() + weapon.name[1:]
        self.damage_kind = "fire" if weapon.rider and weapon.rider.inflicts == "burning" else "impact"
        self.rule = "DC-14" if weapon.ranged else "DC-13"
        self.help = f"{'Shoot' if weapon.ranged else 'Strike'} one enemy: {describe_weapon(weapon)}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        stats = stats_of(battle, actor)
        empty = "not loaded" if self.variant in stats.equipment.unloaded else None
        return super().blocked(battle, actor) or stats.stance_forbids("attacking") or empty

    def blows(self, battle: Battle, actor: str, picks: Picks) -> Blows:
        return [(self.weapon, picks[0])]

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        totals: dict[str, Odds] = {}
        riders: list[Effect] = []
        profiles, notes = [], []
        for weapon, target in self.blows(battle, actor, picks):
            profile = attack_profile(battle, actor, weapon, self.special, target)
            profiles.append(profile)
            totals[target] = totals[target].then(profile.rolls.odds) if target in totals else profile.rolls.odds
            if weapon.ranged:
                others = stray_targets(battle, actor, target)
                for other in others:
                    strayed = attack_profile(battle, actor, weapon, self.special, other)
                    odds = _stray_odds(profile.rolls, strayed.rolls, len(others))
                    totals[other] = totals[other].then(odds) if other in totals else odds
                notes += ["a wide shot may stray (DC-15)"] if others else []
            if weapon.rider or self.special:
                lands = profile.rolls.odds.hit - forecast_damage(battle, target, profile.rolls.odds).defeat
                for rider in filter(None, (weapon.rider, self.special.rider if self.special else None)):
                    riders += forecast_rider(battle, actor, target, rider, lands)
        harms = [forecast_damage(battle, target, odds) for target, odds in totals.items()]
        return Forecast((*harms, *riders), profiles[0].checks, (*profiles[0].rolls.notes, *notes[:1]))

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        band = areas.band(battle, actor, POINT_BLANK + 1, min(BEST_RANGE, self.weapon.reach))
        return (Overlay("best range", band),) if self.weapon.reach > POINT_BLANK else ()

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        stats, swings = stats_of(battle, actor), []
        for weapon, target in self.blows(battle, actor, picks):
            swings += [PendingBlow(actor, target, weapon, self.special_name)] * blows_of(stats, weapon, self.special)
        for weapon in dict.fromkeys(swing.weapon for swing in swings):
            if weapon.reloads:
                unload(battle, actor, weapon)
        battle.push(*swings)


class SpecialAttack(Attack):
    """A special move. Its action id is its name in `specials.toml`."""

    special: SpecialMove

    def __init__(self, name: str, weapon: Weapon) -> None:
        super().__init__(weapon)
        self.id = self.special_name = name
        self.special = SPECIALS[name]
        self.label, self.help, self.rule = self.special.title, self.special.help, "DC-24"

    def blows(self, battle: Battle, actor: str, picks: Picks) -> Blows:
        match self.special.shape:
            case "both_hands":
                stats = stats_of(battle, actor)
                return [(weapon, picks[0]) for weapon in stats.held if weapon.name not in stats.equipment.unloaded]
            case "line":
                here, size, there = battle.squares[actor], battle.units[actor].size, battle.squares[picks[0]]
                inside = areas.caught(battle, areas.line(battle.grid, here, size, there, self.weapon.reach))
                others = [who for who in battle.enemies_within(actor, *self.span) if who in inside and who != picks[0]]
                return [(self.weapon, who) for who in (picks[0], *others)]
        return super().blows(battle, actor, picks)


class SweepAttack(SpecialAttack):
    """A special move that strikes every enemy around, and so has no target."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or (None if battle.enemies_within(actor, 1, 1) else NOBODY)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None

    def blows(self, battle: Battle, actor: str, picks: Picks) -> Blows:
        return [(self.weapon, enemy) for enemy in battle.enemies_within(actor, 1, 1)]


def special_attack(name: str, weapon: Weapon) -> SpecialAttack:
    return (SweepAttack if SPECIALS[name].shape == "around" else SpecialAttack)(name, weapon)
