"""The saved fights: going on with one, watching it, or deleting it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from arena.campaign.run_file import run_file
from arena.engine.errors import ArenaError
from arena.storage import PERSON, Replay, SaveInfo
from arena.storage.header import Header
from arena.tui.keys import bind
from arena.tui.render.lines import Line, Span, counted, say, sentence
from arena.tui.render.text import fact
from arena.tui.screens.base import KeyHint
from arena.tui.screens.menu import MenuItem, MenuScreen
from arena.tui.screens.menus import resume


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
    return Span("victory", "good") if save.outcome.won(people[0]) else Span("defeat", "bad")


class SavesScreen(MenuScreen[None]):
    """The saves by day, the newest first."""

    BINDINGS = [bind("watch", "watch", "watch"), bind("delete", "delete", "delete")]
    DEFAULT_CLASSES = "wide-list"
    heading = "Replays and saves"
    empty_text = "No fights yet. Each one is saved as it is played, and can be watched here afterwards."

    def __init__(self) -> None:
        super().__init__()
        self._read_saves()

    def _read_saves(self) -> None:
        self.saves = list(self.game.home.list_saves())
        self._run = run_file(self.game.home).read()
        self._save_items = [self._item(save) for save in self.saves]

    def items(self) -> Sequence[MenuItem]:
        return self._save_items

    def key_hints(self) -> list[KeyHint]:
        unsaid = {"watch", "delete"}
        if self.saves and not self._in_the_run(save := self.saves[self.rows.index]):
            unsaid = set() if save.unfinished else {"watch"}
        return [hint for hint in super().key_hints() if hint[0] not in unsaid]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.saves) or action not in ("watch", "delete")

    def _in_the_run(self, save: SaveInfo) -> bool:
        """Watching it would lift the fog, and taking it over would show the dice to come."""
        if self._run is None or self._run.over:
            return False
        return save.path.name == self._run.save or (save.header is not None and self._run.waits_on(save.header.meta))

    def _item(self, save: SaveInfo) -> MenuItem:
        header, day = save.header, _when(save, "%Y-%m-%d")
        if header is None:
            page = [self.error_line(save.problem or ""), (), say("The file is left as it is.", "dim")]
            return MenuItem(say(save.path.name, "dim"), page, value=say("damaged", "bad"), section=day)
        going_on = save.unfinished or self._in_the_run(save)
        choose, does = (self._resume, "go on") if going_on else (self._watch, "watch")
        label, verdict = [Span(header.terms.name), Span(f" {header.terms.ruleset}", "dim")], [_verdict(save, header)]
        return MenuItem(label, lambda *_: self._details(save, header), partial(choose, save), does, verdict, None, day)

    def _details(self, save: SaveInfo, header: Header) -> Iterator[Line]:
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
        screen = resume.gauntlet_screen() if self._in_the_run(save) else resume.screen_for(home, home.resume(save.path))
        self.open(screen, self._returned)

    def _watch(self, save: SaveInfo) -> None:
        from arena.tui.screens.viewer import ViewerScreen

        self.open(ViewerScreen(Replay.open(save.path)), self._returned)

    def _returned(self, _: object) -> None:
        """The list may have a new order, and the same fight stays pointed at."""
        path = self.saves[self.rows.index].path
        self._read_saves()
        self.next_index = next((index for index, save in enumerate(self.saves) if save.path == path), 0)

    def _free_save(self) -> SaveInfo:
        """The highlighted one, unless a run is waiting on it."""
        if self._in_the_run(save := self.saves[self.rows.index]):
            raise ArenaError("your gauntlet run is waiting on this fight: finish it, or give up the run")
        return save

    def action_watch(self) -> None:
        self._watch(self._free_save())

    def action_delete(self) -> None:
        save = self._free_save()
        name = save.header.terms.name if save.header else save.path.name
        self.confirm(f"Delete for good? {sentence(name)}", "delete", partial(self._delete, save))

    def _delete(self, save: SaveInfo) -> None:
        self.game.home.delete(save.path)
        self._read_saves()
