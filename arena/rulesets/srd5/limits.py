"""How much damage one sheet can put into a single action, so that its exact odds stay quick."""

from collections.abc import Iterable, Iterator, Sequence

from arena.kit import Formula
from arena.rulesets.srd5.attack_data import Attack
from arena.rulesets.srd5.bounds import MOST_POINTS
from arena.rulesets.srd5.effects import Effect, Power, Trait, Trigger

MOST_IN_ONE_ACTION = 10_000
_MOST_SLOTS_ABOVE = 8


def check_damage_limit(attacks: Sequence[Attack], powers: Sequence[Power], traits: Sequence[Trait], level: int) -> None:
    """Counts every trait that the sheet has or can give, as if all of them added to each hit."""

    def most(effects: Iterable[Effect]) -> int:
        return sum(_most_of(effect, level) for effect in effects)

    given = list(traits_in([*attacks, *powers, *traits]))
    usable = [*powers, *(power for trait in given for power in trait.powers)]
    added = most(
        one
        for trait in given
        for trigger in trait.triggers
        if trigger.on in ("hit", "marked")
        for one in trigger.effects
    )
    added += max((most(power.effects) for power in usable if power.cost == "on hit"), default=0)
    totals = [
        (attack.name, added + most(attack.effects) + _rolled(attack.damage, *(one.damage for one in attack.plus)))
        for attack in attacks
    ]
    weapon = max((total for _, total in totals), default=added)
    for power in usable:
        count = power.count * (4 if power.beams else 1) + power.count_per_slot * _MOST_SLOTS_ABOVE
        each = most(power.effects) + (weapon if power.with_weapon else added)
        totals.append((power.name, count * each if power.attack else most(power.effects)))
    for name, total in (*totals, ("an unarmed strike", added)):
        if total > MOST_IN_ONE_ACTION:
            raise ValueError(f"{name}, with all that adds to it, can come to more than {MOST_IN_ONE_ACTION:,} damage")


def _rolled(*formulas: Formula | None) -> int:
    return sum(max(one.most, one.most - one.bonus) for one in formulas if one)


def _most_of(effect: Effect, level: int) -> int:
    grown = _rolled(effect.damage) * (level if effect.grows else 1) + _rolled(effect.per_slot) * effect.slot_cap
    return min(MOST_POINTS, grown) + _rolled(*(one.damage for one in effect.plus)) if effect.damage else 0


def traits_in(parts: Iterable[Attack | Power | Trait | Trigger]) -> Iterator[Trait]:
    """Those among the parts, and all that they can give."""
    for part in parts:
        if isinstance(part, Trait):
            yield part
            yield from traits_in((*part.triggers, *part.powers))
        else:
            for effect in (*part.effects, *(part.on_self if isinstance(part, Power) else ())):
                yield from traits_in(effect.traits)
            yield from traits_in(part.modes if isinstance(part, Power) else ())
