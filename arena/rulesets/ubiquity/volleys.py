"""Attacks that can have several targets: two weapons, a strafe and a blast."""

from itertools import combinations

from arena.kit import Battle, Burst, Forecast, Modifier, Picks, Slot, SlotKind, Square, areas
from arena.kit.forecasts import Effect
from arena.rulesets.ubiquity import techniques
from arena.rulesets.ubiquity.assault import Sweep
from arena.rulesets.ubiquity.defences import Alarm
from arena.rulesets.ubiquity.kit import fire, lacks_rounds
from arena.rulesets.ubiquity.outlook import facing, peril_of, stance_edge, wounding
from arena.rulesets.ubiquity.pools import Blow, oppose
from arena.rulesets.ubiquity.sheet import Sheet, Weapon
from arena.rulesets.ubiquity.strikes import Strike, launch

_OFF_HAND = (Modifier(-techniques.OFF_HAND_PENALTY, "off hand", "UB-10"),)
_MOST_STRAFED = 20
"""One bullet each."""


class DualWield(Strike):
    """The first target picked meets the main hand, and the last the off hand."""

    def __init__(self, sheet: Sheet, main: Weapon, off: Weapon) -> None:
        super().__init__(techniques.DUAL_WIELD, sheet, main)
        self.main, self.off = (Strike(techniques.DUAL_WIELD, sheet, weapon) for weapon in (main, off))
        self.label = f"Dual wield ({main.name}, {off.name})"
        self.span = min(self.span, self.off.span)

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return super().blocked(battle, actor) or lacks_rounds(battle, actor, self.off.weapon, 1)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if len(picks) > 1:
            return None
        targets = self.off.targets(battle, actor)
        if targets and not picks:
            targets = self.main.targets(battle, actor)
        return Slot(
            SlotKind.CREATURE, "Off hand" if picks else "Main hand", targets, "no enemy in reach of both weapons"
        )

    def _shares(self, view: Battle, actor: str, picks: Picks) -> dict[str, tuple[Blow, ...]]:
        main = self.blow(facing(view, actor, picks[0], self.range), ())
        off = self.off.blow(facing(view, actor, picks[1], self.off.range), _OFF_HAND)
        return {picks[0]: (main, off)} if picks[0] == picks[1] else {picks[0]: (main,), picks[1]: (off,)}

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        effects: list[Effect] = []
        checks = []
        for target, blows in self._shares(battle, actor, picks).items():
            face = facing(battle, actor, target, self.range)
            effects += wounding(face, blows, battle.health[target].hp)
            checks += [oppose(blow, face.other, face.guard)[1] for blow in blows]
        effects += (stance_edge(peril_of(battle, actor), passive=True), *self.spends, *self.off.spends)
        return Forecast(tuple(effects), checks[0], (f"off hand: {checks[1][0]}, {checks[1][1]}",))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        for weapon in (self.weapon, self.off.weapon):
            fire(battle, actor, weapon, 1)
        for target, blows in reversed(self._shares(battle.known(), actor, picks).items()):
            launch(battle, actor, target, blows)


class _OneRoll(Strike):
    def spray(self, view: Battle, actor: str, targets: tuple[str, ...], blow: Blow) -> Forecast:
        faces = [facing(view, actor, target, self.range) for target in targets]
        effects = [effect for face in faces for effect in wounding(face, (blow,), view.health[face.target].hp)]
        stance = [stance_edge(peril_of(view, actor), passive=True)] if self.passive else []
        return Forecast((*effects, *stance, *self.spends), oppose(blow, faces[0].other, faces[0].guard)[1])

    def loose(self, battle: Battle, actor: str, targets: tuple[str, ...], blow: Blow) -> None:
        fire(battle, actor, self.weapon, self.technique.rounds)
        battle.push(*(Alarm(target, actor, (blow,)) for target in targets), Sweep(actor, targets, blow))


class Strafe(_OneRoll):
    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if picks:
            return None
        targets = self.targets(battle, actor)
        return Slot(SlotKind.CREATURES, "Targets", targets, "needs two enemies in sight", least=2, most=_MOST_STRAFED)

    def _blow(self, view: Battle, actor: str, targets: tuple[str, ...]) -> Blow:
        """One roll has one pool, so range and cover are those of the hardest target."""
        faces = (facing(view, actor, target, self.range) for target in targets)
        hardest = min(faces, key=lambda face: sum(one.amount for one in face.modifiers))
        spread = max(view.distance(a, b) for a, b in combinations(targets, 2))
        return self.blow(hardest, (Modifier(-2 * spread, f"spread of {spread}", self.rule),))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        return self.spray(battle, actor, picks[0], self._blow(battle, actor, picks[0]))

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        self.loose(battle, actor, picks[0], self._blow(battle.known(), actor, picks[0]))


class Blast(_OneRoll):
    """The plain attack of a weapon that bursts around its target, on friend and foe."""

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        super().__init__(techniques.ATTACK, sheet, weapon)
        self.help = f"One roll against everyone else within {weapon.blast} of the target."

    def _struck(self, battle: Battle, actor: str, target: str) -> tuple[tuple[Square, ...], tuple[str, ...]]:
        area = areas.sphere(battle.grid, battle.squares[target], self.weapon.blast)
        others = [who for who in areas.caught(battle, area) if who not in (actor, target) and battle.standing(who)]
        return area, (target, *others)

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        area, targets = self._struck(battle, actor, picks[0])
        expected = self.spray(battle, actor, targets, self.declared(battle, actor, picks)[0])
        return Forecast(expected.effects, expected.checks, area=area)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        area, targets = self._struck(battle, actor, picks[0])
        battle.emit(Burst(actor, self.weapon.name, area, rule=self.rule))
        self.loose(battle, actor, targets, self.declared(battle.known(), actor, picks)[0])
