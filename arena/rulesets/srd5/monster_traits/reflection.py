"""A hide that turns aside rays, missiles and lines of magic, and now and then sends them back."""

from arena.kit import Battle, d
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.events import Rolled
from arena.rulesets.srd5.monster_traits.state import RULE
from arena.rulesets.srd5.profile import profile

_SENT_BACK = 6


def reflectors(battle: Battle, power: Power, targets: list[str]) -> list[str]:
    if power.level is None or not (power.attack in ("ranged", "unerring") or power.area == "line"):
        return []
    return [who for who in dict.fromkeys(targets) if "reflective" in profile(battle, who).flags]


def after_reflection(battle: Battle, caster: str, power: Power, targets: list[str]) -> list[str]:
    """Whom the spell falls on in the end."""
    for who in reflectors(battle, power, targets):
        roll = battle.dice.roll(d(1, 6), "reflection", _SENT_BACK)
        phrase = f"{'sends back' if roll == _SENT_BACK else 'turns aside'} {power.name}"
        battle.emit(Rolled(who, phrase, f"{roll} on a d6", rule=RULE, rolls=battle.dice.take()))
        targets = [caster if one == who else one for one in targets if one != who or roll == _SENT_BACK]
    return targets
