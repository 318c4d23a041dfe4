"""An action being put together: the walk before it, the picks so far, and how it would turn out."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import Any

import attrs

from arena.ai.advice import approach
from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Decision, Offer
from arena.engine.actions.forecast import Alter, Avert, Edge, Forecast, Harm, Heal, Shift, Spend
from arena.engine.actions.slots import Command, Pick, Picks, Slot, SlotKind
from arena.engine.map import areas
from arena.engine.map.squares import Square, distance, gap, heading
from arena.tui.input_modes.situation import Situation, Walk, key_of
from arena.tui.render.creatures import named
from arena.tui.render.lines import Line, Span, say, width_of, wrap
from arena.tui.render.odds import forecast_lines
from arena.tui.render.scene import AREA, BAND, CHANGED, EDGE, IGNITED, PATH, SHOT, THROWN, Layer, Scene, legend

_ALTERED = {"blast": AREA, "fire": IGNITED, **dict.fromkeys(("melt", "crack", "break", "gate"), CHANGED)}
_STAY_BONUS = 1.25
"""How much more damage it takes to be worth a walk."""
_FRIENDLY_FIRE_CHANCE = 0.1
"""The chance of hitting a friend from which the player is asked first."""
_NEGLIGIBLE_SHARE = 0.05
"""A share of a resource that is not worth asking about, such as one arrow of a quiver."""


@attrs.frozen(slots=False, eq=False)
class Draft:
    """An offer with some of its slots filled, and perhaps a walk before it."""

    situation: Situation
    offer: Offer
    picks: Picks = ()
    walk: Walk | None = None
    intended: str | None = None
    """The enemy that its open slots are to point at, if not the player's usual target."""

    @property
    def decision(self) -> Decision:
        """The one that the offer is of."""
        return self.situation.after_moving(self.walk.to) if self.walk else self.situation.decision

    @property
    def origin(self) -> Square:
        return self.walk.to if self.walk else self.situation.square

    @property
    def to(self) -> Square:
        """Where the actor ends up."""
        return self.forecast.path[-1] if self.forecast.path else self.origin

    @cached_property
    def slot(self) -> Slot | None:
        return self.offer.slot(*self.picks)

    def pick(self, pick: Pick) -> Draft:
        return attrs.evolve(self, picks=(*self.picks, pick))

    @cached_property
    def forecast(self) -> Forecast:
        """With a likely pick in each slot that is still open."""
        if self.slot is None:
            return self.offer.forecast(*self.picks)
        return self.pick(self.likely(self.slot)).forecast if self.slot.fillable else Forecast()

    def likely(self, slot: Slot) -> Pick:
        """The option that points at the player's target, or helps most, or else the nearest or the first."""
        situation, options = self.situation, slot.options
        favoured = (self.intended, situation.last_choices.target, *situation.enemies)
        target = next((who for who in favoured if who in situation.enemies), None)
        hostile = self.offer.purpose in (Purpose.ATTACK, Purpose.CONTROL)
        aim = situation.known.squares[target] if target and hostile else self.origin
        if slot.kind is SlotKind.CREATURES:
            ranked = self.most_in_need(slot) or sorted(options, key=lambda who: who != target)
            return tuple((ranked[:1] * slot.most if slot.repeats else ranked)[: slot.most])
        if slot.kind in (SlotKind.SQUARE, SlotKind.AREA):
            return aim if aim in options else min(options, key=lambda square: _apart(square, aim))
        if slot.kind is SlotKind.CREATURE:
            wanted = [*self.most_in_need(slot), *([target] if target and target in options else [])]
            return wanted[0] if wanted else min(options, key=situation.how_far)
        ahead = heading(self.origin, aim)
        return ahead if slot.kind is SlotKind.DIRECTION and ahead in options else next(iter(options))

    def most_in_need(self, slot: Slot) -> list[str]:
        """For an action that helps, the creatures of a slot: the fallen first, then those who would gain most."""
        needs: dict[str, tuple[bool, float, float]] = {}
        for who in slot.options if self.offer.purpose is Purpose.SUPPORT else ():
            alone = who if slot.kind is SlotKind.CREATURE else (who,)
            effects = self.pick(alone).forecast.effects if slot.accepts(alone) else ()
            heals = [one for one in effects if isinstance(one, Heal)]
            edge = sum(max(0.0, one.attack) for one in effects if isinstance(one, Edge) and one.target == who)
            needs[who] = any(one.revives for one in heals), sum(one.amount for one in heals), edge
        return sorted(needs, key=needs.__getitem__, reverse=True) if any(map(any, needs.values())) else []

    @property
    def commands(self) -> tuple[Command, ...]:
        return (*([self.walk.command] if self.walk else []), self.offer.command(*self.picks))

    @property
    def risks(self) -> list[str]:
        """To the actor itself."""
        return list(filter(None, [self.walk.warning if self.walk else "", *(one.label for one in self.forecast.risks)]))

    @property
    def warning(self) -> str:
        known, actor, area = self.situation.known, self.situation.actor, self.forecast.area
        caught = (harm for harm in self.forecast.harms if area or harm.odds.hit >= _FRIENDLY_FIRE_CHANCE)
        own = dict.fromkeys(harm.target for harm in caught if not known.hostile(actor, harm.target))
        friends = ", ".join(map(known.name, own))
        ours = [f"{'catches' if area else 'may hit'} {friends}"] if friends else []
        aimed_blast = area and self.slot is None and self.offer.purpose is Purpose.ATTACK
        if aimed_blast and not any(_touches(self.forecast, who) for who in self.situation.enemies):
            ours.append("catches no enemy in sight")
        begun = self.situation.unfinished
        wasted = begun and key_of(begun) != key_of(self.offer) and self.offer.action not in ("move", "end")
        ours += [f'gives up "{begun.label}"'] if begun and wasted else []
        ours += ["it is expected to do more harm than good"] if self.averted < 0 else []
        return "; ".join(dict.fromkeys([*self.risks, *ours]))

    @property
    def averted(self) -> float:
        return sum(effect.amount for effect in self.forecast.effects if isinstance(effect, Avert))

    @property
    def gain(self) -> float:
        """The damage expected to enemies, less that to friends."""
        known, actor = self.situation.known, self.situation.actor
        return sum(harm.odds.mean * (1 if known.hostile(actor, harm.target) else -1) for harm in self.forecast.harms)

    @property
    def harm(self) -> Harm | None:
        return next(iter(self.forecast.harms), None)

    @property
    def costly(self) -> bool:
        """Whether it gives up something besides the action, so that it should never be chosen for the player."""
        actor, forecast = self.situation.actor, self.forecast
        if key_of(self.offer) == key_of(self.situation.offers[0]):
            return False
        return bool(forecast.delay) or any(
            (isinstance(effect, Spend) and effect.share > _NEGLIGIBLE_SHARE)
            or (isinstance(effect, Edge) and effect.target == actor and min(effect.attack, effect.defence) < 0)
            or (isinstance(effect, Harm) and not self.situation.known.hostile(actor, effect.target))
            for effect in forecast.effects
        )

    @property
    def chosen(self) -> bool:
        """Whether the player has chosen to strike with it."""
        return key_of(self.offer) == self.situation.last_choices.attacks.get(self.situation.actor)

    @property
    def costly_and_unchosen(self) -> bool:
        return self.costly and not self.chosen

    @cached_property
    def aimed_at(self) -> list[str]:
        """The creatures that were picked."""
        chosen = [one for pick in self.picks for one in (pick if isinstance(pick, tuple) else (pick,))]
        return list(dict.fromkeys(who for who in chosen if who in self.situation.known.squares))

    def scene(self, width: int, bands: bool = True) -> Scene:
        """Without `bands`, only the overlays that are rings: the others would hide where the creature can go.

        A band over all that is in sight tells nothing, and is left out.
        """
        known, forecast = self.situation.known, self.forecast
        everywhere = len(areas.in_sight(known.grid, self.origin, max(known.grid.width, known.grid.height)))
        overlays = [one for one in self.offer.overlays() if one.edge or (bands and len(one.squares) < everywhere)]
        layers: list[Layer] = [(one.squares, EDGE if one.edge else BAND) for one in overlays]
        layers += [(self._line_of_fire(), SHOT), (forecast.area, AREA)]
        altered = [one for one in forecast.effects if isinstance(one, Alter) and one.what in _ALTERED]
        layers += [(one.squares, _ALTERED[one.what]) for one in sorted(altered, key=lambda one: one.what != "blast")]
        shifts = [one for one in forecast.effects if isinstance(one, Shift)]
        layers += [([one.square], PATH if one.target == self.situation.actor else THROWN) for one in shifts]
        layers += [(forecast.path, PATH)]
        targets = [who for who in (*self.aimed_at, *(harm.target for harm in forecast.harms)) if who in known.squares]
        return Scene(
            [*layers, *(self.walk.layers if self.walk else [])],
            targets=targets,
            focus=[self.situation.square, *(known.squares[who] for who in targets)],
            panel=[*self.lines(width), *(legend(EDGE if one.edge else BAND, one.label) for one in overlays)],
        )

    def lines(self, width: int, walk: bool = False) -> list[Line]:
        """`walk` puts the walk into words, for where there is no map to show it."""
        picture, actor = self.situation.picture, self.situation.actor
        whom = self.aimed_at or [harm.target for harm in self.forecast.harms]
        head = [Span(self.offer.label, "title"), *([Span(" → "), *named(picture, whom[0])] if len(whom) == 1 else [])]
        if width_of(head) > width:
            head = head[:3]  # The label says who well enough, and the odds need the row.
        setting = self._range()
        if self.walk:
            setting += [say(f"after a walk of {len(self.walk.forecast.path)}", "dim")] if walk else []
            setting += forecast_lines(picture, actor, attrs.evolve(self.walk.forecast, checks=(), notes=()), width)
        return [*wrap(head, width, 2), *forecast_lines(picture, actor, self.forecast, width, setting)]

    def _shot_at(self) -> str | None:
        known, actor = self.decision.view.known, self.situation.actor
        far = [who for who in self.aimed_at if known.hostile(actor, who) and known.distance(actor, who) > 1]
        return far[0] if far and not self.forecast.path else None

    def _line_of_fire(self) -> list[Square]:
        if (target := self._shot_at()) is None:
            return []
        known, origin = self.situation.known, self.forecast.origin or self.origin
        return known.grid.line(origin, min(known.body(target), key=lambda at: _apart(at, origin)))[1:-1]

    def _range(self) -> list[Line]:
        if (target := self._shot_at()) is None:
            return []
        known, actor, origin = self.decision.view.known, self.situation.actor, self.forecast.origin
        cover = known.cover(actor, target, origin)
        size = 1 if origin else known.units[actor].size
        apart = gap(origin or self.origin, size, known.squares[target], known.units[target].size)
        return [[Span(f"range {apart}, ", "dim"), Span(cover.label, "warn" if cover else "dim")]]


