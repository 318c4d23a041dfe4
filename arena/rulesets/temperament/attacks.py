"""Blows and shots with the weapon in hand, and what follows from a wound."""

from collections.abc import Iterator, Sequence

from arena.kit import (
    Aimed,
    Attacked,
    Battle,
    Burst,
    Cover,
    Forecast,
    Harm,
    Overlay,
    Picks,
    Remove,
    Shift,
    Square,
    afflict,
    announce,
    areas,
    edge_of,
    odds_of,
    resolve,
    shove,
)
from arena.kit.forecasts import Effect
from arena.kit.grid import Direction, heading, slide
from arena.kit.vocabulary import MainAction
from arena.rulesets.temperament.conditions import WOUND_CONDITIONS
from arena.rulesets.temperament.damage import deal_damage
from arena.rulesets.temperament.rolls import (
    ATTACK_STAGES,
    MELEE,
    USES_VISION,
    AttackType,
    PreparedAttack,
    prepare_attack,
    trait_name,
    vision_band,
)
from arena.rulesets.temperament.sheet import Weapon
from arena.rulesets.temperament.state import Equipment
from arena.rulesets.temperament.stats import stats_of
from arena.rulesets.temperament.vision import vision_overlays


def explain_roll(attack_type: AttackType) -> str:
    mine, theirs = (
        " + ".join(map(trait_name, side)) for side in (attack_type.value.attacker, attack_type.value.defender)
    )
    vision = " + vision" if attack_type in USES_VISION else ""
    return f"{mine}{vision} against {'theirs' if attack_type in MELEE else theirs}"


class Attack(MainAction, Aimed):
    """One type of attack with one weapon."""

    def __init__(self, weapon: Weapon, attack_type: AttackType) -> None:
        self.weapon, self.attack_type = weapon, attack_type
        self.id, self.variant, self.span, self.rule = attack_type.name, weapon.name, weapon.span, attack_type.value.rule
        self.label = f"{attack_type.name.capitalize()} ({weapon.name})"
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
        band = vision_band(attacker.sheet, battle.distance(actor, target)) if self.attack_type in USES_VISION else 0
        return prepare_attack(attacker, self.weapon, self.attack_type, stats_of(battle, target).combatant, band, cover)

    def _prepare_all(
        self, battle: Battle, actor: str, target: str
    ) -> tuple[tuple[Square, ...], dict[str, PreparedAttack]]:
        """The squares of its burst, and the contest with each creature attacked, the target's first."""
        radius, size = self.weapon.burst, battle.units[target].size
        if not radius:
            return (), {target: self._prepare(battle, actor, target)}
        area = tuple(areas.in_sight(battle.grid, battle.squares[target], radius, size))
        struck = (target, *areas.caught(battle, area))
        return area, {who: self._prepare(battle, actor, who) for who in struck if who != actor}

    def _push_direction(self, battle: Battle, actor: str, target: str) -> Direction:
        """Which way a wound drives it. Nothing moves a creature larger than the attacker."""
        if battle.units[target].size > battle.units[actor].size:
            return 0, 0
        return heading(self.origin(battle, actor), battle.squares[target])

    def _effects(self, battle: Battle, actor: str, target: str, attack: PreparedAttack) -> Iterator[Effect]:
        felled = attack.odds.at_least(battle.health[target].hp)
        yield Harm(target, attack.odds, felled)
        if after := WOUND_CONDITIONS.get(self.weapon.leaves):
            wounded = attack.odds.at_least(1) - felled
            yield edge_of(
                battle, target, lambda then: afflict(then, target, after), after.turns or 1, wounded, after.name
            )
        if self.weapon.push:
            wounded = attack.odds.at_least(1) - felled
            route = slide(battle, target, self._push_direction(battle, actor, target), self.weapon.push)
            if route.plunges or route.path:
                yield Remove(target, wounded, "plunges") if route.plunges else Shift(target, route.path[-1], wounded)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        if not self.weapon.burst:
            attack = self._prepare(battle, actor, picks[0])
            return Forecast(tuple(self._effects(battle, actor, picks[0], attack)), attack.checks)
        area, attacks = self._prepare_all(battle, actor, picks[0])
        effects = [effect for who, attack in attacks.items() for effect in self._effects(battle, actor, who, attack)]
        return Forecast(tuple(effects), attacks[picks[0]].checks, area=area)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, attacks = self._prepare_all(battle, actor, picks[0])
        if self.weapon.reload:
            battle.put(actor, battle.get(actor, Equipment).with_reload_left(self.weapon, self.weapon.reload))
        if area:
            battle.emit(Burst(actor, f"the {self.weapon.name}", area, rule=self.rule))
        for who, attack in attacks.items():
            dealt = 0
            for _ in range(self.weapon.blows):
                dealt += self._roll(battle, actor, who, attack) if battle.standing(who) else 0
            if dealt and (after := WOUND_CONDITIONS.get(self.weapon.leaves)):
                afflict(battle, who, after)
            if dealt and self.weapon.push and battle.standing(who):
                shove(battle, who, self._push_direction(battle, actor, who), self.weapon.push, actor)

    def _roll(self, battle: Battle, actor: str, target: str, attack: PreparedAttack) -> int:
        end = resolve(ATTACK_STAGES, attack.blow, battle.dice)
        hit_chance, origin = odds_of(ATTACK_STAGES, attack.blow).hit, self.origin(battle, actor)
        verb = self.attack_type.value.verb.format(self.weapon.name)
        facts = actor, target, self.weapon.name, origin, end.hit, hit_chance, end.damage, verb
        announce(battle, Attacked(*facts, rule=attack.rule, rolls=battle.dice.take(), checks=attack.checks))
        deal_damage(battle, target, end.damage, actor, "", "TE-11" if self.attack_type in MELEE else "TE-12")
        return end.damage
