"""The flow of a fight: people's orders, the AIs' decisions in between, undo, help and saving."""

import os
from collections.abc import Callable, Mapping
from functools import partial

import attrs

from arena.ai import advice
from arena.ai.bots.forfeit import Forfeit
from arena.ai.bots.seats import Seat
from arena.ai.player import Choice
from arena.engine.actions.slots import Command
from arena.engine.errors import ArenaError, IllegalCommand
from arena.engine.state.events import Spotted
from arena.play import reactions
from arena.play.seats import Seats
from arena.storage import PERSON, Fight, Home

TurnId = tuple[int, str]
"""A round, and the creature whose turn it is."""


@attrs.frozen
class Orders:
    """One command, or a move and the command to follow it, which is dropped if the move does not go as planned."""

    commands: tuple[Command, ...]
    standing: bool = False
    """This answers the same reaction for the rest of the fight."""


class FightSession:
    """A fight being played. It is over, or waits for one of three things: a person, an AI, or the disk.

    A person's methods take their team, and raise ArenaError if it is not waited for. Slow work (`think`, and what
    `request_hint` returns) changes nothing and may run on any thread; call all else from one.
    """

    help_allowed = True
    """Hints, autoplay and the win chance. They are off between people on different screens."""

    def __init__(self, fight: Fight, bots: Mapping[str, Seat] | None = None) -> None:
        """`bots` are the seats that the command line opened. If this raises ArenaError, the fight has been closed."""
        self.fight = fight
        self.attack_held = False
        """The last orders' move revealed an enemy, so the command that was to follow it was dropped."""
        self._follow_up: tuple[Command, Command, TurnId] | None = None
        self._left_to_ai: tuple[str, TurnId] | None = None
        self._only_a_reaction = False
        self._last_saved = len(fight.frames) - 1
        try:
            if self.waiting_for_disk and not self._has_file:
                raise ArenaError(f"this fight counts, so it cannot begin unsaved. {fight.problem}")
            self._seats = Seats(fight.controls, bots or {})
        except ArenaError:
            fight.close()
            raise
        self._go_on()

    @property
    def viewer(self) -> str | None:
        """The team through whose eyes the fight opens."""
        return next(iter(self.fight.people), None)

    # What it waits for

    @property
    def turn(self) -> TurnId:
        """The turn in progress. Reactions happen within one."""
        return self.fight.battle.round, self.fight.battle.turn.actor

    @property
    def finished(self) -> bool:
        """Nothing more is to be played."""
        return self.fight.over

    @property
    def waiting_for_disk(self) -> bool:
        """A fight that counts stops while its save is behind, or a player could see dice, reconnect and choose again.

        A scenario whose save was never written has no earlier point to go back to, so it goes on.
        """
        fight = self.fight
        if fight.problem is None or fight.practice:
            return False
        return bool(fight.meta.run or (fight.meta.scenario and self._has_file))

    @property
    def _has_file(self) -> bool:
        return self.fight.path is not None and os.path.lexists(self.fight.path)

    @property
    def waiting_for_ai(self) -> bool:
        if self.finished or self.waiting_for_disk:
            return False
        team = self.fight.decision.team
        return self.fight.controls[team] != PERSON or self._left_to_ai == (team, self.turn)

    @property
    def waiting_for_person(self) -> str | None:
        """The team whose person is to choose."""
        return None if self.finished or self.waiting_for_disk or self.waiting_for_ai else self.fight.decision.team

    @property
    def ready_for_player(self) -> bool:
        """There is a choice to put to the player, or an ending to show."""
        return self.waiting_for_person is not None or (self.finished and not self.waiting_for_disk)

    @property
    def last_frame(self) -> int:
        """The newest frame that may be shown."""
        last = len(self.fight.frames) - 1
        return min(last, self._last_saved) if self.waiting_for_disk else last

    def retry_saving(self) -> None:
        """Try again to write what the disk refused, and go on if it can be."""
        self.fight.flush()
        self._go_on()

    # A person's part

    def give(self, team: str, orders: Orders) -> None:
        """Carry out orders, and whatever follows that needs no new choice. An illegal command changes nothing."""
        self._require(team)
        first, *rest = orders.commands
        reacting, turn = self.fight.decision.reaction, self.turn
        if orders.standing:
            self.fight.decision.check(first)
            reactions.keep_answer(self.fight, first)
        self.fight.apply(first)
        self.attack_held = False
        if not reacting:
            self._follow_up = (first, rest[0], turn) if rest else None
        self._go_on()

    def undo(self, team: str) -> None:
        """Take back the last move. Raises ArenaError if it rolled dice or revealed anything."""
        self._require(team)
        self._last_saved = self.fight.undo().index

    def concede(self, team: str) -> None:
        """Give the fight up, as a defeat."""
        self._require(team)
        self.fight.concede(team, f"{team} gave up")
        self._go_on()

    def forget_answers(self, team: str) -> int:
        """Withdraw the team's standing answers to reactions, and say how many there were."""
        self._require(team)
        return reactions.forget_answers(self.fight, team)

    def request_hint(self, team: str) -> Callable[[], Choice]:
        """Count a hint as help taken, and give the slow work that finds it."""
        self._take_help(team, "hint")
        self._require(team)  # A count that was not saved could be shed by reconnecting.
        return partial(advice.hint, self.fight.decision)

    def let_ai_play(self, team: str) -> None:
        """Leave this reaction, or the rest of this turn, to the AI. It counts as help taken."""
        self._take_help(team, "auto")
        self._left_to_ai, self._only_a_reaction = (team, self.turn), bool(self.fight.decision.reaction)

    def _take_help(self, team: str, kind: str) -> None:
        self._require(team)
        if not self.help_allowed:
            raise ArenaError("the AI gives no help here")
        self.fight.take_help(kind)

    def _require(self, team: str) -> None:
        if self.waiting_for_disk:
            raise ArenaError(self.fight.problem)
        if team != self.waiting_for_person:
            raise ArenaError("the fight is over" if self.fight.over else f"it is not for {team} to choose now")

    # The AIs' part

    def think(self) -> Choice | Forfeit:
        """The waiting AI's answer, for `apply_answer`."""
        decision = self.fight.decision
        try:
            return self._seats.of(decision.team).explain(decision.view, decision)
        except Forfeit as forfeit:
            return forfeit

    def apply_answer(self, answer: Choice | Forfeit) -> None:
        """Carry out an AI's choice. A bot that forfeits concedes."""
        if isinstance(answer, Choice):
            self.fight.apply(answer.command, answer)
        else:
            team = self.fight.decision.team
            self.fight.concede(team, answer.words(team))
        if self._only_a_reaction:
            self._left_to_ai = None
        self._go_on()

    def run_ais(self) -> None:
        """Play the AIs' decisions on this thread, until none is waited for."""
        while self.waiting_for_ai:
            self.apply_answer(self.think())

    # Commands that need no new choice

    def _go_on(self) -> None:
        """After any new frame: note it as saved, and apply standing answers and the rest of a person's orders."""
        fight = self.fight
        while not self.waiting_for_disk:
            self._last_saved = len(fight.frames) - 1
            if not fight.persons_turn or self.finished:
                return
            command = reactions.standing_answer(fight) if fight.decision.reaction else self._take_follow_up()
            if command is None:
                return
            fight.apply(command)

    def _take_follow_up(self) -> Command | None:
        """The command that was to follow a move, if it still makes sense."""
        if self._follow_up is None:
            return None
        (move, command, turn), self._follow_up = self._follow_up, None
        fight, decision = self.fight, self.fight.decision
        self.attack_held = any(isinstance(entry.event, Spotted) for entry in fight.frames[-1].entries)
        if self.attack_held or turn != self.turn or fight.battle.squares[decision.actor] != move.picks[0]:
            return None
        try:
            decision.check(command)
        except IllegalCommand:
            return None
        return command

    # The end

    def record(self, home: Home) -> bool:
        """Keep a finished fight's result in a player's records, if it counts. True if it is their best there."""
        return home.record(self.fight) is not None

    def close(self) -> None:
        """Let go of the AIs and the save. The fight's `problem` then says whether anything was lost."""
        self._seats.close()
        self.fight.close()
