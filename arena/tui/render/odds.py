"""A forecast in words: the exact odds, every modifier and the rules behind them."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from arena.engine.actions import forecast as fc
from arena.engine.actions.forecast import Deny, Edge, Effect, Forecast, Harm, Remove
from arena.engine.dice.modifiers import Check
from arena.engine.dice.odds import Odds
from arena.engine.map.terrain import BARS, BY_GLYPH, FLOOR
from arena.engine.state.picture import Picture
from arena.engine.state.summaries import Risk
from arena.tui.render.creatures import badge, named
from arena.tui.render.lines import (
    LEVELS,
    Line,
    Span,
    counted,
    fit,
    packed,
    percent,
    say,
    signed,
    spread,
    width_of,
    wrap,
    wrap_all,
)
from arena.tui.render.themes import local_words

_FOR_THE_FIGHT = 20
"""An effect of this many turns or more is not worth counting out."""
_OFTEN_HARMLESS = 0.05
"""The chance of a hit without damage from which the chance of any damage is shown too."""
_ALTERATIONS = {
    "fire": "lights {}",
    "blast": "blasts {}",
    "smoke": "leaves smoke",
    "melt": "melts ice",
    "crack": "cracks it",
    "break": "breaks {}",
    "gate": "opens or shuts the gate",
}
_WIDE = 48
"""Columns from which each creature in an area gets its effect spelt out."""


def forecast_lines(
    picture: Picture, actor: str, forecast: Forecast, width: int, setting: Sequence[Line] = ()
) -> list[Line]:
    """The most telling first, since a small panel cuts the rest. `setting` follows the odds."""
    harms = forecast.harms
    several = len(harms) > 1 or forecast.area
    possible = [effect for effect in forecast.effects if getattr(effect, "chance", 1.0)]
    removals = [effect for effect in possible if isinstance(effect, Remove)]
    lines = list(_effects(picture, actor, removals, width))
    lines += _table(picture, actor, harms, width) if several else _single_target(harms, width)
    lines += setting
    lines += _effects(picture, actor, [effect for effect in possible if effect not in removals], width)
    if changes := [
        local_words(picture.theme, _alteration(effect)) for effect in forecast.effects if isinstance(effect, fc.Alter)
    ]:
        lines += wrap(say(", ".join(dict.fromkeys(filter(None, changes))), "warn"), width, 2)
    if forecast.delay:
        lines += wrap(say(f"takes effect after {counted(forecast.delay, 'more turn')}", "warn"), width, 2)
    lines += risk_lines(forecast.risks, width)
    lines += check_lines(forecast.checks, width)
    return lines + wrap_all((say(note, "dim") for note in forecast.notes), width, 2)


def _alteration(effect: fc.Alter) -> str:
    """What is merely cleared away needs no word."""
    if effect.what in BY_GLYPH:
        return "" if effect.what in (FLOOR.glyph, BARS.glyph) else f"leaves {BY_GLYPH[effect.what].name}"
    return _ALTERATIONS.get(effect.what, effect.what).format(counted(len(effect.squares), "square"))


def check_lines(checks: Iterable[Check], width: int) -> Iterator[Line]:
    """Each roll to be made, over its modifiers."""
    for check in checks:
        yield from wrap(say(str(check)), width, 2)
        for one in check.modifiers:
            amount = signed(one.amount) if one.amount else ""
            yield from _with_rule(f" {amount:>3} {one.label}", "dim", one.rule, width, 5)


def risk_lines(risks: Sequence[Risk], width: int) -> Iterator[Line]:
    """What an action or a move risks, each risk once."""
    for risk in dict.fromkeys(risks):
        times = f" (×{risks.count(risk)})" if risks.count(risk) > 1 else ""
        yield from _with_rule(f"! {risk.label}{times}", "bad", risk.rule, width, 2)
        costs = [f"stopped {percent(risk.stop)}"] if risk.stop else []
        costs += [f"{risk.damage:.1f} damage"] if risk.damage else []
        if costs:
            yield say("  " + ", ".join(costs), "bad")


def _with_rule(text: str, role: str, rule: str, width: int, indent: int) -> list[Line]:
    """The rule's number goes at the right, and opens the rule."""
    number = [Span(rule, "faint", ("rule", rule))] if rule else []
    first, *rest = wrap(say(text, role), width - width_of(number) - 1 if rule else width, indent)
    return [spread(first, number, width) if rule else first, *rest]


def _single_target(harms: Sequence[Harm], width: int) -> Iterator[Line]:
    for harm in harms:
        odds = harm.odds
        hit = [Span(f"{harm.landing} "), Span(percent(odds.hit), "title")]
        fells = [Span("fells "), Span(percent(harm.defeat), "title" if harm.defeat else "dim")]
        yield from packed([hit, fells, [Span("avg "), Span(f"{odds.mean:.1f}", "title")]], width, "  ")
        if amounts := [amount for amount in odds.damage if amount > 0]:
            extent = f" {amounts[0]}–{amounts[-1]}" if len(amounts) > 1 else f" {amounts[0]}"
            hurts = 1 - odds.damage.get(0, 0.0)
            extent += f" in {percent(hurts)}" if odds.hit - hurts >= _OFTEN_HARMLESS else ""
            shape = sparkline(odds, min(16, width - 7 - len(extent))) if len(amounts) > 1 else ""
            yield [Span("damage " if shape else "damage"), Span(shape, "warn"), Span(extent)]
        else:
            yield say("can do no damage", "bad")