def _apart(a: Square, b: Square) -> tuple[int, int]:
    return distance(a, b), abs(a[0] - b[0]) + abs(a[1] - b[1])


def aim(situation: Situation, offer: Offer, target: str, walking: bool = True) -> Draft | None:
    """The offer made ready to use on an enemy, from here or after a walk. Its first slot is filled if it takes one."""
    if offer.source.blocked(situation.known, situation.actor):
        manned = (_aimed_from(situation, offer, target, square) for square in situation.beside_fixtures if walking)
        return next(filter(None, manned), None)
    if here := _aimed(Draft(situation, offer, intended=target), target):
        return here
    if not walking or situation.move is None or offer.source.span is None:
        return None
    key, tried = (offer.source.span, target), situation.attack_squares
    if key in tried and (draft := _aimed_from(situation, offer, target, tried[key])):
        return draft
    if (square := approach(situation.decision, offer, target)) is None:
        return None
    tried.setdefault(key, square)
    return _aimed_from(situation, offer, target, square)


def _aimed_from(situation: Situation, offer: Offer, target: str, square: Square) -> Draft | None:
    there = situation.after_moving(square).offer(offer.action, offer.variant)
    if there is None or there.blocked:
        return None
    return _aimed(Draft(situation, there, (), situation.walk(square), target), target)


