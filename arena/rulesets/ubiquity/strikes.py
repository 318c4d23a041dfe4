"""Attacks on one target: plain, all-out, repeated, called, charging and aimed."""

from collections.abc import Collection
from functools import lru_cache

from arena.kit import Battle, Check, Did, Edge, Forecast, Harm, Modifier, Picks, Purpose, Shift, Slot, Spend, Walk
from arena.kit.forecasts import NOBODY, Effect, one_of
from arena.kit.grid import Path
from arena.kit.state import Conditions, Down
from arena.rulesets.ubiquity import techniques
from arena.rulesets.ubiquity.assault import Assault, needed
from arena.rulesets.ubiquity.defences import Alarm
from arena.rulesets.ubiquity.injury import DEAD_AT
from arena.rulesets.ubiquity.kit import fire, lacks_rounds
from arena.rulesets.ubiquity.manoeuvre import Manoeuvre, no_dash, no_manoeuvre, path_beside
from arena.rulesets.ubiquity.outlook import Facing, Peril, facing, peril_of, stance_edge, wounding
from arena.rulesets.ubiquity.pools import Blow, Modifiers, odds, oppose, weapon_dice
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.state import Plight, Sights, helpless, remembered
from arena.rulesets.ubiquity.techniques import Technique

ANY_DISTANCE = 9999
"""UB-6 has no greatest range."""
SHORTEST_CHARGE = 2
_SECOND_TURN = (Modifier(2, "a turn of aiming", "UB-28"),)


@remembered
def _anyone_within(view: Battle, actor: str, span: tuple[int, int]) -> Slot:
    return one_of(view.enemies_within(actor, *span))


