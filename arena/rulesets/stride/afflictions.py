"""What a spell or a weapon leaves on a creature besides wounds."""

from typing import Annotated, Literal

import attrs

from arena.kit import Between, Condition

WALK_PER_POINT = {"slowed": -1, "poisoned": -1, "quickened": 1}
DIFFICULTY_PER_POINT = {"hexed": 1, "poisoned": 1, "blessed": -1}
_WELCOME = ("quickened", "blessed")


@attrs.frozen
class Affliction:
    state: Literal["slowed", "hexed", "poisoned", "quickened", "blessed"]
    strength: Annotated[int, Between(1, 30)] = 1
    turns: Annotated[int, Between(1, 20)] = 1

    @property
    def welcome(self) -> bool:
        return self.state in _WELCOME

    def condition(self, source: str, rule: str) -> Condition:
        tone: Literal["good", "bad"] = "good" if self.welcome else "bad"
        return Condition(self.state, self.turns, source=source, power=self.strength, rule=rule, tone=tone)

    def __str__(self) -> str:
        changes = [
            f"{what} {table[self.state] * self.strength:+d}"
            for what, table in (("Walk", WALK_PER_POINT), ("own difficulty", DIFFICULTY_PER_POINT))
            if self.state in table
        ]
        return f"{self.state} ({', '.join(changes)}) for {turns(self.turns)}"


def turns(count: int) -> str:
    return f"{count} turn{'s' * (count != 1)}"
