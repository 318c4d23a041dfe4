"""Lists what a plug-in can reach through `arena.kit`, in the notation of `kit.txt`."""

import enum
import inspect

import attrs

import arena
from arena import kit
from tests.released.plugin import StandIn


class Probe(StandIn):
    """Keeps the battle that a hook is given."""

    name = "probe"

    def start_turn(self, battle, who):
        self.battle = battle
        return super().start_turn(battle, who)


def holders():
    """The kit's names, with instances where members are set at run time, and the values that those hand out."""
    probe = Probe()
    arena.position("@..g", probe, hero={}, g={})
    battle = probe.battle
    return {name: getattr(kit, name) for name in kit.__all__} | {
        "battle": battle,
        "battle.dice": battle.dice,
        "battle.grid": battle.grid,
        "battle.health[]": battle.health["hero"],
        "battle.reach()": battle.reach("hero"),
        "battle.terms": battle.terms,
        "battle.turn": battle.turn,
        "battle.units[]": battle.units["hero"],
        "d()": kit.d(1, 6),
    }


def parameters(function):
    """Each as `name`, `name=default`, `*name`, `**name`, or with `:` in front if it is keyword-only."""
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    marks[inspect.Parameter.KEYWORD_ONLY] = ":"
    return [
        marks.get(one.kind, "") + one.name + ("" if one.default is one.empty else f"={_default(one.default)}")
        for one in inspect.signature(function).parameters.values()
        if one.name != "self"
    ]


def member(holder, name):
    """What a member is: a function's parameters, an enum member's value, or None for any other attribute."""
    if inspect.isclass(holder) and attrs.has(holder) and name in attrs.fields_dict(holder):
        return None
    if inspect.isclass(holder) and not hasattr(holder, name) and name in declared(holder):
        return None
    value = getattr(holder, name)
    if isinstance(value, enum.Enum) and type(value) is holder:
        return repr(value.value).split()
    return parameters(value) if inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value) else None


def declared(kind):
    """The attributes that a class annotates, which its subclasses may have to supply."""
    return {name for base in kind.__mro__ for name in inspect.get_annotations(base)}


def _default(value):
    plain = value is None or isinstance(value, int | float | str) or value == ()
    return repr(value.value if isinstance(value, enum.Enum) else value).replace(" ", "_") if plain else "..."
