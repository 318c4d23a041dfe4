"""Block, parry and dodge, offered as reactions (UB-35 to UB-37), and total defence (UB-13)."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

import attrs

from arena.kit import Action, Avert, Battle, Deny, Did, Edge, Forecast, Names, Picks, Purpose, Reaction
from arena.rulesets.ubiquity.attack_steps import within_reach
from arena.rulesets.ubiquity.conditions import release_hold
from arena.rulesets.ubiquity.equipment import Equipment
from arena.rulesets.ubiquity.forecasts import exposure_of, stance_edge
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre
from arena.rulesets.ubiquity.pools import TOUCHING, WOUNDING, Blow, BlowKind, Defender, opposed_pools
from arena.rulesets.ubiquity.sheet import Sheet
from arena.rulesets.ubiquity.state import Aiming, Impairments, Stance, change_impairments
from arena.rulesets.ubiquity.stats import stats_of

_DEFENCES = {
    "block": ("UB-35", "Brawl replaces your defence in close combat, at -2 against a weapon."),
    "parry": ("UB-36", "Melee opposes each close attack; if it fails, passive defence applies."),
    "dodge": ("UB-37", "Athletics replaces your defence against shots."),
}


def _expected_damage(blows: tuple[Blow, ...], defender: Defender) -> float:
    return fsum([opposed_pools(blow, defender).odds.mean for blow in blows])


def _can_parry(sheet: Sheet, equipment: Equipment) -> bool:
    fit_weapon = any(one and one.skill == "melee" and one.parries for one in (equipment.main, equipment.off))
    return sheet.rating("melee") > 0 and (sheet.shield or fit_weapon)


@lru_cache(maxsize=4096)
def _useful_defences(blows: tuple[Blow, ...], defender: Defender, equipment: Equipment) -> tuple["Defend", ...]:
    """The defences that fit the attack; none, if each would be worse than not reacting."""
    sheet, close = defender.sheet, [blow for blow in blows if not blow.weapon.ranged]
    fitting = {
        "block": close and sheet.rating("brawl"),
        "parry": any(blow.kind is not BlowKind.VITAL for blow in close) and _can_parry(sheet, equipment),
        "dodge": len(close) < len(blows) and sheet.rating("athletics"),
    }
    defences = tuple(Defend(name, blows, defender) for name, fits in fitting.items() if fits)
    return defences if any(one.averted >= 0 for one in defences) else ()


@attrs.frozen
class DefenceReaction(Reaction, tag="ubiquity.Alarm"):
    """`who` is about to be attacked. The blows follow as a step of their own, whatever it chooses."""

    attacker: str
    blows: tuple[Blow, ...]

    def open(self, battle: Battle) -> bool:
        first = self.blows[0]
        if first.kind in TOUCHING or first.kind is BlowKind.FINISH or battle.get(self.who, Impairments).forfeit:
            return False
        reached = within_reach(battle, self.attacker, self.who, first) and battle.hostile(self.attacker, self.who)
        return reached and bool(self.responses(battle))

    def responses(self, battle: Battle) -> Sequence[Action]:
        stats = stats_of(battle, self.who)
        return () if stats.defender.passive_because else _useful_defences(self.blows, stats.defender, stats.equipment)

    def prompt(self, name: Names) -> str:
        first = self.blows[0]
        verb = first.verb or ("shoots at" if first.weapon.ranged else "strikes at")
        attempt = verb if first.kind in WOUNDING else f"tries to {verb}"
        return f"{name(self.attacker)} {attempt} {name(self.who)}. A defence costs the next manoeuvre."


class Defend(Action):
    """A block, parry or dodge in answer to some declared blows."""

    group = "Reactions"
    cost = "next manoeuvre"
    purpose = Purpose.GUARD

    def __init__(self, name: str, blows: tuple[Blow, ...], defender: Defender) -> None:
        self.id, self.label = name, name.title()
        self.rule, self.help = _DEFENCES[name]
        defended = defender._replace(reaction=name)
        self.unanswered = _expected_damage(blows, defender)
        self.averted = self.unanswered - _expected_damage(blows, defended)
        self.wounding = blows[0].kind in WOUNDING
        self.checks = opposed_pools(blows[0], defended).checks

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        share = max(-2.0, self.averted / self.unanswered) if self.unanswered else 0.0
        lasting = Edge(actor, defence=share, turns=0.5, label=f"{self.id} holds")
        effects = (Deny(actor, 1, label="no manoeuvre"), lasting)
        what = "damage" if self.wounding else "net successes"
        note = f"expect {self.unanswered - self.averted:.1f} {what}, not {self.unanswered:.1f}"
        return Forecast((Avert(actor, self.averted), *effects) if self.wounding else effects, self.checks, (note,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        release_hold(battle, actor)
        battle.drop(actor, Aiming)
        battle.put(actor, attrs.evolve(battle.get(actor, Stance), defence=self.id))
        change_impairments(battle, actor, forfeit="defence")
        battle.emit(Did(actor, f"gives up the next manoeuvre to {self.id}", rule=self.rule))


class TotalDefence(Manoeuvre):
    id = "total_defence"
    label = "Total defence"
    help = "+4 to defence until your next turn."
    rule = "UB-13"
    purpose = Purpose.GUARD
    needs_standing = False
    bonus = 4

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((stance_edge(exposure_of(battle, actor), False, self.bonus),))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, "goes on total defence", rule=self.rule))
