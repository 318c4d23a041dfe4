"""The saved fights: going on with one, watching it, or deleting it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from arena.campaign.run import run_file
from arena.engine.errors import ArenaError
from arena.storage import PERSON, Replay, SaveInfo
from arena.storage.header import Header
from arena.tui.canvas import Hint
from arena.tui.render.lines import Line, Span, counted, say, sentence
from arena.tui.render.text import fact, trouble
from arena.tui.screens import resume as resuming
from arena.tui.screens.menu import Item, Menu, Question, telling


def _when(save: SaveInfo, form: str) -> str:
    try:
        return datetime.fromtimestamp(save.modified).strftime(form)
    except (OverflowError, ValueError, OSError):  # A file can bear any time at all.
        return "long ago"


def _verdict(save: SaveInfo, header: Header) -> Span:
    people = [team for team, control in header.controls.items() if control == PERSON]
    if save.outcome is None:
        return Span("unfinished", "warn")
    if save.outcome.winner is None:
        return Span("draw")
    if len(people) != 1:
        return Span(f"{save.outcome.winner} won")
    return Span("victory", "good") if save.outcome.winner in people else Span("defeat", "bad")


class SavesScreen(Menu[None]):
    heading, list_width = "Replays and saves", 40
    empty = "No fights yet. Each one is saved as it is played, and can be watched here afterwards."

    def __init__(self) -> None:
        super().__init__()
        self._survey()

    def _survey(self, _: object = None) -> None:
        self.saves = list(self.game.home.list_saves())
        self._run = run_file(self.game.home).read()
        self._items = [self._item(save) for save in self.saves]

    def items(self) -> Sequence[Item]:
        return self._items

    def keys(self) -> list[Hint]:
        if not self.saves or self._in_the_run(save := self.saves[self.at]):
            return []
        return [*[("watch", "watch")] * save.unfinished, ("delete", "delete")]

    def _in_the_run(self, save: SaveInfo) -> bool:
        """Watching it would lift the fog, and taking it over would show the dice to come."""
        if self._run is None:
            return False
        return save.path.name == self._run.save or (save.header is not None and self._run.waits_on(save.header.meta))

    def _item(self, save: SaveInfo) -> Item:
        header, day = save.header, _when(save, "%Y-%m-%d")
        if header is None:
            page = telling(trouble(self.game, save.problem or ""), (), say("The file is left as it is.", "dim"))
            return Item(say(save.path.name, "dim"), page, say("damaged", "bad"), section=day)
        going_on = save.unfinished or self._in_the_run(save)
        choose, doing = (partial(self._resume, save), "go on") if going_on else (partial(self._watch, save), "watch")
        label = [Span(header.terms.name), Span(f" {header.terms.ruleset}", "dim")]
        return Item(label, lambda *_: self._about(save, header), [_verdict(save, header)], choose, doing, section=day)

    def _about(self, save: SaveInfo, header: Header) -> Iterator[Line]:
        yield say(header.terms.name, "title")
        yield fact("Rules", Span(f"{header.terms.ruleset}, seed {header.seed}"))
        yield fact("Played", Span(f"{_when(save, '%Y-%m-%d %H:%M')}, {counted(save.round, 'round')}"))
        yield fact("Sides", Span(", ".join(f"{team} ({control})" for team, control in header.controls.items())))
        if save.outcome is not None:
            yield fact("Result", _verdict(save, header), Span(f": {save.outcome.reason}"))
        if header.meta.practice:
            yield say("Practice: it changes no run and no best result.", "warn")
        if not self.game.hosted:
            yield fact("File", Span(save.path.name))
        yield ()
        if self._in_the_run(save):
            yield say("Your gauntlet run is waiting on this fight. It can be watched once it is over.", "warn")
        else:
            key = self.game.keymap.label("take over")
            yield say(f"While watching, {key} takes the fight over from that moment, as practice.", "dim")

    def _resume(self, save: SaveInfo) -> None:
        home = self.game.home
        screen = resuming.gauntlet() if self._in_the_run(save) else resuming.screen_for(home, home.resume(save.path))
        self.open(screen, self._returned)

    def _watch(self, save: SaveInfo) -> None:
        from arena.tui.screens.viewer import ViewerScreen

        self.open(ViewerScreen(Replay.open(save.path)), self._returned)

    def _returned(self, _: object) -> None:
        """The list may have a new order, and the same fight stays pointed at."""
        path = self.saves[self.at].path
        self._survey()
        self.at = next((index for index, save in enumerate(self.saves) if save.path == path), 0)

    def act(self, verb: str) -> None:
        if verb not in ("watch", "delete") or not self.saves:
            return
        save = self.saves[self.at]
        if self._in_the_run(save):
            raise ArenaError("your gauntlet run is waiting on this fight: finish it, or give up the run")
        if verb == "watch":
            self._watch(save)
        else:
            name = save.header.terms.name if save.header else save.path.name
            self.ask(Question(f"Delete for good? {sentence(name)}", "delete", lambda _: self._delete(save)))

    def _delete(self, save: SaveInfo) -> None:
        self.game.home.delete(save.path)
        self._survey()
        self.at = max(0, min(self.at, len(self.saves) - 1))
