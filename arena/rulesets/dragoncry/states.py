"""What each timed condition does to the creature that has it."""

import attrs


@attrs.frozen
class State:
    agility: int = 0
    armour: int = 0
    to_hit: int = 0
    damage: int = 0
    blows: int = 0
    drain: int = 0
    """Damage at the start of each of its turns."""
    cause: str = ""
    """What the log blames for the drain."""
    rooted: bool = False
    idle: bool = False
    """It loses its turns."""
    helpless: bool = False
    """It fails every check, and has no zone of control, reaction or support to give."""
    good: bool = False

    def __str__(self) -> str:
        numbers = {"Agility": self.agility, "armour": self.armour, "damage": self.damage, "blow": self.blows}
        parts = [f"{amount:+d} {name}" for name, amount in numbers.items() if amount]
        if self.to_hit:
            parts.append(f"needs {abs(self.to_hit)} {'more' if self.to_hit > 0 else 'less'} to hit")
        if self.drain:
            parts.append(f"{self.drain} damage a turn")
        flags = {"cannot move": self.rooted, "cannot act": self.idle, "fails every check": self.helpless}
        return ", ".join([*parts, *(words for words, holds in flags.items() if holds)])


STATES = {
    "stunned": State(idle=True, helpless=True),
    "held": State(idle=True, helpless=True),
    "reeling": State(idle=True),
    "bleeding": State(drain=2, cause="an open wound"),
    "burning": State(drain=3, cause="the flames"),
    "poisoned": State(drain=3, cause="the venom"),
    "pinned": State(rooted=True),
    "numb": State(to_hit=1, rooted=True),
    "webbed": State(to_hit=2, rooted=True),
    "hobbled": State(agility=-4),
    "exposed": State(armour=-2),
    "shaken": State(to_hit=2),
    "unnerved": State(to_hit=3),
    "hexed": State(armour=-2, to_hit=2),
    "hasted": State(agility=4, blows=1, good=True),
    "blessed": State(to_hit=-2, damage=2, good=True),
    "warded": State(armour=3, good=True),
}
