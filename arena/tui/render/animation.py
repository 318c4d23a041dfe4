"""A frame played out moment by moment, as one side perceived it."""

from collections.abc import Iterator, Sequence

import attrs

from arena.engine.map.squares import Square
from arena.engine.state import events
from arena.engine.state.events import Entry, Event
from arena.engine.state.picture import Picture
from arena.tui.render.creatures import badge
from arena.tui.render.lines import Line, Span, percent, say, wrap
from arena.tui.render.odds import check_lines
from arena.tui.render.scene import AREA, FIRE, Scene

_STEP, _ATTACK, _EFFECT = 0.05, 0.4, 0.25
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
        """With the odds of a blow in the panel."""
        event, panel = self.event, list[Line]()
        if isinstance(event, events.Attacked):
            attacker, target = badge(self.picture, event.who), badge(self.picture, event.target)
            whom = [attacker, Span(f" {event.weapon} → ", "title"), target]
            panel += [*wrap(whom, width, 2), say(f"hit {percent(event.chance)}"), *check_lines(event.checks, width)]
        return attrs.evolve(self.scene, panel=panel)


def perceived(entry: Entry, viewer: str | None) -> bool:
    return viewer is None or viewer in entry.seen_by


def animation_steps(
    before: Picture, entries: Sequence[Entry], after: Picture, viewer: str | None
) -> Iterator[AnimationStep]:
    """Both pictures show everything. Nothing is taken from them that the viewer did not perceive."""
    picture = before.through(viewer)
    for entries_shown, entry in enumerate(entries, 1):
        if perceived(entry, viewer):
            picture = _after(picture, entry.event, before, after)
            if shown := _scene(picture, entry.event):
                yield AnimationStep(picture, shown[0], entries_shown, shown[1], entry.event)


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
            return attrs.evolve(picture, rows=picture.grid.changed(event.square, after.grid[event.square]).rows)
    return picture


def _changed(picture: Picture, who: str, **changes: object) -> Picture:
    if who not in picture.figures:
        return picture
    figure = attrs.evolve(picture.figures[who], **changes)  # type: ignore[arg-type]
    return attrs.evolve(picture, figures={**picture.figures, who: figure})


def _scene(picture: Picture, event: Event) -> tuple[Scene, float] | None:
    focus = [square for who in event.subjects() if (square := _square(picture, who))]
    match event:
        case events.Moved():
            return Scene(focus=focus), _STEP
        case events.Attacked():
            struck = _square(picture, event.target)
            line = picture.grid.line(event.origin, struck)[:-1] if struck else []
            flash = _amount("-", event.damage, "bad") if event.hit else ("--", "dim chosen")
            focus = [*focus[::-1], event.origin]
            return Scene([(line, FIRE)], targets=(event.who,), flashes={event.target: flash}, focus=focus), _ATTACK
        case events.Burst():
            return Scene([(event.squares, AREA)], focus=[*event.squares[:1], *event.squares[-1:], *focus]), _ATTACK
        case events.Hurt() if event.cause:
            return Scene(flashes={event.who: _amount("-", event.amount, "bad")}, focus=focus), _EFFECT
        case events.Healed():
            return Scene(flashes={event.who: _amount("+", event.amount, "good")}, focus=focus), _EFFECT
        case events.Fell() | events.Downed():
            return Scene(flashes={event.who: ("††", "bold bad")}, focus=focus), _EFFECT
        case events.RuleEvent() if event.words(picture.name):
            return Scene(focus=focus), _EFFECT
    return None


def _square(picture: Picture, who: str) -> Square | None:
    return picture.figures[who].square if who in picture.figures else None


def _amount(sign: str, amount: int, role: str) -> tuple[str, str]:
    return f"{sign}{amount}" if amount < 10 else str(min(amount, 99)), f"bold {role} chosen"
