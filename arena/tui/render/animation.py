"""A frame played out moment by moment, as one side perceived it."""

from collections.abc import Iterator, Sequence

import attrs

from arena.engine.map.squares import Square
from arena.engine.map.terrain import BY_GLYPH
from arena.engine.state import events
from arena.engine.state.components import Prop, PropKind
from arena.engine.state.events import Entry, Event
from arena.engine.state.picture import Picture
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Line, Span, percent, say, wrap
from arena.tui.render.odds import check_lines
from arena.tui.render.scene import AREA, CHANGED, MARKED, SHOT, THROWN, Scene

_STEP, _SLIDE, _ATTACK, _EFFECT, _SPEECH = 0.05, 0.09, 0.4, 0.25, 1.5
"""Seconds, at normal speed."""


@attrs.frozen
class AnimationStep:
    """What is on screen for one event."""

    picture: Picture
    scene: Scene
    entries_shown: int
    """How many of the frame's entries have happened."""
    seconds: float
    event: Event

    def scene_with_odds(self, width: int) -> Scene:
        """With the odds of a blow in the panel, or what the ground or the scenario does."""
        event, panel = self.event, list[Line]()
        if isinstance(event, events.Attacked):
            attacker, target = badge(self.picture, event.who), badge(self.picture, event.target)
            whom = [attacker, Span(f" {event.weapon} → ", "title"), target]
            panel += [*wrap(whom, width, 2), say(f"hit {percent(event.chance)}"), *check_lines(event.checks, width)]
        elif isinstance(event, events.Said | events.GroundChanged | events.Transformed | events.NewObjectives):
            panel += wrap(say(event.words(self.picture.name), "key"), width)
        return attrs.evolve(self.scene, panel=panel)


def perceived(entry: Entry, viewer: str | None) -> bool:
    return viewer is None or viewer in entry.seen_by


def animation_steps(
    before: Picture, entries: Sequence[Entry], after: Picture, viewer: str | None
) -> Iterator[AnimationStep]:
    """Both pictures show everything. Nothing is taken from them that the viewer did not perceive."""
    picture, shoved = before.through(viewer), ""
    for entries_shown, entry in enumerate(entries, 1):
        if not perceived(entry, viewer):
            continue
        event = entry.event
        if isinstance(event, events.Moved) and event.who == shoved and (start := _square(picture, shoved)):
            trail = picture.grid.line(start, event.to)
            for length, square in enumerate(trail[1:], 1):
                sliding = Scene([(trail[:length], THROWN)], focus=[square])
                yield AnimationStep(_changed(picture, shoved, square=square), sliding, entries_shown, _SLIDE, event)
        picture, shoved = _after(picture, event, before, after), event.who if isinstance(event, events.Shoved) else ""
        for scene, seconds in _scenes(picture, event):
            yield AnimationStep(picture, scene, entries_shown, seconds, event)


def _after(picture: Picture, event: Event, before: Picture, after: Picture) -> Picture:
    match event:
        case events.Moved(who=who, to=square) | events.Arrived(who=who, square=square):
            if who not in picture.figures or not picture.figures[who].visible:
                true = before.figures.get(who) or after.figures[who]
                stranger = attrs.evolve(true, gauges=(), tags=())
                picture = attrs.evolve(picture, figures={**picture.figures, who: stranger})
            return _changed(picture, who, square=square)
        case events.Attacked() if event.who in picture.figures and not picture.figures[event.who].visible:
            return _changed(picture, event.who, square=event.origin)
        case events.Hurt() | events.Healed():
            return _changed(picture, event.who, hp=event.hp)
        case events.Fell():
            return _changed(picture, event.who, fate=event.fate.value)
        case events.Downed():
            return _changed(picture, event.who, down=event.state)
        case events.Rose():
            return _changed(picture, event.who, down="")
        case events.TurnBegan():
            return attrs.evolve(picture, active=event.who if event.who in picture.figures else "")
        case events.RoundBegan():
            return attrs.evolve(picture, round=event.round)
        case events.Reshaped():
            return attrs.evolve(picture, rows=picture.grid.changed(event.square, BY_GLYPH[event.glyph]).rows)
        case events.GroundChanged():
            return attrs.evolve(picture, props=_props_after(picture.props, event))
        case events.Transformed() if event.who in picture.figures:
            form = after.figures[event.who]
            changes = {field: getattr(form, field) for field in ("name", "creature", "size", "hp", "max_hp")}
            return _changed(picture, event.who, fate="", down="", **changes)
    return picture


