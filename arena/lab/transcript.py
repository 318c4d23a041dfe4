"""A saved fight as plain text, with what each AI weighed."""

from collections.abc import Iterator

from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.engine.map.squares import footprint
from arena.engine.state.events import RoundBegan
from arena.engine.state.picture import Picture
from arena.storage import Replay

_LISTED_OPTIONS = 5


def transcript(replay: Replay) -> Iterator[str]:
    """Each round starts with the map. A command's number is its frame in the viewer and in a review."""
    terms = replay.setup.terms
    yield f"{terms.name}, {terms.ruleset}, seed {replay.seed}"
    yield from (f"{team}: {control}" for team, control in replay.controls.items())
    for frame in replay.frames:
        picture = frame.picture
        if frame.command and frame.actor:
            actor = picture.figures[frame.actor]
            yield f"{frame.index}. {actor.name} ({actor.team}): {_typed(frame.command)}"
        yield from _reasons(frame.choice) if frame.choice else ()
        for event in (entry.event for entry in frame.entries):
            if isinstance(event, RoundBegan):
                yield from ("", event.words(picture.name), *_sketch(picture))
            elif words := event.words(picture.name):
                yield f"    {words}"
    if replay.frames[len(replay.frames) - 1].picture.outcome is None:
        yield "The fight is not finished."


def _typed(command: Command) -> str:
    picks = (pick if isinstance(pick, str) else ",".join(map(str, pick)) for pick in command.picks)
    return " ".join(word for word in (command.action, command.variant, *picks) if word)


def _reasons(choice: Choice) -> Iterator[str]:
    if choice.note:
        yield f"    # {choice.note}"
    for option in choice.options[:_LISTED_OPTIONS]:
        parts = ", ".join(f"{name} {worth:+.2f}" for name, worth in option.parts.items())
        yield f"    # {option.score:7.2f}  {option.label}" + (f" ({parts})" if parts else "")
    if len(choice.options) > _LISTED_OPTIONS:
        yield f"    #          and {len(choice.options) - _LISTED_OPTIONS} more"


def _sketch(picture: Picture) -> Iterator[str]:
    cells = {(x, y): f"{glyph} " for y, row in enumerate(picture.rows) for x, glyph in enumerate(row)}
    cells |= {square: f"{prop.glyph} " for prop in picture.props.values() for square in prop.squares}
    present = [one for one in picture.figures.values() if one.square and not one.fate]
    for one in sorted(present, key=lambda one: one.standing):
        cells |= dict.fromkeys(footprint(one.square, one.size) if one.square else (), one.label)
    for y, row in enumerate(picture.rows):
        yield "".join(cells[x, y] for x in range(len(row))).rstrip()
    for one in present:
        states = [f"{one.hp}/{one.max_hp} hp", *([one.down] if one.down else []), *(tag.text for tag in one.tags)]
        yield f"{one.label} {one.name} of {one.team} at {one.square}: {', '.join(states)}"
