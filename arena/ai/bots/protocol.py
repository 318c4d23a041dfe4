"""What an `exec:` bot is told. Each key is spelled out here, so that no change to the engine can rename one."""

from collections.abc import Iterable, Iterator

from arena.ai.bots.answers import read_command
from arena.ai.bots.queries import answer_query, keys_of, square_in
from arena.ai.parameters import Parameters
from arena.engine.actions import forecast as effects
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.forecast import Effect, Forecast, Harm
from arena.engine.actions.slots import Picks, Slot, SlotKind
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.serial.snapshot import Json
from arena.engine.state.terms import Objective
from arena.engine.state.view import Creature, View

VERSION = 1

_FEW_OPTIONS = (SlotKind.CREATURE, SlotKind.CHOICE, SlotKind.ITEM, SlotKind.DIRECTION)
"""Slots whose every option is forecast unasked."""
_EFFECTS: dict[type, tuple[str, tuple[str, ...]]] = {
    effects.Harm: ("harm", ("target", "defeat")),
    effects.Heal: ("heal", ("target", "amount", "revives")),
    effects.Avert: ("avert", ("target", "amount")),
    effects.Deny: ("deny", ("target", "turns", "chance", "label")),
    effects.Edge: ("edge", ("target", "attack", "defence", "turns", "chance", "label")),
    effects.Shift: ("shift", ("target", "square", "chance")),
    effects.Hasten: ("hasten", ("points",)),
    effects.Slip: ("slip", ()),
    effects.Remove: ("remove", ("target", "chance", "label")),
    effects.Allies: ("allies", ("count", "hp", "attack", "turns", "label")),
    effects.Spend: ("spend", ("resource", "amount", "share")),
    effects.Alter: ("alter", ("what", "squares", "chance")),
    effects.Endanger: ("endanger", ("target", "damage", "falls", "trapped", "chance")),
}


def write_decision(decision: Decision, first: bool, parameters: Parameters | None = None) -> Json:
    view = decision.view
    return {
        "type": "decision",
        "protocol": VERSION,
        "first": first,
        "seed": decision.seed % 2**31,
        "parameters": dict(parameters or {}),
        **keys_of(view, "ruleset", "round", "round_limit"),
        "win_chance": view.win_chance(),
        "events": [keys_of(one, "kind", "text", "who", "target", "amount", "hit", "square") for one in decision.events],
        **keys_of(decision, "team", "actor", "reaction", "prompt"),
        "map": view.map,
        "objectives": _objectives(view.objectives),
        "teams": [
            keys_of(one, "name", "allied", "held", "waves") | {"objectives": _objectives(one.objectives)}
            for one in view.teams.values()
        ],
        "creatures": [_creature(view, one) for one in view.creatures],
        "props": [
            {"id": key, **keys_of(one, "kind", "name", "squares", "note", "until", "health")}
            for key, one in view.props.items()
        ],
        "offers": [_offer(offer) for offer in decision.offers],
        "default": {"action": decision.default.action},
    }


def write_lookup(decision: Decision, asked: object) -> Json:
    """The next slot of an offer after some picks, or its forecast once they are enough. A mistake costs nothing."""
    if isinstance(asked, dict) and "query" in asked:
        return _write_query(decision, asked)
    command = read_command(asked if isinstance(asked, dict) else {"action": asked})
    try:
        offer = decision.offer(command.action, command.variant)
        if offer is None or offer.blocked:
            raise IllegalCommand("that is not offered" if offer is None else offer.blocked)
        for index, pick in enumerate(command.picks):
            slot = offer.slot(*command.picks[:index])
            if slot is None or not slot.accepts(pick):
                raise IllegalCommand(f"{pick!r:.60} is not an option")
    except IllegalCommand as error:
        return {"type": "lookup", "error": str(error), "slot": None, "forecasts": []}
    return {"type": "lookup", "error": None, **_next(offer, command.picks)}


def _write_query(decision: Decision, asked: Json) -> Json:
    try:
        if asked["query"] == "after_moving":
            found = {"offers": [_offer(offer) for offer in decision.after_moving(square_in(asked, "square")).offers]}
        else:
            found = answer_query(decision, asked)
    except ArenaError as error:
        return {"type": "lookup", "error": str(error)}
    return {"type": "lookup", "error": None, **found}


def _objectives(objectives: Iterable[Objective]) -> list[Json]:
    return [keys_of(one, "goal", "units", "count", "rounds", "squares") for one in objectives]


def _creature(view: View, creature: Creature) -> Json:
    return {
        **keys_of(creature, "id", "name", "team", "square", "size", "hp", "max_hp", "visible", "down"),
        "gauges": [keys_of(gauge, "label", "value", "maximum") for gauge in view.gauges(creature.id)],
        "tags": view.tags(creature.id),
        "conditions": [keys_of(one, "name", "turns", "tone", "source") for one in view.conditions(creature.id)],
        "menace": keys_of(view.menace(creature.id), "pace", "nearest", "farthest"),
    }


def _offer(offer: Offer) -> Json:
    described = keys_of(offer, "action", "variant", "label", "help", "cost", "purpose", "blocked")
    rest: Json = {"slot": None, "forecasts": []} if described["blocked"] else _next(offer, ())
    return {**described, "span": offer.source.span, **rest}


def _next(offer: Offer, picks: Picks) -> Json:
    slot = offer.slot(*picks)
    return {
        "slot": slot and {**keys_of(slot, "kind", "prompt", "least", "most", "repeats"), "options": list(slot.options)},
        "forecasts": [_forecast(offer.forecast(*whole), whole) for whole in _completions(offer, picks, slot)],
    }


def _completions(offer: Offer, picks: Picks, slot: Slot | None) -> Iterator[Picks]:
    if slot is None:
        yield picks
    elif slot.kind in _FEW_OPTIONS:
        yield from ((*picks, option) for option in slot.options if offer.slot(*picks, option) is None)


def _forecast(forecast: Forecast, picks: Picks) -> Json:
    return {
        "picks": picks,
        "effects": [_effect(effect) for effect in forecast.effects],
        "risks": [keys_of(risk, "label", "stop", "damage") for risk in forecast.risks],
        **keys_of(forecast, "area", "path", "delay", "notes"),
    }


def _effect(effect: Effect) -> Json:
    kind, names = _EFFECTS[type(effect)]
    odds = {"hit": effect.odds.hit, "mean_damage": effect.odds.mean} if isinstance(effect, Harm) else {}
    return {"kind": kind, **keys_of(effect, *names), **odds}
