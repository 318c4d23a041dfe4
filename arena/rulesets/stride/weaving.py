"""Fighting on the move, declared in one's own turn or when attacked (ST-6)."""

from collections.abc import Sequence

import attrs

from arena.kit import Action, Avert, Battle, Cover, Deny, Did, Forecast, Names, Picks, Purpose, Reaction
from arena.rulesets.stride.abilities import AbilityKind
from arena.rulesets.stride.attack_rolls import MOVING_PENALTY, attack_profile
from arena.rulesets.stride.movement import forecast_posture
from arena.rulesets.stride.state import MoveState, attacker_posture, loadout_of, stats_of

TIRING = "tiring"
_MOVE_LOST = {AbilityKind.MELEE: 0.1, AbilityKind.MISSILE: 0.5}
"""What a turn without movement costs, in turns, by the weapon in hand: an archer needs to step away."""


class FightOnTheMove(Action):
    id = "weave"
    label = "Fight on the move"
    group = "Movement"
    help = "Keep your square and your action. Blows at you add your Walk + run level; your attack is 2 harder."
    cost = "movement"
    rule = "ST-6"
    purpose = Purpose.GUARD

    def blocked(self, battle: Battle, actor: str) -> str | None:
        state = battle.get(actor, MoveState)
        if state.weaving:
            return "already on the move"
        if state.rooted:
            return "this turn's movement went on it already"
        if state.winded and battle.option(TIRING):
            return "not two turns in a row"
        if battle.turn.spent or battle.turn.acted:
            return "already moved"
        if not stats_of(battle, actor).run:
            return "cannot move"
        return None if battle.enemies_within(actor, 1, 1) else "no enemy beside you"

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        now = attacker_posture(battle, actor)
        weaving = now._replace(weaving=True)
        notes = f"your attack {MOVING_PENALTY} harder", f"{now.walk + now.sheet.run_level} harder to hit in melee"
        return Forecast((forecast_posture(battle, actor, weaving, weaving, "on the move"),), notes=notes)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, attrs.evolve(battle.get(actor, MoveState), weaving=True))
        battle.emit(Did(actor, "fights on the move", rule=self.rule))


FIGHT_ON_THE_MOVE = FightOnTheMove()


@attrs.frozen
class WeaveReaction(Reaction, tag="stride.WeaveReaction"):
    """`who` is about to be struck. It is asked only if fighting on the move would make that harder."""

    attacker: str
    weapon: str
    charging: bool = False

    def open(self, battle: Battle) -> bool:
        if not (battle.standing(self.who) and battle.standing(self.attacker)):
            return False
        state, stats = battle.get(self.who, MoveState), stats_of(battle, self.who)
        if state.weaving or not stats.run or (state.rooted and battle.option(TIRING)):
            return False
        return stats.walk + stats.posture.sheet.run_level > state.moved // 2

    def prompt(self, name: Names) -> str:
        return f"{name(self.attacker)} {'charges' if self.charging else 'strikes at'} {name(self.who)} ({self.weapon})."

    def responses(self, battle: Battle) -> Sequence[Action]:
        return (_WeaveWhenAttacked(self),)


class _WeaveWhenAttacked(FightOnTheMove):
    group = "Reactions"
    help = "Until your turn, blows at you add your Walk + run level. You cannot move then, and attack 2 harder."
    cost = "next movement"

    def __init__(self, attack: WeaveReaction) -> None:
        self.attack = attack

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        attack, now = self.attack, stats_of(battle, actor).posture
        foe, weapon = attacker_posture(battle, attack.attacker), loadout_of(battle, attack.attacker).hand(attack.weapon)
        before, after = (
            attack_profile(foe.running(foe.ran or attack.charging), weapon, posture, Cover.NONE, attack.charging)
            for posture in (now, now._replace(weaving=True))
        )
        averted = Avert(actor, before.odds.mean - after.odds.mean)
        penalty = forecast_posture(
            battle, actor, attacker_posture(battle, actor)._replace(weaving=True), now, "off balance"
        )
        rooted = Deny(actor, _MOVE_LOST[loadout_of(battle, actor).weapon.kind], label="no move next turn")
        note = f"it hits {after.odds.hit:.0%}, not {before.odds.hit:.0%}"
        return Forecast((averted, penalty, rooted), after.checks[:1], (note,))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.put(actor, attrs.evolve(battle.get(actor, MoveState), reacted=True, off_balance=True))
        super().perform(battle, actor, picks)
