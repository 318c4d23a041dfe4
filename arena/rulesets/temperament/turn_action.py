"""The base of every action: a turn has one (TE-2)."""

from arena.kit import Action, Battle


class TurnAction(Action):
    """An action that takes the turn's one action."""

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return "already acted" if battle.turn.acted else None

    def spend_action(self, battle: Battle, actor: str) -> None:
        """Use up the action. A move comes whole before it or after it, so one that has begun is over."""
        if battle.turn.spent:
            battle.spend(battle.rules.movement(battle, actor).points)
        battle.act()
