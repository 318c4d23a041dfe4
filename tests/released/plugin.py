"""A plug-in ruleset as it was written against the first release. It is never changed."""

from typing import Annotated

import attrs

from arena.kit import (
    Action,
    Aimed,
    Attacked,
    Between,
    Build,
    Burst,
    Check,
    Component,
    Cover,
    Did,
    Edge,
    Fate,
    Forecast,
    Formula,
    Gauge,
    Harm,
    Menace,
    Modifier,
    Movement,
    Purpose,
    Reach,
    Reaction,
    Ruleset,
    Shift,
    Slot,
    SlotKind,
    Spend,
    Step,
    Tag,
    Walk,
    announce,
    areas,
    d,
    odds_of,
    resolve,
    retire,
    ring,
    wound,
)

BLAST = Formula.from_data("2d6")


@attrs.frozen(eq=False)
class Sheet:
    hp: Annotated[int, Between(1, 999)] = 12
    speed: int = 4
    size: Annotated[int, Between(1, 4)] = 1
    range: int = 1
    damage: Formula = Formula.from_data("1d6")  # noqa: RUF009
    knows: tuple[str, ...] = ()


@attrs.frozen
class Waiting(Component):
    secret = True


@attrs.frozen
class BlastsUsed(Component):
    used: int = 0


@attrs.frozen
class Blow:
    needs: int
    dice: Formula
    hit: bool = False
    damage: int = 0


def to_hit(blow, dice):
    return attrs.evolve(blow, hit=dice.roll(d(1, 6), "hit", blow.needs) >= blow.needs)


def to_wound(blow, dice):
    return attrs.evolve(blow, damage=dice.roll(blow.dice.distribution, "damage")) if blow.hit else blow


STAGES = (to_hit, to_wound)


def blow_of(battle, actor, target, bonus=0):
    cover = battle.cover(actor, target) if battle.distance(actor, target) > 1 and not bonus else Cover.NONE
    return Blow(3 + cover, battle.sheets[actor].damage + bonus)


def harm(battle, target, blow):
    odds = odds_of(STAGES, blow)
    return Harm(target, odds, odds.at_least(battle.health[target].hp))


def strike(battle, actor, target, blow):
    if not battle.standing(target):
        return
    end, chance = resolve(STAGES, blow, battle.dice), odds_of(STAGES, blow).hit
    origin, rolls = battle.squares[actor], battle.dice.take()
    announce(battle, Attacked(actor, target, "weapon", origin, end.hit, chance, end.damage, rolls=rolls, rule="GR-4"))
    if wound(battle, target, end.damage, actor) <= 0:
        retire(battle, target, Fate.FALLEN, actor)


class Once(Action):
    def blocked(self, battle, actor):
        return "already acted" if battle.turn.acted else None


class Attack(Once, Aimed):
    id, label, help = "attack", "Attack", "Strike one enemy."

    def __init__(self, reach):
        self.span = (1, reach)

    def forecast(self, battle, actor, picks):
        blow = blow_of(battle, actor, picks[0])
        check = Check(
            "hit", blow.needs, "needs {} on d6", (Modifier(blow.needs - 3, "cover", "GR-4"),) * (blow.needs > 3)
        )
        return Forecast((harm(battle, picks[0], blow),), (check,))

    def perform(self, battle, actor, picks):
        battle.act()
        strike(battle, actor, picks[0], blow_of(battle, actor, picks[0]))


class Sweep(Once):
    id, label, help, purpose, span = "sweep", "Sweep", "Strike two or three enemies.", Purpose.ATTACK, (1, 1)

    def slot(self, battle, actor, picks):
        targets = battle.enemies_within(actor, 1, 1)
        return None if picks else Slot(SlotKind.CREATURES, "Targets", targets, "needs two enemies", least=2, most=3)

    def forecast(self, battle, actor, picks):
        return Forecast(tuple(harm(battle, target, blow_of(battle, actor, target)) for target in picks[0]))

    def perform(self, battle, actor, picks):
        battle.act()
        for target in picks[0]:
            strike(battle, actor, target, blow_of(battle, actor, target))


class Blast(Once):
    id, label, help, purpose, span = "blast", "Blast", "Burn everyone around a square.", Purpose.ATTACK, (1, 8)

    def blocked(self, battle, actor):
        return "no blasts left" if battle.get(actor, BlastsUsed).used >= 2 else super().blocked(battle, actor)

    def slot(self, battle, actor, picks):
        return None if picks else Slot(SlotKind.AREA, "Centre", areas.in_sight(battle.grid, battle.squares[actor], 8))

    def forecast(self, battle, actor, picks):
        area = areas.sphere(battle.grid, picks[0], 1)
        harms = [harm(battle, who, Blow(2, BLAST)) for who in areas.caught(battle, area)]
        return Forecast((*harms, Spend("blasts", 1, 0.5)), area=area)

    def perform(self, battle, actor, picks):
        battle.act()
        battle.put(actor, BlastsUsed(battle.get(actor, BlastsUsed).used + 1))
        area = areas.sphere(battle.grid, picks[0], 1)
        battle.emit(Burst(actor, "a blast", area))
        for who in sorted(areas.caught(battle, area), key=lambda who: who == actor):
            strike(battle, actor, who, Blow(2, BLAST))


