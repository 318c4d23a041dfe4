"""Blows and shots with the weapon in hand, and what follows from a wound."""

from collections.abc import Iterator, Sequence

from arena import kit
from arena.kit import Aimed, Attacked, Battle, Burst, Cover, Forecast, Harm, Overlay, Picks, Square, areas
from arena.kit.forecasts import Effect, away_from, forecast_shove
from arena.kit.grid import Direction
from arena.kit.vocabulary import MainAction
from arena.rulesets.temperament import rolls
from arena.rulesets.temperament.conditions import WOUND_CONDITIONS
from arena.rulesets.temperament.rolls import ATTACK_STAGES, MELEE, USES_VISION, AttackType, PreparedAttack
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import stats_of
from arena.rulesets.temperament.vocabulary import VOCABULARY


def explain_roll(attack_type: AttackType) -> str:
    traits = attack_type.value
    mine, theirs = (" + ".join(map(rolls.trait_name, side)) for side in (traits.attacker, traits.defender))
    vision = " + vision" if attack_type in USES_VISION else ""
    return f"{mine}{vision} against {'theirs' if attack_type in MELEE else theirs}"


def vision_overlays(battle: Battle, who: str, inside: str, ring: str) -> tuple[Overlay, Overlay]:
    """The vision area and its ring, under these labels (TE-9)."""
    vision = battle.sheets[who].vision
    within, outermost = areas.band(battle, who, 0, vision - 1), areas.band(battle, who, vision, vision)
    return Overlay(inside, within), Overlay(ring, outermost, edge=True)


class Attack(MainAction, Aimed):
    """One type of attack with one weapon."""

    def __init__(self, weapon: Weapon, attack_type: AttackType) -> None:
        self.weapon, self.attack_type = weapon, attack_type
        self.id, self.variant, self.span, self.rule = attack_type.name, weapon.name, weapon.span, attack_type.value.rule
        self.label = f"{attack_type.name.capitalize()} ({weapon.name})"
        self.damage_kind = "fire" if weapon.fire else "impact"
        self.help = f"{explain_roll(attack_type)}; {weapon}."

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if self.weapon.reload and battle.get(actor, Equipment).reload_left(self.weapon):
            return "needs reloading"
        return super().blocked(battle, actor)

    def overlays(self, battle: Battle, actor: str) -> Sequence[Overlay]:
        return vision_overlays(battle, actor, "vision +2", "ring +0") if self.attack_type in USES_VISION else ()

    def origin(self, battle: Battle, actor: str) -> Square:
        return battle.squares[actor]

    def cover(self, battle: Battle, actor: str, target: str) -> Cover:
        return Cover.NONE if self.attack_type in MELEE else battle.cover(actor, target)

    def _prepare(self, battle: Battle, actor: str, target: str) -> PreparedAttack:
        attacker, cover = stats_of(battle, actor).combatant, self.cover(battle, actor, target)
        band = (
            rolls.vision_band(attacker.sheet, battle.distance(actor, target)) if self.attack_type in USES_VISION else 0
        )
        defender = stats_of(battle, target).combatant
        return rolls.prepare_attack(attacker, self.weapon, self.attack_type, defender, band, cover)

    def _push_direction(self, battle: Battle, actor: str, target: str) -> Direction:
        """Which way a wound drives it. Nothing moves a creature larger than the attacker."""
        if battle.units[target].size > battle.units[actor].size:
            return 0, 0
        return away_from(battle, actor, target)

    def _effects(self, battle: Battle, actor: str, target: str, attack: PreparedAttack) -> Iterator[Effect]:
        felled = attack.odds.at_least(battle.health[target].hp)
        yield Harm(target, attack.odds, felled)
        wounded = attack.odds.at_least(1) - felled
        if left := WOUND_CONDITIONS.get(self.weapon.leaves):
            yield kit.edge_of(
                battle, target, lambda then: kit.afflict(then, target, left), left.turns or 1, wounded, left.name
            )
        if squares := self.weapon.push:
            yield from forecast_shove(battle, target, self._push_direction(battle, actor, target), squares, wounded)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, struck = areas.burst(battle, actor, picks[0], self.weapon.burst)
        attacks = {who: self._prepare(battle, actor, who) for who in struck}
        effects = [effect for who, attack in attacks.items() for effect in self._effects(battle, actor, who, attack)]
        return Forecast(tuple(effects), attacks[picks[0]].checks, area=area)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, struck = areas.burst(battle, actor, picks[0], self.weapon.burst)
        attacks = {who: self._prepare(battle, actor, who) for who in struck}
        if self.weapon.reload:
            battle.put(actor, battle.get(actor, Equipment).with_reload_left(self.weapon, self.weapon.reload))
        if area:
            battle.emit(Burst(actor, f"the {self.weapon.name}", area, rule=self.rule))
        for who, attack in attacks.items():
            dealt = 0
            for _ in range(self.weapon.blows):
                dealt += self._roll(battle, actor, who, attack) if battle.standing(who) else 0
            if dealt and (after := WOUND_CONDITIONS.get(self.weapon.leaves)):
                kit.afflict(battle, who, after)
            if dealt and self.weapon.push and battle.standing(who):
                kit.shove(battle, who, self._push_direction(battle, actor, who), self.weapon.push, actor)

    def _roll(self, battle: Battle, actor: str, target: str, attack: PreparedAttack) -> int:
        end = kit.resolve(ATTACK_STAGES, attack.blow, battle.dice)
        hit_chance, origin = kit.odds_of(ATTACK_STAGES, attack.blow).hit, self.origin(battle, actor)
        verb = self.attack_type.value.verb.format(self.weapon.name)
        facts = actor, target, self.weapon.name, origin, end.hit, hit_chance, end.damage, verb
        kit.announce(battle, Attacked(*facts, rule=attack.rule, rolls=battle.dice.take(), checks=attack.checks))
        VOCABULARY.damage(battle, target, end.damage, actor, "", "TE-11" if self.attack_type in MELEE else "TE-12")
        return end.damage