def _aimed(draft: Draft, target: str) -> Draft | None:
    slot = draft.slot
    if slot is not None and slot.kind in (SlotKind.CREATURE, SlotKind.CREATURES):
        aimed = draft.pick(target) if slot.kind is SlotKind.CREATURE else draft
        return aimed if slot.fillable and target in slot.options else None
    return draft if _touches(draft.forecast, target) else None


def _touches(forecast: Forecast, target: str) -> bool:
    return any(getattr(effect, "target", None) == target for effect in forecast.effects)


def attacks_on(situation: Situation, target: str, walking: bool = True, every: bool = False) -> list[Draft]:
    """The attacks on that one enemy alone, the one to strike with first.

    Special ways of using the usual weapon are left out, unless `every` is wanted or the player has chosen one.
    """
    chosen, usual = situation.last_choices.attacks.get(situation.actor), situation.offers[0]
    offers = (
        offer
        for offer in situation.offers
        if offer.purpose is Purpose.ATTACK
        and (every or key_of(offer) == chosen or offer.group == usual.group or offer.variant != usual.variant)
        and _takes_one(situation, offer)
    )
    drafts = [_with_every_beam(draft) for offer in offers if (draft := aim(situation, offer, target, walking))]

    def rank(draft: Draft) -> tuple[bool, bool, bool, bool, float]:
        mean = draft.gain * (_STAY_BONUS if draft.walk is None and not draft.forecast.path else 1)
        plain = not draft.costly and draft.slot is None
        detour = draft.walk is not None and key_of(draft.offer) != key_of(usual)
        return not draft.chosen, not plain, detour, bool(draft.risks), -round(mean, 2)

    return sorted(drafts, key=rank)


def _takes_one(situation: Situation, offer: Offer) -> bool:
    if offer.source.blocked(situation.known, situation.actor):
        return bool(situation.beside_fixtures and offer.source.span)
    slot = offer.slot()
    return slot is not None and (slot.kind is SlotKind.CREATURE or (slot.kind is SlotKind.CREATURES and slot.repeats))


def _with_every_beam(draft: Draft) -> Draft:
    """An attack that could be split among several enemies goes wholly to the intended one."""
    slot = draft.slot
    return draft.pick(draft.likely(slot)) if slot and slot.kind is SlotKind.CREATURES and slot.repeats else draft


def cycled(options: Collection[Any], current: Any, step: int) -> Any:
    """The option `step` places on from the current one, going round; the first if there is no current one."""
    listed = list(options)
    return listed[(listed.index(current) + step) % len(listed)] if current in listed else listed[0]
