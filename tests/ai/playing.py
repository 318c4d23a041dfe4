from arena.ai.player import command_of
from arena.ai.registry import make_player


def play_turn(fight, ai):
    """The AI plays the turn in progress; reactions are let pass."""
    player, turn = make_player(ai), (fight.battle.round, fight.actor)
    while not fight.battle.over and (fight.battle.round, fight.battle.turn.actor) == turn:
        fight.apply(fight.decision.default if fight.decision.reaction else command_of(player, fight.decision))
    return fight


def play_out(fight, **ais):
    """To the end. A team without an AI does nothing."""
    players = {team: make_player(name) for team, name in ais.items()}
    while not fight.battle.over:
        decision = fight.decision
        fight.apply(command_of(players[decision.team], decision) if decision.team in players else decision.default)
    return fight.battle.outcome
