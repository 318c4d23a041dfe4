"""One picker for each kind of slot."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import attrs

from arena.ai.picks import candidate_picks
from arena.engine.actions.forecast import Endanger
from arena.engine.actions.slots import Pick, Slot, SlotKind
from arena.engine.map.squares import COMPASS, Square, heading, shifted
from arena.tui.input_modes.draft import Draft, aim, cycled
from arena.tui.input_modes.mode import Mode, Reply, commit
from arena.tui.keys import RUNS, STEPS
from arena.tui.render.creatures import badge, describe_square, figure_at, named
from arena.tui.render.lines import Line, Span, joined, say, wrap
from arena.tui.render.scene import OPTION, Scene

_CHOICES_SHOWN = 5
_FAST_CURSOR = 5
_FEW_SQUARES = 40
"""Up to this many, every square that an area can be aimed at is tried."""
_CYCLE = {"next": 1, "previous": -1, "east": 1, "south": 1, "west": -1, "north": -1}


def advance(mode: Mode, draft: Draft) -> Reply:
    """The picker for the draft's next slot, or its orders once it has none."""
    return commit(mode, draft) if draft.slot is None else _PICKERS[draft.slot.kind](mode, draft, draft.slot)


def moved_cursor(square: Square, verb: str, size: tuple[int, int]) -> Square | None:
    """Where a direction key takes a cursor, within the map. None for any other verb."""
    if verb not in STEPS and verb not in RUNS:
        return None
    x, y = shifted(square, STEPS[verb]) if verb in STEPS else shifted(square, RUNS[verb], _FAST_CURSOR)
    return max(0, min(size[0] - 1, x)), max(0, min(size[1] - 1, y))


class Picker(Mode):
    """Fills one slot of a draft."""

    name = "aim"
    how: Sequence[tuple[str, str]] = (("next", "next"),)

    def __init__(self, back: Mode, base: Draft, slot: Slot) -> None:
        super().__init__(back.situation, back)
        self.base, self.slot = base, slot
        self.current: Any = self.start()

    def start(self) -> Pick:
        return self.base.likely(self.slot)

    def options(self) -> list[Any]:
        """In the order that Tab takes them."""
        return list(self.slot.options)

    def option_at(self, square: Square) -> Pick | None:
        return None

    @property
    def draft(self) -> Draft | None:
        return self.base.pick(self.current) if self.slot.accepts(self.current) else None

    def scene(self, width: int) -> Scene:
        draft = self.draft
        scene = draft.scene(width) if draft else Scene(panel=[say(self.base.offer.label, "title")])
        label, prompt = self.base.offer.label, self.slot.prompt
        head = [Span(prompt, "title")] if prompt.startswith(label) else [Span(f"{label}: ", "title"), Span(prompt)]
        walk = draft.walk if draft else self.base.walk
        first = say(f"Walk {len(walk.forecast.path)}, then ", "key") if walk else []
        scene.prompt = [*first, *head, *self.progress()]
        scene.hints = [("confirm", "confirm"), *self.how, ("cancel", "back"), ("odds", "odds in full")]
        return scene

    def progress(self) -> Line:
        return ()

    def count(self) -> Span:
        options = self.options()
        return Span(f" ({options.index(self.current) + 1} of {len(options)})" if len(options) > 1 else "", "dim")

    def press(self, verb: str) -> Reply:
        if verb == "confirm":
            draft = self.draft
            return advance(self, draft) if draft else "That is out of reach."
        if verb in _CYCLE:
            self.current = cycled(self.options(), self.current, _CYCLE[verb])
        return super().press(verb)

    def point(self, square: Square) -> Reply:
        if (option := self.option_at(square)) is not None:
            self.current = option
        return None

    def click(self, square: Square) -> Reply:
        """A touch screen never points first, so there the first tap shows and the second does."""
        return self.press("confirm") if self.option_at(square) == self.current else self.point(square)


