"""The `use` manoeuvre (UB-23): medicine, leadership and sorcery that is not an attack."""

from math import fsum

from arena import kit
from arena.kit import Allies, Battle, Deny, Did, Forecast, Heal, Picks, Purpose, Slot, SlotKind, Spend, Tried
from arena.kit.forecasts import Effect, nearest_foe, one_of
from arena.rulesets.ubiquity.conditions import HEARTENED, HEXED, WARDED, can_be_stunned, stun
from arena.rulesets.ubiquity.damage import restore_health
from arena.rulesets.ubiquity.forecasts import plain_damage
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre
from arena.rulesets.ubiquity.pools import Defender, opposed_test
from arena.rulesets.ubiquity.sheet import Knack, Sheet
from arena.rulesets.ubiquity.state import Impairments, SuppliesUsed, sheet_of

_RAISED = "skeleton"
_CONDITIONS = {"boon": HEARTENED, "ward": WARDED, "hex": HEXED}
KNACK_HELP = {
    "heal": "Heals 1 for each success, and can bring round the dying.",
    "boon": "A friend has +3 attack dice for three turns.",
    "ward": "A friend has +3 defence dice for three turns.",
    "hex": "Against Willpower: -3 attack dice for three turns.",
    "daze": "Against Willpower: the target loses its next manoeuvre.",
    "raise": "A skeleton joins your side.",
}


def uses_left(battle: Battle, who: str, knack: Knack) -> int:
    return max(0, knack.uses - battle.get(who, SuppliesUsed).uses.get(knack.name, 0))


class Use(Manoeuvre):
    """Using a knack. There is a subclass for each kind of effect."""

    id = "use"
    group = "Skills"
    rule = "UB-23"
    purpose = Purpose.SUPPORT

    def __init__(self, knack: Knack, sheet: Sheet) -> None:
        self.knack, self.dice = knack, sheet.rating(knack.skill)
        self.variant, self.label, self.help = knack.name, f"Use {knack.name}", KNACK_HELP[knack.effect]

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) if uses_left(battle, actor, self.knack) else "no uses left"

    def expected(self, battle: Battle, actor: str, picks: Picks) -> Effect:
        raise NotImplementedError

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return Forecast((self.expected(battle, actor, picks), Spend(self.variant, 1, 1 / self.knack.uses)))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        used = battle.get(actor, SuppliesUsed)
        battle.put(actor, SuppliesUsed(used.rounds, {**used.uses, self.variant: used.uses.get(self.variant, 0) + 1}))
        super().perform(battle, actor, picks)


class _Aid(Use):
    """A boon or a ward, on the user or a friend in range."""

    def needs(self, battle: Battle, who: str) -> bool:
        return battle.standing(who) and not kit.condition(battle, who, _CONDITIONS[self.knack.effect].name)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        friends = [who for who in battle.squares if not battle.hostile(actor, who) and self.needs(battle, who)]
        reach = self.knack.range
        near = [who for who in friends if battle.distance(actor, who) <= reach and battle.in_line(actor, who)]
        return Slot(SlotKind.CREATURE, "Friend", near, "nobody in range needs it")

    def expected(self, battle: Battle, actor: str, picks: Picks) -> Effect:
        state = _CONDITIONS[self.knack.effect]
        return kit.edge_of(
            battle, picks[0], lambda after: kit.afflict(after, picks[0], state), state.turns or 1, 1, state.name
        )

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"uses {self.variant} on", picks[0], rule=self.rule))
        kit.afflict(battle, picks[0], _CONDITIONS[self.knack.effect])


class _Heal(_Aid):
    """Healing for the user or a friend in range."""

    def needs(self, battle: Battle, who: str) -> bool:
        return battle.health[who].hp < battle.health[who].maximum and not battle.get(who, Impairments).knocked_out

    def expected(self, battle: Battle, actor: str, picks: Picks) -> Effect:
        health, roll = battle.health[picks[0]], kit.successes(self.dice)
        lost = health.maximum - health.hp
        amount = fsum(min(lost, value) * share for value, share in zip(roll.values, roll.chances, strict=True))
        return Heal(picks[0], amount, revives=health.hp < 0 <= health.hp + roll.mean)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"uses {self.variant} on", picks[0], rule=self.rule))
        amount = battle.dice.roll(kit.successes(self.dice), self.knack.skill.title())
        restore_health(battle, picks[0], amount, actor, self.rule)


class _Curse(Use):
    """A hex or a daze, against an enemy's Willpower."""

    purpose = Purpose.CONTROL

    def __init__(self, knack: Knack, sheet: Sheet) -> None:
        super().__init__(knack, sheet)
        self.span = (1, knack.range)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else one_of(battle.enemies_within(actor, 1, self.knack.range), "no enemy in range")

    def _pools(self, battle: Battle, target: str) -> tuple[int, int]:
        return self.dice, 2 * sheet_of(battle, target).willpower

    def expected(self, battle: Battle, actor: str, picks: Picks) -> Effect:
        target = picks[0]
        works = kit.chance(opposed_test, self._pools(battle, target))
        if self.knack.effect == "daze":
            return Deny(target, can_be_stunned(battle, target), works)
        return kit.edge_of(
            battle, target, lambda after: kit.afflict(after, target, HEXED), HEXED.turns or 1, works, HEXED.name
        )

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        target = picks[0]
        won = opposed_test(self._pools(battle, target), battle.dice)
        battle.emit(Tried(actor, f"use {self.variant} on", won, target, rule=self.rule, rolls=battle.dice.take()))
        if won and self.knack.effect == "daze":
            stun(battle, target, self.rule)
        elif won:
            kit.afflict(battle, target, HEXED)


class _Raise(Use):
    """Summoning a skeleton."""

    def expected(self, battle: Battle, actor: str, picks: Picks) -> Effect:
        sheet, foe = battle.rules.bestiary_sheet(_RAISED), nearest_foe(battle, actor)
        damage = plain_damage(sheet, sheet.weapons[0], Defender(sheet_of(battle, foe[0] if foe else actor)))
        return Allies(1, sheet.health, damage, 5, _RAISED)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.emit(Did(actor, f"uses {self.variant}", rule=self.rule))
        kit.summon(battle, actor, _RAISED, battle.rules.bestiary_sheet(_RAISED), self.rule)


def knack_action(knack: Knack, sheet: Sheet) -> Use:
    kinds = {"heal": _Heal, "boon": _Aid, "ward": _Aid, "hex": _Curse, "daze": _Curse, "raise": _Raise}
    return kinds[knack.effect](knack, sheet)