@attrs.frozen
class ChargeLands(Step):
    who: str
    target: str

    def run(self, battle):
        if battle.standing(self.who) and self.target in battle.enemies_within(self.who, 1, 1):
            strike(battle, self.who, self.target, blow_of(battle, self.who, self.target, 3))


class Charge(Aimed):
    id, label, help, cost, span = "charge", "Charge", "Rush in and strike for +3.", "whole turn", (3, 8)

    def blocked(self, battle, actor):
        return "needs the whole turn" if battle.turn.acted or battle.turn.spent else None

    def path(self, battle, actor, target):
        reach = Reach(battle, actor, Movement(8, 8))
        beside = [at for at in ring(battle.squares[target], battle.units[target].size) if at in reach]
        return reach.cheapest(min(beside, key=reach.costs.get)) if beside else ()

    def allows(self, battle, actor, target):
        return bool(self.path(battle, actor, target))

    def forecast(self, battle, actor, picks):
        path = self.path(battle, actor, picks[0])
        return Forecast(
            (Shift(actor, path[-1]), harm(battle, picks[0], blow_of(battle, actor, picks[0], 3))), path=path
        )

    def perform(self, battle, actor, picks):
        path = self.path(battle.known(), actor, picks[0])
        battle.act()
        battle.spend(99)
        battle.push(Walk(actor, path, paid=False, heedless=True), ChargeLands(actor, picks[0]))


class Ready(Once):
    id, label, help, purpose = "ready", "Ready", "Strike the first enemy to come beside you.", Purpose.GUARD

    def forecast(self, battle, actor, picks):
        return Forecast((Edge(actor, attack=battle.sheets[actor].damage.mean / 2, label="readied"),))

    def perform(self, battle, actor, picks):
        battle.act()
        battle.put(actor, Waiting())
        battle.emit(Did(actor, "stands ready"))


@attrs.frozen
class Ambush(Reaction):
    target: str

    def open(self, battle):
        return battle.standing(self.who) and battle.standing(self.target)

    def prompt(self, name):
        return f"{name(self.target)} comes into {name(self.who)}'s reach."

    def responses(self, battle):
        return (Riposte(self.target),)


class Riposte(Action):
    id, label, help, cost, purpose = "riposte", "Strike", "Use the readied blow.", "reaction", Purpose.ATTACK

    def __init__(self, target):
        self.target = target

    def forecast(self, battle, actor, picks):
        return Forecast((harm(battle, self.target, blow_of(battle, actor, self.target)),))

    def perform(self, battle, actor, picks):
        battle.drop(actor, Waiting)
        strike(battle, actor, self.target, blow_of(battle, actor, self.target))


SPECIALS = {action.id: action for action in (Sweep(), Blast(), Charge(), Ready())}


class StandIn(Ruleset):
    name = "released"
    summary = "One of each awkward kind of offer."
    sheet = Sheet
    action_ids = ("attack", "riposte", *SPECIALS)

    def build(self, sheet):
        return Build(sheet.hp, sheet.size)

    def describe(self, sheet):
        return [("Damage", str(sheet.damage))]

    def initiative(self, battle, who):
        return (battle.sheets[who].speed,)

    def start_turn(self, battle, who):
        battle.drop(who, Waiting)
        return True

    def actions(self, battle, actor):
        sheet = battle.sheets[actor]
        return (Attack(sheet.range), *(SPECIALS[name] for name in sheet.knows))

    def movement(self, battle, actor):
        points = battle.sheets[actor].speed - battle.turn.spent
        return Movement(points, points)

    def after_step(self, battle, who, origin):
        return [Ambush(foe, who) for foe in battle.enemies_within(who, 1, 1) if battle.find(foe, Waiting)]

    def rockfall(self, battle, who):
        if wound(battle, who, 3, None, "falling rocks") <= 0:
            retire(battle, who, Fate.FALLEN)

    def menace(self, battle, who):
        return Menace(battle.sheets[who].speed, 1, battle.sheets[who].range)

    def threat(self, battle, attacker, target, distance, cover):
        sheet = battle.sheets[attacker]
        return odds_of(STAGES, Blow(3 + cover, sheet.damage)).mean if distance <= sheet.range else 0.0

    def gauges(self, battle, who):
        return [Gauge("blasts", 2 - battle.get(who, BlastsUsed).used, 2)] if "blast" in battle.sheets[who].knows else []

    def tags(self, battle, who):
        return [Tag("ready", "good", secret=True)] if battle.find(who, Waiting) else []


STANDIN = StandIn()