def sparkline(odds: Odds, most: int) -> str:
    """The shape of the damage, when there is any."""
    amounts = [amount for amount in odds.damage if amount > 0]
    low, count = amounts[0], amounts[-1] - amounts[0] + 1
    step = ceil(count / max(1, most))
    bins = [range(start, min(start + step, low + count)) for start in range(low, low + count, step)]
    heights = [sum(odds.damage.get(amount, 0.0) for amount in one) / len(one) for one in bins]
    return "".join(LEVELS[round(height / max(heights) * (len(LEVELS) - 1))] if height else " " for height in heights)


def _friends(picture: Picture, actor: str) -> set[str]:
    return {one.id for one in picture.figures.values() if picture.allied(one.team, picture.figures[actor].team)}


def _table(picture: Picture, actor: str, harms: Sequence[Harm], width: int) -> Iterator[Line]:
    if harms:
        yield spread((), say(f"{harms[0].landing}   avg fells", "italic dim"), width)
    friends = _friends(picture, actor)
    for target in sorted(dict.fromkeys(harm.target for harm in harms), key=lambda who: who not in friends):
        own = target in friends
        who = [badge(picture, target), Span(" ALLY", "bold bad")] if own else named(picture, target)
        for harm in (one for one in harms if one.target == target):
            numbers = f"{percent(harm.odds.hit):>5}{harm.odds.mean:6.1f}{percent(harm.defeat):>6}"
            yield [*fit(who, width - len(numbers)), Span(numbers, "bad" if own else "")]
            who = say("   besides", "dim")


def _effects(picture: Picture, actor: str, effects: Sequence[Effect], width: int) -> Iterator[Line]:
    """In a narrow panel, a condition that may befall several creatures is named once, over each one's chance."""
    shared: dict[str, list[Deny | Edge | Remove | fc.Endanger]] = {}
    for effect in effects if width < _WIDE else ():
        if isinstance(effect, Deny | Edge | Remove | fc.Endanger) and (label := _heading(effect)):
            shared.setdefault(label, []).append(effect)
    shared = {label: group for label, group in shared.items() if len({one.target for one in group}) > 1}
    friends = _friends(picture, actor)
    for label, group in shared.items():
        chances = {one.target: one.chance for one in group}
        mixed = any(who not in friends for who in chances)
        parts = []
        for who in sorted(chances, key=lambda who: who not in friends):
            warning = say(" ALLY", "bold bad") if mixed and who in friends else ()
            parts.append([badge(picture, who), *warning, Span(f" {percent(chances[who])}" if chances[who] < 1 else "")])
        yield from packed([say(f"{local_words(picture.theme, label)}:"), *parts], width, "  ")
    for effect in effects:
        if _heading(effect) not in shared and (line := _effect(picture, actor, effect)):
            yield from wrap(line, width, 2)


def _heading(effect: Effect) -> str:
    if isinstance(effect, fc.Endanger):
        return "on burning planks" if effect.falls else f"in fire, {effect.damage:.1f} a turn"
    return getattr(effect, "label", "")


def _effect(picture: Picture, actor: str, effect: Effect) -> Line:
    words = local_words(picture.theme, effect_words(effect, actor))
    target = getattr(effect, "target", actor)
    return say(words) if target == actor and words else [badge(picture, target), Span(f" {words}")] if words else ()


def effect_words(effect: Effect, actor: str, brief: bool = False) -> str:
    """`brief` names a condition without spelling out what it does."""
    chance = getattr(effect, "chance", 1.0)
    maybe = f" ({percent(chance)})" if chance < 1 else ""
    match effect:
        case fc.Heal() if not effect.amount:
            return "has nothing to heal"
        case fc.Heal():
            return f"{'revives with' if effect.revives else 'heals'} {effect.amount:.1f}"
        case fc.Avert() if effect.amount < 0:
            return f"costs {-effect.amount:.1f} more damage{maybe}"
        case fc.Avert():
            return f"averts {effect.amount:.1f} damage{maybe}"
        case Deny() if effect.turns < 0:
            return f"{effect.label}: regains {counted(-effect.turns, 'turn')}{maybe}"
        case Deny() if effect.turns < 0.5:
            return f"{effect.label}{maybe}"
        case Deny():
            return f"{effect.label}, {counted(round(effect.turns, 1), 'turn')}{maybe}"
        case Edge():
            return (effect.label if brief and effect.label else _edge(effect)) + maybe
        case fc.Shift() if effect.target != actor:
            return f"is moved{maybe}"
        case fc.Endanger() if effect.falls:
            return f"is left on burning planks{maybe}"
        case fc.Endanger():
            return f"is {'trapped' if effect.trapped else 'left'} in fire, {effect.damage:.1f} a turn{maybe}"
        case fc.Hasten():
            return f"{signed(effect.points)} movement"
        case fc.Slip():
            return "moves without risk"
        case Remove():
            return f"{effect.label}{maybe}"
        case fc.Allies():
            return f"{effect.count} × {effect.label or 'ally'}, {effect.hp:.0f} health each"
        case fc.Spend():
            return f"spends {effect.amount} {effect.resource}"
    return ""


def _edge(edge: Edge) -> str:
    parts = [
        f"deals {abs(edge.attack):.1f} {'more' if edge.attack > 0 else 'less'}" if abs(edge.attack) >= 0.05 else "",
        f"takes {abs(edge.defence):.0%} {'less' if edge.defence > 0 else 'more'}" if abs(edge.defence) >= 0.005 else "",
    ]
    change = ", ".join(filter(None, parts))
    lasting = f" for {counted(round(edge.turns, 1), 'turn')}" if change and 1 < edge.turns < _FOR_THE_FIGHT else ""
    return ": ".join(filter(None, [edge.label, change + lasting]))


def rules_in(forecast: Forecast) -> list[str]:
    """The numbers of the rules that it cites."""
    cited = [one.rule for check in forecast.checks for one in check.modifiers] + [one.rule for one in forecast.risks]
    return " ".join(cited).split()
