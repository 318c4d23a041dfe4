"""Block, parry and dodge, offered as reactions (UB-35 to UB-37)."""

from collections.abc import Sequence
from functools import lru_cache

import attrs

from arena.kit import Action, Avert, Battle, Deny, Did, Edge, Forecast, Names, Picks, Purpose, Reaction
from arena.rulesets.ubiquity.assault import within_reach
from arena.rulesets.ubiquity.injury import release
from arena.rulesets.ubiquity.kit import Kit, kit_of
from arena.rulesets.ubiquity.pools import TOUCHING, WOUNDING, Blow, Guard, Kind, guard_of, odds, oppose
from arena.rulesets.ubiquity.sheet import Sheet
from arena.rulesets.ubiquity.state import Plight, Sights, Stance, change_plight, sheet_of

_DEFENCES = {
    "block": ("UB-35", "Brawl replaces your defence in close combat, at -2 against a weapon."),
    "parry": ("UB-36", "Melee opposes each close attack; if it fails, passive defence applies."),
    "dodge": ("UB-37", "Athletics replaces your defence against shots."),
}


def _expected(blows: tuple[Blow, ...], sheet: Sheet, guard: Guard) -> float:
    return sum([odds(oppose(blow, sheet, guard)[0]).mean for blow in blows])


def _can_parry(sheet: Sheet, kit: Kit) -> bool:
    return sheet.shield or any(one and one.skill == "melee" and one.parries for one in (kit.main, kit.off))


@lru_cache(maxsize=4096)
def _open_to(blows: tuple[Blow, ...], sheet: Sheet, kit: Kit, guard: Guard) -> tuple["Defend", ...]:
    """The defences that fit the attack; none, if each would be worse than not reacting."""
    close = [blow for blow in blows if not blow.weapon.ranged]
    fitting = {
        "block": close and sheet.rating("brawl"),
        "parry": any(blow.kind is not Kind.VITAL for blow in close)
        and sheet.rating("melee")
        and _can_parry(sheet, kit),
        "dodge": len(close) < len(blows) and sheet.rating("athletics"),
    }
    defences = tuple(Defend(name, blows, sheet, guard) for name, fits in fitting.items() if fits)
    return defences if any(one.averted >= 0 for one in defences) else ()


@attrs.frozen
class Alarm(Reaction, tag="ubiquity.Alarm"):
    """`who` is about to be attacked. The blows follow as a step of their own, whatever it chooses."""

    attacker: str
    blows: tuple[Blow, ...]

    def open(self, battle: Battle) -> bool:
        first = self.blows[0]
        if first.kind in TOUCHING or first.kind is Kind.FINISH or battle.get(self.who, Plight).forfeit:
            return False
        reached = within_reach(battle, self.attacker, self.who, first) and battle.hostile(self.attacker, self.who)
        return reached and bool(self.responses(battle))

    def responses(self, battle: Battle) -> Sequence[Action]:
        guard = guard_of(battle, self.who)
        return () if guard.bare else _open_to(self.blows, sheet_of(battle, self.who), kit_of(battle, self.who), guard)

    def prompt(self, name: Names) -> str:
        first = self.blows[0]
        verb = first.verb or ("shoots at" if first.weapon.ranged else "strikes at")
        deed = verb if first.kind in WOUNDING else f"tries to {verb}"
        return f"{name(self.attacker)} {deed} {name(self.who)}. A defence costs the next manoeuvre."


class Defend(Action):
    group = "Reactions"
    cost = "next manoeuvre"
    purpose = Purpose.GUARD

    def __init__(self, name: str, blows: tuple[Blow, ...], sheet: Sheet, guard: Guard) -> None:
        self.id, self.label = name, name.title()
        self.rule, self.help = _DEFENCES[name]
        defended = guard._replace(defence=name)
        self.unanswered = _expected(blows, sheet, guard)
        self.averted = self.unanswered - _expected(blows, sheet, defended)
        self.wounding = blows[0].kind in WOUNDING
        self.checks = oppose(blows[0], sheet, defended)[1]

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        share = max(-2.0, self.averted / self.unanswered) if self.unanswered else 0.0
        lasting = Edge(actor, defence=share, turns=0.5, label=f"{self.id} holds")
        effects = (Deny(actor, 1, label="no manoeuvre"), lasting)
        what = "damage" if self.wounding else "net successes"
        note = f"expect {self.unanswered - self.averted:.1f} {what}, not {self.unanswered:.1f}"
        return Forecast((Avert(actor, self.averted), *effects) if self.wounding else effects, self.checks, (note,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        release(battle, actor)
        battle.drop(actor, Sights)
        battle.put(actor, attrs.evolve(battle.get(actor, Stance), defence=self.id))
        change_plight(battle, actor, forfeit="defence")
        battle.emit(Did(actor, f"gives up the next manoeuvre to {self.id}", rule=self.rule))