class Strike(Manoeuvre):
    """One technique with one weapon."""

    purpose = Purpose.ATTACK
    span: tuple[int, int]

    def __init__(self, technique: Technique, sheet: Sheet, weapon: Weapon, milder: bool = False) -> None:
        self.technique, self.sheet, self.weapon, self.milder = technique, sheet, weapon, milder
        self.id, self.variant, self.rule, self.help = technique.id, weapon.name, technique.rule, technique.help
        self.label = f"{technique.name.capitalize()} ({weapon.name})"
        self.group = "Called shots" if technique.called else "Attacks"
        self.passive, self.bonus = technique.passive, technique.bonus
        self.span = (1, ANY_DISTANCE if weapon.ranged else 1)
        self.range = weapon.range if weapon.ranged else 0
        self.spends = self._spends()

    def _spends(self) -> tuple[Effect, ...]:
        weapon, rounds = self.weapon, self.technique.rounds
        if not weapon.capacity:
            return ()
        return (Spend("ammo", rounds, 0.0 if weapon.spare is None else rounds / (weapon.capacity + weapon.spare)),)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        reason = no_manoeuvre(battle, actor, True)
        return reason if reason or not self.spends else lacks_rounds(battle, actor, self.weapon, self.technique.rounds)

    def targets(self, battle: Battle, actor: str) -> Collection[str]:
        return _anyone_within(battle, actor, self.span).options

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else _anyone_within(battle, actor, self.span)

    def extra(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        """Dice that depend on more than the facing."""
        return ()

    def blow(self, face: Facing, extra: Modifiers) -> Blow:
        how, sheet = self.technique, self.sheet
        modifiers = (*weapon_dice(sheet, self.weapon), *how.modifiers(sheet), *extra, *face.modifiers)
        return Blow(self.weapon, modifiers, how.rule, how.kind, how.rider, "accuracy" in sheet.talents, 0, how.verb)

    def effects(self, face: Facing, blows: tuple[Blow, ...], hp: int) -> tuple[Effect, ...]:
        return tuple(wounding(face, blows, hp))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        face = facing(battle, actor, picks[0], self.range)
        peril = peril_of(battle, actor) if self.passive or self.bonus else None
        return _forecast(self, face, self.extra(battle, actor, picks), peril, battle.health[picks[0]].hp)

    def declared(self, view: Battle, actor: str, picks: Picks) -> tuple[Blow, ...]:
        """From the actor's own view, so that the dice rolled are those that were shown."""
        return _blows(self, facing(view, actor, picks[0], self.range), self.extra(view, actor, picks))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        fire(battle, actor, self.weapon, self.technique.rounds)
        launch(battle, actor, picks[0], self.declared(battle.known(), actor, picks))


class Choosy(Strike):
    """A strike that not every enemy in its span is open to: it narrows `targets`."""

    nobody = NOBODY

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else one_of(self.targets(battle, actor), self.nobody)


def launch(battle: Battle, actor: str, target: str, blows: tuple[Blow, ...]) -> None:
    battle.push(Alarm(target, actor, blows), Assault(actor, target, blows))


@lru_cache(maxsize=4096)
def _first_like(blow: Blow) -> Blow:
    """One object for equal blows, which spares every later cache a comparison of their modifiers."""
    return blow


@lru_cache(maxsize=8192)
def _blows(strike: Strike, face: Facing, extra: Modifiers) -> tuple[Blow, ...]:
    return (_first_like(strike.blow(face, extra)),) * strike.technique.blows


@lru_cache(maxsize=16384)
def _forecast(strike: Strike, face: Facing, extra: Modifiers, peril: Peril | None, hp: int) -> Forecast:
    stance = [stance_edge(peril, strike.passive, strike.bonus)] if peril else []
    blows = _blows(strike, face, extra)
    effects = (*strike.effects(face, blows, hp), *stance, *strike.spends)
    checks = oppose(blows[0], face.other, face.guard)[1]
    if (margin := needed(blows[0].kind, face.other.strength)) > 1:
        checks = (*checks, Check("to beat its Strength,", margin, "win by {}"))
    return Forecast(effects, checks, ("rolled twice",) * (len(blows) > 1))


@remembered
def _run_up(view: Battle, actor: str, target: str) -> Path:
    return path_beside(view, actor, view.squares[target], view.units[target].size, SHORTEST_CHARGE)


class Charge(Choosy):
    cost = "whole turn"
    rooted = True
    nobody = "no enemy at the end of a run of 2 squares or more"

    def __init__(self, technique: Technique, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(technique, sheet, weapon)
        self.span = (SHORTEST_CHARGE, max(SHORTEST_CHARGE, sheet.move + 1))

    def blocked(self, battle: Battle, actor: str) -> str | None:
        if battle.turn.spent and not battle.turn.acted:
            return "the move is part of it, and you have moved"
        return no_manoeuvre(battle, actor) or no_dash(battle, actor)

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        return tuple([target for target in super().targets(battle, actor) if _run_up(battle, actor, target)])

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        path, blow = _run_up(battle, actor, picks[0]), super().forecast(battle, actor, picks)
        risks = battle.reach(actor).risks(path)
        return Forecast((*blow.effects, Shift(actor, path[-1])), blow.checks, blow.notes, (), path, risks)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        super().carry_out(battle, actor, picks)
        battle.push(Walk(actor, _run_up(battle.known(), actor, picks[0]), paid=False, heedless=True))


class AimedShot(Strike):
    cost = "whole turn"
    rooted = True

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or ("you have moved" if battle.turn.spent else None)

    def resumes(self, battle: Battle, actor: str) -> bool:
        return battle.find(actor, Sights) is not None

    def extra(self, view: Battle, actor: str, picks: Picks) -> Modifiers:
        sights = view.find(actor, Sights)
        return _SECOND_TURN if sights and sights.target == picks[0] else ()


class Aim(Strike):
    purpose = Purpose.PREPARE

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(techniques.AIMED_SHOT, sheet, weapon)
        self.id, self.label = "aim", f"Aim ({weapon.name})"
        self.help = "Next turn's aimed shot at this target is +4, unless you move. Passive."

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        face, sights = facing(battle, actor, picks[0], self.range), battle.find(actor, Sights)
        return _aiming(self, face, sights is not None and sights.target == picks[0], peril_of(battle, actor))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, Sights(picks[0]))
        battle.emit(Did(actor, "takes aim at", picks[0], rule=self.rule))


@lru_cache(maxsize=4096)
def _aiming(aim: Aim, face: Facing, already: bool, peril: Peril) -> Forecast:
    (now, _), (then, checks) = (oppose(aim.blow(face, extra), face.other, face.guard) for extra in ((), _SECOND_TURN))
    mean = odds(then).mean
    steadier = Edge(face.actor, attack=0.0 if already else mean - odds(now).mean, label="aiming")
    return Forecast((steadier, stance_edge(peril, True)), checks, (f"next turn's aimed shot: {mean:.1f} damage",))


class Finish(Choosy):
    nobody = "nobody helpless, unconscious or dying is beside you"

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(techniques.FINISH, sheet, weapon)
        self.span = (1, 1)

    def targets(self, battle: Battle, actor: str) -> tuple[str, ...]:
        if not battle.all(Down) and not battle.all(Conditions):
            return ()
        prey = [*battle.all(Down), *(who for who in battle.all(Conditions) if helpless(battle, who))]
        prey = [who for who in dict.fromkeys(prey) if who in battle.squares]
        return tuple([who for who in prey if battle.hostile(actor, who) and battle.distance(actor, who) <= 1])

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        target, expected = picks[0], super().forecast(battle, actor, picks)
        if battle.standing(target):
            return expected
        face = facing(battle, actor, target, self.range)
        damage = odds(oppose(self.declared(battle, actor, picks)[0], face.other, face.guard)[0])
        to_kill = battle.health[target].hp + battle.get(target, Plight).bruises - DEAD_AT
        kills = damage.at_least(to_kill) if self.weapon.lethal else 0.0
        return Forecast((Harm(target, damage, kills), *self.spends), expected.checks)
