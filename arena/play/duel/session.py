"""One player's side of a duel's fight."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import attrs

from arena.engine.errors import ArenaError, IllegalCommand
from arena.play.duel.files import DuelFiles
from arena.play.duel.record import Duel
from arena.play.duel.setup import commander
from arena.play.duel.shared_fight import SharedFight
from arena.play.session import FightSession, Orders


class DuelSession(FightSession):
    """Each change locks the duel, catches up with the other player, acts, and is on disk before it can be seen.

    If the disk refuses, nothing has happened, and the fight's `problem` says why. Call `tick` every TICK seconds.
    """

    fight: SharedFight
    duel: Duel
    help_allowed = False

    def __init__(self, files: DuelFiles, player: str, changed: Callable[[Duel, Duel], object]) -> None:
        """`changed` gets the duel before and after, whenever this session has written something."""
        self._files, self._changed = files, changed
        with files.locked() as self.duel:
            self.seat = self.duel.seat_of(player)
            super().__init__(files.open_fight(self.duel))
            self.fight.commit()
        self._change(self._join)

    @property
    def viewer(self) -> str:
        return self.duel.teams[self.seat]

    @property
    def waiting_for_person(self) -> str | None:
        """Only ever this player's team."""
        return self.viewer if self._chooser == self.seat else None

    @property
    def last_frame(self) -> int:
        """While a rival weighs a reaction, what set it off is held back, so the pause does not show where or why."""
        fight = self.fight
        last = len(fight.frames) - 1
        if self.duel.terms.together or self._chooser != 1 - self.seat or not fight.decision.reaction:
            return last
        acting, figures = fight.battle.turn.actor, fight.picture.figures
        while last > 0 and (actor := fight.frames[last].actor) != acting and figures[actor].team != self.viewer:
            last -= 1
        return max(0, last - 1)

    @property
    def _chooser(self) -> int | None:
        if self.fight.over:
            return None
        return commander(self.duel, self.fight.setup, self.fight.decision.team, self.fight.decision.actor)

    def refresh(self) -> None:
        """Catch up with the other player, and with the clock."""
        self._change(lambda: None)

    def tick(self) -> bool:
        """Keep the clock running, and say whether anything has happened. If not, it has read no file."""
        with suppress(ArenaError):
            if not (self._out_of_time or self.fight.behind or self._files.pause()):
                self._files.beat()
                return False
        self.refresh()
        return True

    @property
    def called_off(self) -> bool:
        return not self.fight.over and not self._files.exists()

    def give(self, team: str, orders: Orders) -> None:
        self._change(partial(super().give, team, orders))

    def undo(self, team: str) -> None:
        self._change(partial(super().undo, team))

    def forget_answers(self, team: str) -> int:
        counts, forget = [0], super().forget_answers
        self._change(lambda: counts.append(forget(team)))
        return counts[-1]

    def concede(self, team: str) -> None:
        """Resign, whoever's turn it is."""
        self._change(partial(self.fight.concede, self.viewer, f"{self.duel.players[self.seat].name} resigned"))

    def offer_draw(self) -> None:
        """If the other has offered one, it is agreed. An offer stands until the other plays on."""

        def offer() -> None:
            if self.duel.draw_offer == 1 - self.seat:
                self.fight.agree_draw("the players agreed")
            else:
                self.duel = attrs.evolve(self.duel, draw_offer=self.seat)

        self._change(offer)

    def play_ai(self) -> None:
        """Make the AI's next decision, unless the friend's game has just done so."""
        self._change(lambda: self.apply_answer(self.think()) if self.waiting_for_ai else None)

    def _join(self) -> None:
        if self.seat not in self.duel.joined:
            self.duel = self.duel.changed_at(time.time(), joined=(*self.duel.joined, self.seat))

    @property
    def _out_of_time(self) -> bool:
        seat = self.duel.waiting_for
        left = None if seat is None else self.duel.time_left(seat, time.time())
        return left is not None and left <= 0

    def _change(self, act: Callable[[], object]) -> None:
        fight = self.fight
        try:
            with self._files.locked() as before:
                self.duel, fight.failure = before, None
                fight.follow()
                self._hand_over()  # A kill may have come between the writing of the save and of the record.
                if self._out_of_time and (seat := self.duel.waiting_for) is not None:
                    fight.concede(self.duel.teams[seat], f"{self.duel.players[seat].name} ran out of time")
                if not fight.over:
                    self._play(act)
                played = fight.commit()
                self._hand_over()
                if self.duel != before:
                    self._files.write(self.duel)
            if played or self.duel != before:
                self._changed(before, self.duel)
        except IllegalCommand:
            raise
        except ArenaError as error:
            fight.failure = str(error).replace(f"{fight.path.parent}/", "")

    def _play(self, act: Callable[[], object]) -> None:
        frames = len(self.fight.frames)
        act()
        if len(self.fight.frames) != frames and self.duel.draw_offer != self.seat:
            self.duel = attrs.evolve(self.duel, draw_offer=None)
        self._go_on()

    def _hand_over(self) -> None:
        """Bring the record into line with the save."""
        duel, seat, round_, outcome = self.duel, self._chooser, self.fight.battle.round, self.fight.outcome
        if (duel.waiting_for, duel.round, duel.outcome) != (seat, round_, outcome):
            self.duel = duel.changed_at(time.time(), waiting_for=seat, round=round_, outcome=outcome)