class CreaturePicker(Picker):
    """For one creature."""

    @cached_property
    def _drafts(self) -> dict[str, Draft]:
        """Those in reach, and before the first pick those that a walk brings into reach."""
        base, situation = self.base, self.situation
        usable = not base.offer.source.blocked(base.decision.view.known, situation.actor)
        drafts = {who: base.pick(who) for who in self.slot.options if usable}
        if not base.picks and base.walk is None:
            farther = (who for who in situation.enemies[:12] if who not in drafts)
            drafts |= {who: draft for who in farther if (draft := aim(situation, base.offer, who))}
        return drafts

    def start(self) -> Pick:
        target = self.base.intended or self.situation.last_choices.target
        if target is not None and target in self._drafts and target not in self.slot.options:
            return target
        likely = super().start() if self.slot.options else None
        return likely if likely in self._drafts else self.options()[0]

    def options(self) -> list[Any]:
        return sorted(self._drafts, key=self.situation.how_far)

    def option_at(self, square: Square) -> Pick | None:
        figure = figure_at(self.situation.picture, square)
        return figure.id if figure and figure.id in self.options() else None

    @property
    def draft(self) -> Draft | None:
        return self._drafts[self.current]

    def progress(self) -> Line:
        return [Span(" "), *named(self.situation.picture, self.current), self.count()]


class CreaturesPicker(CreaturePicker):
    """Each confirmation adds a creature, until there can be no more or the player says that it is enough."""

    chosen: tuple[str, ...] = ()

    def start(self) -> Pick:
        """The next of those whose odds the list showed."""
        options, listed = self.options(), cast("tuple[str, ...]", self.base.likely(self.slot))
        return next(who for who in (*listed, *options) if who in options)

    def options(self) -> list[Any]:
        return [who for who in self.slot.options if self.slot.repeats or who not in self.chosen]

    @property
    def draft(self) -> Draft | None:
        """As if the one pointed at were added, and as many others as are needed."""
        rest = [who for who in self.options() if who != self.current]
        spare = [self.current] * self.slot.least if self.slot.repeats else rest
        picked = (*self.chosen, self.current)
        return self.base.pick((*picked, *spare[: max(0, self.slot.least - len(picked))]))

    def scene(self, width: int) -> Scene:
        scene = super().scene(width)
        scene.cursor = self.situation.known.squares.get(self.current)
        done = [("end", "enough")] if len(self.chosen) >= max(1, self.slot.least) else []
        scene.hints = [("confirm", "add"), *done, *scene.hints[1:]]
        return scene

    def progress(self) -> Line:
        picture, slot = self.situation.picture, self.slot
        wanted = f"{slot.least} to {slot.most}" if slot.least < slot.most else str(slot.most)
        chosen = joined(([badge(picture, who)] for who in self.chosen), " ")
        pointed = [badge(picture, self.current), Span("?")]
        return [Span(f" ({wanted}) ", "dim"), *joined([chosen, pointed], " + ")]

    def press(self, verb: str) -> Reply:
        if verb == "confirm":
            chosen = (*self.chosen, self.current)
            if len(chosen) >= self.slot.most or (not self.slot.repeats and len(self.options()) == 1):
                return advance(self, self.base.pick(chosen))
            self.chosen = chosen
            self.current = self.current if self.slot.repeats else self.start()
        elif verb == "end":
            enough = self.slot.accepts(self.chosen)
            return advance(self, self.base.pick(self.chosen)) if enough else f"Pick at least {self.slot.least}."
        elif verb == "cancel" and self.chosen:
            self.chosen, self.current = self.chosen[:-1], self.chosen[-1]
        else:
            return super().press(verb)
        return None


