"""Actions that only promise effects, to find the price that an AI puts on each."""

from arena.kit import Action, Forecast, Harm, Odds, Purpose
from arena.testing.stage import stage
from tests.standin import StandIn


class Claim(Action):
    def __init__(self, name, *effects, purpose=Purpose.ATTACK, delay=0):
        self.id, self.label, self.purpose, self._forecast = name, name, purpose, Forecast(effects, delay=delay)

    def forecast(self, battle, actor, picks):
        return self._forecast


def harm(target, amount, defeat=0.0):
    return Harm(target, Odds(1.0, {amount: 1.0}), defeat)


def offered(*claims, drawing="A@g", **sheets):
    """Equal creatures that cannot walk, of which the hero is offered only these."""

    class Claims(StandIn):
        name = "claims"

        def actions(self, battle, actor):
            return claims

    letters = {"hero" if glyph == "@" else glyph for glyph in drawing if glyph.isalpha() or glyph == "@"}
    return stage(drawing, Claims(), **{letter: {"speed": 0} for letter in letters} | sheets)
