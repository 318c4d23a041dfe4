"""The pages that open over a fight: a creature's sheet, the odds in full, and the brief."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from arena.engine.actions.action import Action, Purpose
from arena.engine.actions.decision import Offer
from arena.engine.actions.forecast import Effect, Harm, Remove
from arena.engine.actions.slots import SlotKind
from arena.engine.map.squares import Square, gap
from arena.engine.rules.registry import load_ruleset
from arena.engine.state.battle import Battle
from arena.engine.state.components import Turn
from arena.engine.state.picture import Picture
from arena.storage import PERSON
from arena.storage.saved_fight import SavedFight
from arena.tui.input_modes.mode import Mode
from arena.tui.keys import bind_steps
from arena.tui.render.creatures import badge, health, in_order, named, relic_lines, sheet_lines, state, turn_order
from arena.tui.render.lines import Line, Span, fit, joined, packed, percent, rule, say, wrap, wrap_all
from arena.tui.render.odds import effect_words, rules_in
from arena.tui.render.rules import rule_lines
from arena.tui.render.scene import Scene
from arena.tui.render.teams import team_role
from arena.tui.render.themes import local_words
from arena.tui.screens.page import PageScreen
from arena.tui.screens.ruleset_card import card_lines

_PANEL = 60
_SIDES = 8
"""Squares to try a blow from, since a push is deadly from only some."""


class SheetScreen(PageScreen):
    """One creature's state and sheet, and its odds against the creature that is choosing."""

    BINDINGS = [*bind_steps("next creature")]

    def __init__(
        self, picture: Picture, who: str, ruleset: str, sheets: dict[str, Any], own: tuple[Battle, str] | None
    ):
        """`own` is the battle as the player knows it, and the creature that is choosing."""
        super().__init__("", self._text, "sheet")
        self.picture, self.who, self.ruleset, self.sheets, self.own = picture, who, ruleset, sheets, own

    def header(self, width: int) -> Sequence[Line]:
        figure = self.picture.figures[self.who]
        side = say(figure.team, team_role(self.picture, figure.team))
        points = [*health(figure, 10), Span(f" {figure.hp}/{figure.max_hp}")]
        kind = say(figure.creature, "dim") if figure.creature else ()
        return [joined([named(self.picture, self.who), points, side, kind])]

    def _text(self, width: int) -> list[Line]:
        figure, lines = self.picture.figures[self.who], []
        lines += [*packed(state(figure), width), *relic_lines(figure, width)]
        if self.own and figure.visible and figure.standing and self.own[0].hostile(self.who, self.own[1]):
            lines.append(rule(width, [Span("Against ", "title"), *named(self.picture, self.own[1])]))
            lines += wrap_all(_against(self.own[0], self.who, self.own[1]), width, 2)
        if self.who in self.sheets:
            lines += [
                rule(width, say("Sheet", "title")),
                *sheet_lines(load_ruleset(self.ruleset), self.sheets[self.who], width),
            ]
        cited = rule_lines(self.ruleset, " ".join(tag.rule for tag in figure.tags).split(), width)
        return [*lines, rule(width, say("Its state, by the rules", "title")), *cited] if cited else lines

    def action_step(self, way: int) -> None:
        everyone = list(dict.fromkeys([*(one.id for one in in_order(self.picture)), self.who]))
        self.who = everyone[(everyone.index(self.who) + way) % len(everyone)]
        self.turn_page()


def _against(known: Battle, enemy: str, target: str) -> Iterator[Line]:
    """Its attacks on a fresh turn: from where it stands, or else from the nearest square that they work from."""
    menace, apart = known.rules.menace(known, enemy), known.distance(enemy, target)
    yield say(f"It is {apart} away, and can move {menace.pace} and still attack.", "dim")
    listed = False
    for action in known.rules.actions(_as_its_turn(known, enemy, known.squares[enemy]), enemy):
        if action.purpose not in (Purpose.ATTACK, Purpose.CONTROL) or action.span is None:
            continue
        squares = islice(_attack_squares(known, enemy, target, action.span), _SIDES if action.span[1] == 1 else 1)
        tries = [(square, effects) for square in squares if (effects := _effects(known, enemy, action, square, target))]
        if tries:
            square, effects = max(tries, key=lambda one: any(isinstance(effect, Remove) for effect in one[1]))
            listed |= action.purpose is Purpose.ATTACK
            moved = Span("" if square == known.squares[enemy] else " once in place", "dim")
            told = joined(_effect_lines(effects, enemy, known.terms.theme), ", ")
            yield [*fit(say(action.label, "title"), 22), Span(" "), *told, moved]
    if not listed:
        near = max(menace.nearest, min(apart, menace.farthest))
        mean = known.rules.threat(known, enemy, target, near, known.cover(enemy, target))
        yield say(f"About {mean:.1f} damage a turn, once it can attack.")