class SquarePicker(Picker):
    """For a square or an area: a free cursor, which Tab sends to each creature that can be aimed at."""

    how = (("arrows", "aim"), ("next", "next"))

    def start(self) -> Pick:
        """An area starts where it hurts the enemy most and friends least, and never on nobody to spare a friend."""
        base, situation = self.base, self.situation
        if self.slot.kind is not SlotKind.AREA:
            return super().start()
        ways = candidate_picks(base.offer.source, base.decision.view.known, situation.actor)
        centres = [way[len(base.picks)] for way in ways if len(way) > len(base.picks)]
        centres += self.slot.options if len(self.slot.options) <= _FEW_SQUARES else ()

        def worth(centre: Pick) -> tuple[bool, float]:
            forecast = base.pick(centre).forecast
            harms = [(one.target, one.odds.mean) for one in forecast.harms]
            harms += [(one.target, one.damage) for one in forecast.effects if isinstance(one, Endanger)]
            foes = {who for who, _ in harms if situation.known.hostile(situation.actor, who)}
            return bool(foes), sum(damage * (1 if who in foes else -2) for who, damage in harms)

        return max(filter(self.slot.accepts, dict.fromkeys([super().start(), *centres])), key=worth)

    def options(self) -> list[Any]:
        known, options = self.situation.known, self.slot.options
        return [known.squares[who] for who in self.situation.enemies if known.squares[who] in options] or list(options)

    def option_at(self, square: Square) -> Pick | None:
        return square if square in self.situation.known.grid else None

    def scene(self, width: int) -> Scene:
        scene = super().scene(width)
        if self.draft is None:
            outside = [say("out of reach", "bad"), *describe_square(self.situation.picture, self.current, width)]
            scene.panel = [*scene.panel, *outside]
        scene.layers.insert(0, (self.slot.options, OPTION))
        scene.cursor, scene.focus = self.current, [self.current, *scene.focus]
        return scene

    def press(self, verb: str) -> Reply:
        grid = self.situation.known.grid
        if square := moved_cursor(self.current, verb, (grid.width, grid.height)):
            self.current = square
            return None
        return super().press(verb)


class DirectionPicker(Picker):
    """For one of the eight directions."""

    how = (("arrows", "point"), ("next", "turn"))

    def option_at(self, square: Square) -> Pick | None:
        direction = heading(self.base.origin, square)
        return direction if direction in self.slot.options else None

    def scene(self, width: int) -> Scene:
        scene = super().scene(width)
        size = self.situation.known.units[self.situation.actor].size
        (x, y), (i, j) = self.base.origin, self.current
        scene.cursor = x + (size if i > 0 else i), y + (size if j > 0 else j)
        return scene

    def progress(self) -> Line:
        return say(f" {COMPASS.get(self.current, '')}", "key")

    def press(self, verb: str) -> Reply:
        if verb not in STEPS:
            return super().press(verb)
        if STEPS[verb] not in self.slot.options:
            return f"Not to the {verb}."
        self.current = STEPS[verb]
        return None


class ChoicePicker(Picker):
    """For one of a list of named options."""

    how = (("↑↓", "choose"),)

    def label(self, option: str) -> str:
        return (self.slot.labels or {}).get(option, option)

    def click_option(self, option: str) -> Reply:
        """The first click on an option points at it, and the second takes it."""
        if option == self.current:
            return self.press("confirm")
        self.current = option if option in self.slot.options else self.current
        return None

    def scene(self, width: int) -> Scene:
        scene, options = super().scene(width), self.options()
        first = max(0, min(options.index(self.current) - _CHOICES_SHOWN // 2, len(options) - _CHOICES_SHOWN))
        rows: list[Line] = []
        for option in options[first : first + _CHOICES_SHOWN]:
            text = f"{'▸' if option == self.current else ' '}{self.label(option)}"
            rows += wrap([Span(text, "key" if option == self.current else "dim", ("option", option))], width, 2)
        return attrs.evolve(scene, panel=[*rows, *scene.panel])

    def progress(self) -> Line:
        return [Span(f" {self.label(self.current)}", "key"), self.count()]


class ItemPicker(ChoicePicker):
    """For an item, which may lie on the map."""

    def label(self, option: str) -> str:
        prop = self.situation.picture.props.get(option)
        return prop.name if prop and option not in (self.slot.labels or {}) else super().label(option)

    def option_at(self, square: Square) -> Pick | None:
        props = self.situation.picture.props
        return next((one for one in self.slot.options if one in props and square in props[one].squares), None)

    def scene(self, width: int) -> Scene:
        scene, prop = super().scene(width), self.situation.picture.props.get(self.current)
        scene.cursor = prop.squares[0] if prop else None
        return scene


_PICKERS: dict[SlotKind, type[Picker]] = {
    SlotKind.CREATURE: CreaturePicker,
    SlotKind.CREATURES: CreaturesPicker,
    SlotKind.SQUARE: SquarePicker,
    SlotKind.AREA: SquarePicker,
    SlotKind.DIRECTION: DirectionPicker,
    SlotKind.ITEM: ItemPicker,
    SlotKind.CHOICE: ChoicePicker,
}