def _props_after(props: dict[str, Prop], event: events.GroundChanged) -> dict[str, Prop]:
    """Flames and marks come and go with their events. All else waits for the frame's end."""
    if event.what == "fire":
        return {**props, f"fire {len(props)}": Prop(PropKind.FIRE, "fire", "", event.squares)}
    if event.what in ("strike", "unmark"):
        over = (key for key, prop in props.items() if prop.kind is PropKind.MARK and event.squares[0] in prop.squares)
        ended = next(over, None)
        return {key: prop for key, prop in props.items() if key != ended}
    return props


def _changed(picture: Picture, who: str, **changes: object) -> Picture:
    if who not in picture.figures:
        return picture
    figure = attrs.evolve(picture.figures[who], **changes)  # type: ignore[arg-type]
    return attrs.evolve(picture, figures={**picture.figures, who: figure})


def _scenes(picture: Picture, event: Event) -> Iterator[tuple[Scene, float]]:
    """What an event looks like, and for how many seconds."""
    focus = [square for who in event.subjects() if (square := _square(picture, who))]
    squares = getattr(event, "squares", ())
    focus = [*squares[:1], *squares[-1:], *focus] if isinstance(squares, tuple) else focus
    match event:
        case events.Moved():
            yield Scene(focus=focus), _STEP
        case events.Attacked():
            struck = _square(picture, event.target)
            line = picture.grid.line(event.origin, struck)[:-1] if struck else []
            flash = _amount("-", event.damage, "bad") if event.hit else ("--", "dim chosen")
            focus = [*focus[::-1], event.origin]
            yield Scene([(line, SHOT)], targets=(event.who,), flashes={event.target: flash}, focus=focus), _ATTACK
        case events.GroundChanged(what="blast" | "strike"):
            yield Scene(blast=event.squares, focus=focus), _EFFECT
            yield Scene([(event.squares, AREA)], focus=focus), _EFFECT
        case events.GroundChanged(what="fire"):
            yield from ((Scene(focus=focus, flicker=moment), _EFFECT / 2) for moment in (1, 2, 3))
        case events.GroundChanged():
            yield Scene([(event.squares, MARKED if event.what == "mark" else CHANGED)], focus=focus), _ATTACK
        case events.Burst():
            yield Scene([(event.squares, AREA)], focus=focus), _ATTACK
        case events.Collided():
            yield Scene(flashes={event.who: ("><", "bold warn chosen")}, focus=focus), _EFFECT
        case events.Hurt() if event.cause:
            yield Scene(flashes={event.who: _amount("-", event.amount, "bad")}, focus=focus), _EFFECT
        case events.Healed():
            yield Scene(flashes={event.who: _amount("+", event.amount, "good")}, focus=focus), _EFFECT
        case events.Fell() | events.Downed():
            yield Scene(flashes={event.who: ("††", "bold bad")}, focus=focus), _EFFECT
        case events.Said() | events.NewObjectives() | events.Transformed():
            yield Scene(targets=event.subjects(), focus=focus), _SPEECH
        case events.RuleEvent() if event.words(picture.name):
            yield Scene(focus=focus), _EFFECT


def _square(picture: Picture, who: str) -> Square | None:
    return picture.figures[who].square if who in picture.figures else None


def _amount(sign: str, amount: int, role: str) -> tuple[str, str]:
    return f"{sign}{min(amount, 99)}", f"bold {role} chosen"
