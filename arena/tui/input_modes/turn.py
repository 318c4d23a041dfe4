"""A creature's turn: arrows step, Tab picks a target, Enter does the obvious thing to it."""

from functools import cached_property

from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Offer
from arena.engine.actions.forecast import Edge
from arena.engine.map.squares import Square, distance
from arena.engine.map.terrain import EXIT
from arena.engine.state.objectives import should_escape
from arena.play.session import Orders
from arena.tui.input_modes import movement
from arena.tui.input_modes.caution import doubt_about
from arena.tui.input_modes.cursor import CursorMode
from arena.tui.input_modes.draft import Draft, aim, attacks_on, cycled
from arena.tui.input_modes.mode import Mode, Reply, commit
from arena.tui.input_modes.pickers import advance
from arena.tui.input_modes.situation import Situation, Walk, key_of
from arena.tui.keys import RUNS, STEPS
from arena.tui.render.creatures import named, summary
from arena.tui.render.lines import Line, Span, counted, joined, say, sentence, wrap
from arena.tui.render.scene import Scene

_TARGETS_TRIED = 4


class TurnMode(Mode):
    """The mode that each decision of a turn begins in."""

    name = "turn"

    def __init__(self, situation: Situation, target: str | None = None) -> None:
        """Without a target: the last one if it can be struck, or else the nearest that can.

        The nearest is taken too if a blow at it from here beats walking to the last.
        """
        super().__init__(situation)
        self._picked = target is not None
        enemies, last = situation.enemies, situation.last_choices.target
        likely = [target] if target else list(dict.fromkeys([*(who for who in enemies if who == last), *enemies]))
        self.target = likely[0] if likely else None
        self.attacks: list[Draft] = []
        for who in likely[:_TARGETS_TRIED]:
            if drafts := attacks_on(situation, who):
                self.target, self.attacks = who, drafts
                break
        if not target and self.attacks and self.attacks[0].walk and self.target != enemies[0]:
            near = attacks_on(situation, enemies[0], walking=False)
            if near and near[0].gain > self.attacks[0].gain and near[0].chosen >= self.attacks[0].chosen:
                self.target, self.attacks = enemies[0], near
        self.proposal = self._propose()

    def _propose(self) -> Draft | Walk | None:
        """What Enter would do: strike, get ready to, or close in."""
        situation = self.situation
        if begun := situation.unfinished:
            intended = self.target if self.target == situation.last_choices.target else None
            return (intended and aim(situation, begun, intended, walking=False)) or Draft(situation, begun)
        if situation.known.turn.acted:
            return self.attacks[0] if self.attacks and not self.attacks[0].costly_and_unchosen else None
        if self.attacks:
            blow = self.attacks[0]
            if not blow.chosen and (closer := self._closing_for_chosen()):
                return closer
            ready = None if blow.chosen else self._preparation()
            return ready if ready and _gain(ready) > blow.gain else blow
        goal = situation.known.squares[self.target] if self.target else self._destination and self._destination[0]
        return self._preparation() or (movement.towards(situation, goal) if goal else movement.explore(situation))

    @cached_property
    def _chosen(self) -> Offer | None:
        """The attack that the player chose for this creature, whether or not it can be used now."""
        key = self.situation.last_choices.attacks.get(self.situation.actor)
        return next((offer for offer in self.situation.offers if key_of(offer) == key), None)

    def _closing_for_chosen(self) -> Walk | None:
        """The walk towards a target that is too far for the chosen attack, though another would reach."""
        situation, chosen, known = self.situation, self._chosen, self.situation.known
        if not self.target or not chosen or not chosen.source.span or chosen.source.blocked(known, situation.actor):
            return None
        too_far = situation.how_far(self.target) > chosen.source.span[1]
        return movement.towards(situation, known.squares[self.target]) if too_far else None

    def _substitution(self) -> str:
        """Said once, when another attack is about to stand in for the chosen one."""
        situation, chosen, told = self.situation, self._chosen, self.situation.last_choices.told_of_substitute
        if chosen is None or situation.known.turn.acted or self.proposal not in self.attacks[:1]:
            return ""
        if self.attacks[0].chosen:
            told.discard(situation.actor)
        elif situation.actor not in told:
            told.add(situation.actor)
            return f"this is not {chosen.label}, which you chose: {chosen.blocked or 'it cannot reach'}"
        return ""

    def _preparation(self) -> Draft | None:
        """Reloading, drawing or standing up: when the usual attack is blocked, or the target is too near for it."""
        situation, usual = self.situation, self.situation.offers[0].source
        crowded = self.target and usual.span and situation.known.distance(situation.actor, self.target) < usual.span[0]
        if not crowded and not usual.blocked(situation.known, situation.actor):
            return None
        offers = (offer for offer in situation.offers if offer.purpose is Purpose.PREPARE and not offer.blocked)
        return max((draft for offer in offers if _gain(draft := Draft(situation, offer)) > 0), key=_gain, default=None)

    @cached_property
    def _destination(self) -> tuple[Square, str] | None:
        """Where to go with no enemy in sight, and what to call it."""
        situation, picture = self.situation, self.situation.picture
        lit, grid = picture.lit(), situation.known.grid
        lost = (one.square for one in picture.figures.values() if not one.visible and one.standing)
        places = {
            "the exit": list(grid.squares(grid.where[EXIT])) if should_escape(situation.known, situation.actor) else [],
            "the ground to hold": list(picture.sides[situation.decision.team].ground),
            "where one was last seen": [square for square in lost if square and square not in lit],
        }
        for name, squares in places.items():
            if squares:
                return min(squares, key=lambda square: distance(square, situation.square)), name
        return None

    @property
    def subject(self) -> str:
        return self.target or self.situation.actor

    def scene(self, width: int) -> Scene:
        situation, proposal = self.situation, self.proposal
        if isinstance(proposal, Draft):
            scene = proposal.scene(width, bands=False)
        else:
            scene = Scene(proposal.layers if proposal else [], focus=[situation.square], panel=self._no_attack(width))
        if self.target:
            scene.targets = [*scene.targets, self.target]
            scene.focus = [*scene.focus, situation.known.squares[self.target]]
        scene.layers[:0] = situation.reach_layers
        scene.prompt, scene.hints = joined([self._movement(), self._proposal_words()]), self._hints()
        return scene

    def _no_attack(self, width: int) -> list[Line]:
        situation = self.situation
        if self.target is None:
            lines = wrap(say("No enemy in sight.", "dim"), width)
        else:
            blocked = situation.offers[0].source.blocked(situation.known, situation.actor)
            why = f"no attack: {blocked}" if blocked else "out of reach this turn"
            figure = situation.picture.figures[self.target]
            lines = [*summary(situation.picture, figure, width), *wrap(say(why, "warn"), width, 2)]
        return [*lines, *self.proposal.scene(width).panel] if self.proposal else lines

    def _movement(self) -> Line:
        situation = self.situation
        if situation.move is None:
            return say("No steps left")
        points, easy = situation.reach.movement.points, situation.easy_points
        if easy >= points:
            return [Span("•", "step near"), Span(f" {counted(points, 'step')} left")]
        penalty = situation.attack_penalty
        freely, price = ("", penalty[1]) if penalty else (" and still act", "without acting")
        near = [Span("•", "step near"), Span(f" {counted(easy, 'step')}{freely}, ")] if easy > 0 else []
        if not near and not penalty:
            near = say("Act from here, or ")
        return [*near, Span("◦", "stride beyond"), Span(f" {points} {price}")]

    def _proposal_words(self) -> Line:
        proposal = self.proposal
        if proposal is None:
            spent = self.situation.known.turn.acted
            if spent or self.target is None:
                return say("action spent" if spent else "no enemy in sight", "dim")
            beyond = [*named(self.situation.picture, self.target)[:1], Span(" is out of reach", "dim")]
            but = (
                f", but the actions include {control}"
                if not self._picked and (control := self._control_action())
                else ""
            )
            return [*(beyond if self._picked else say("nobody in reach", "dim")), Span(but, "dim")]
        place = self._destination[1] if self._destination and not self.target else "unsearched ground"
        whom = named(self.situation.picture, self.target)[:1] if self.target else say(place)
        if isinstance(proposal, Walk):
            return [Span("close in on " if self.target else "head for ", "key"), *whom]
        first = f"walk {len(proposal.walk.forecast.path)}, then " if proposal.walk else ""
        return [Span(f"{first}{proposal.offer.label}", "key"), *([Span(" → "), *whom] if proposal.aimed_at else [])]

    def _control_action(self) -> str | None:
        """Something other than a blow that it could do to an enemy now."""
        offers = (offer for offer in self.situation.offers if self.target and offer.purpose is Purpose.CONTROL)
        return next((offer.label for offer in offers if not offer.blocked), None)

    @property
    def _relic(self) -> Offer | None:
        """The first that it can use now."""
        return next((offer for offer in self.situation.offers if offer.action == "relic" and not offer.blocked), None)

    def _hints(self) -> list[tuple[str, str]]:
        situation, proposal = self.situation, self.proposal
        if isinstance(proposal, Draft):
            doing = "strike" if proposal in self.attacks else "do it"
        else:
            doing = "close in" if self.target else "go"
        leave = situation.decision.offer("leave")
        hints = [
            ("exit", "leave", leave and not leave.blocked),
            ("confirm", doing, proposal),
            ("relic", "relic", self._relic),
            ("arrows", "step", situation.move),
            ("end", "end" if proposal else "end turn", True),
            ("next", "target", len(situation.enemies) > 1),
            ("actions", "actions", True),
            ("undo", "undo", True),
            ("weapon", "other attack", len(self.attacks) > 1 or (self.attacks and not self.draft)),
            *((verb, verb, True) for verb in ("look", "sheet", "danger", "zoom", "hint", "auto")),
        ]
        return [(verb, text) for verb, text, applies in hints if applies]

    def press(self, verb: str) -> Reply:
        situation = self.situation
        if verb in STEPS:
            return movement.step(self, STEPS[verb])
        if verb in RUNS:
            return movement.run(self, RUNS[verb])
        match verb:
            case "confirm":
                return self._do_proposal()
            case "next" | "previous" if situation.enemies:
                situation.last_choices.target = cycled(situation.enemies, self.target, 1 if verb == "next" else -1)
                return TurnMode(situation, situation.last_choices.target)
            case "next" | "previous":
                return "No enemy is in sight."
            case "weapon":
                return self._other_attack()
            case "relic":
                return self._use_relic()
            case "look":
                return CursorMode(self, situation.square)
            case "end":
                end = situation.decision.offer("end")
                return commit(self, Draft(situation, end)) if end else Orders((situation.decision.default,))
            case "exit":
                leave = situation.decision.offer("leave")
                if leave is None:
                    return "This map has no exit."
                return f"{sentence(reason)}." if (reason := leave.blocked) else Orders((leave.command(),))
        return None

    def _use_relic(self) -> Reply:
        """One that is not aimed is shown first, since the key does not say which it is."""
        if self._relic is None:
            return "No relic can be used now."
        draft = Draft(self.situation, self._relic)
        return advance(self, draft) if draft.slot else commit(self, draft, f"uses the {self._relic.label.lower()}")

    def _do_proposal(self) -> Reply:
        if self.proposal is None and self.attacks:
            return f"{self.attacks[0].offer.label} has a price, so it is left to the list of actions."
        if self.proposal is None:
            return f"No attack: {movement.why_no_attack(self.situation)}." if self.target else "No enemy is in sight."
        self.situation.last_choices.target = self.target
        if isinstance(self.proposal, Draft) and self.proposal.slot:
            return advance(self, self.proposal)
        return commit(self, self.proposal, doubt_about(self.proposal, self.target) or self._substitution())

    def _other_attack(self) -> Reply:
        drafts = attacks_on(self.situation, self.target, every=True) if self.target else []
        usable = [key_of(draft.offer) for draft in drafts]
        if not self.attacks or (len(usable) < 2 and self.draft):
            return "No other attack can reach that target."
        keys = [key for offer in self.situation.offers if (key := key_of(offer)) in usable]
        self.situation.last_choices.attacks[self.situation.actor] = cycled(
            keys, self.draft and key_of(self.draft.offer), 1
        )
        return TurnMode(self.situation, self.target)

    def point(self, square: Square) -> Reply:
        return CursorMode(self, square, by_mouse=True) if square in self.situation.known.grid else None

    def click(self, square: Square) -> Reply:
        return self.point(square)


def _gain(draft: Draft) -> float:
    return sum(effect.attack for effect in draft.forecast.effects if isinstance(effect, Edge))