def _effects(known: Battle, enemy: str, action: Action, square: Square, target: str) -> list[Effect]:
    offer = Offer(action, _as_its_turn(known, enemy, square), enemy)
    slot = None if offer.blocked else offer.slot()
    if not slot or slot.kind is not SlotKind.CREATURE or target not in slot.options or offer.slot(target):
        return []
    return [effect for effect in offer.forecast(target).effects if getattr(effect, "target", None) == target]


def _effect_lines(effects: Sequence[Effect], enemy: str, theme: str) -> Iterator[Line]:
    for effect in effects:
        if isinstance(effect, Harm):
            yield say(f"{effect.landing} {percent(effect.odds.hit)}, avg {effect.odds.mean:.1f}")
            yield say(f"fells {percent(effect.defeat)}", "bad" if effect.defeat else "")
        elif words := effect_words(effect, enemy, brief=True):
            yield say(local_words(theme, words), "bold bad" if isinstance(effect, Remove) else "")


def _attack_squares(known: Battle, enemy: str, target: str, span: tuple[int, int]) -> Iterator[Square]:
    """The nearest first."""
    here, there, grid = known.squares[enemy], known.squares[target], known.grid
    size, target_size = known.units[enemy].size, known.units[target].size

    def serves(square: Square) -> bool:
        return span[0] <= gap(square, size, there, target_size) <= span[1] and grid.sees(
            square, there, size, target_size
        )

    ground = grid.grounds[known.units[enemy].ground_key]
    around = grid.squares(grid.near[there, target_size, min(span[1], 12) + size - 1] & ground.open)
    free = (at for at in sorted(around, key=lambda at: gap(at, 1, here, 1)) if known.at(at) in (None, enemy))
    return filter(serves, dict.fromkeys([here, *free]))


def _as_its_turn(known: Battle, enemy: str, square: Square) -> Battle:
    supposed = known.clone()
    supposed.place(enemy, square)
    supposed.turn = Turn(enemy, square)
    return supposed


def odds_page(mode: Mode) -> PageScreen:
    ruleset, draft = mode.situation.known.terms.ruleset, mode.draft

    def text(width: int) -> Sequence[Line]:
        danger = mode.danger_lines(min(width, _PANEL))
        if draft is None:
            return [*mode.scene(min(width, _PANEL)).panel, *danger]
        walked = rules_in(draft.walk.forecast) if draft.walk else []
        cited = rule_lines(ruleset, [*draft.offer.source.rule.split(), *rules_in(draft.forecast), *walked], width)
        lines = [*draft.lines(min(width, _PANEL)), *wrap(say(draft.offer.help, "dim"), width), *danger]
        for harm in draft.forecast.harms:
            shares = [[Span(f"{amount}:", "dim"), Span(percent(share))] for amount, share in harm.odds.damage.items()]
            lines += [rule(width, [Span("Damage to ", "title"), *named(draft.situation.picture, harm.target)])]
            lines += packed(shares, width, "  ")
        return [*lines, rule(width, say("The rules", "title")), *cited] if cited else lines

    return PageScreen("The odds", text, "odds")


def brief_page(chronicle: SavedFight, picture: Picture) -> PageScreen:
    terms, rules = chronicle.terms, load_ruleset(chronicle.terms.ruleset)

    def text(width: int) -> Iterator[Line]:
        yield from wrap_all((say(part) for part in terms.brief.splitlines()), width)
        for side in picture.sides.values():
            control = chronicle.controls[side.name]
            who = say("a player" if control == PERSON else control, "dim")
            yield rule(width, joined([say(side.name, team_role(picture, side.name)), who]))
            yield from wrap_all((say(goal, "good") for goal in side.goals), width, 2)
            if side.waves:
                yield from wrap(say(f"Reinforcements in round {', '.join(map(str, side.waves))}", "warn"), width, 2)
        yield rule(width, say(f"Turn order, round {picture.round} of at most {terms.round_limit}", "title"))
        for figure, place in zip(in_order(picture), turn_order(picture, Scene(), min(width, 36), 10**6), strict=True):
            yield [*place, Span(" "), *joined(say(tag.text, tag.tone) for tag in figure.tags)]
        if gone := [one for one in picture.figures.values() if one.fate]:
            yield from packed(([badge(picture, one.id), Span(f" {one.fate}", "dim")] for one in gone), width)
        secret = len(chronicle.people) > 1 and chronicle.outcome is None  # The seed gives every die to come.
        yield rule(width, say(terms.ruleset if secret else f"{terms.ruleset}, seed {chronicle.seed}", "title"))
        yield from card_lines(rules, width)
        yield from wrap_all((say(f"House rule {name}: {value}", "dim") for name, value in terms.options.items()), width)

    return PageScreen(terms.name, lambda width: list(text(width)), "goals")
