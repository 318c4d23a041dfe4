"""A menu of things that other players change."""

from collections.abc import Sequence

from arena.tui.render.lines import text_of
from arena.tui.screens.menu import MenuItem, MenuScreen

_REFRESH = 2.0


class LiveMenu(MenuScreen[None]):
    """It looks again every few seconds, and the highlight stays on its item while others come and go."""

    DEFAULT_CLASSES = "wide-list"

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[MenuItem] = ()

    def read_items(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    def items(self) -> Sequence[MenuItem]:
        return self._shown

    def on_mount(self) -> None:
        self._timer = self.set_interval(_REFRESH, self.on_duels_changed)

    def on_screen_suspend(self) -> None:
        self._timer.pause()

    def on_screen_resume(self) -> None:
        self._timer.resume()

    def on_duels_changed(self) -> None:
        if self.is_active and self.outdated():
            self.redraw()

    def outdated(self) -> bool:
        return _rows(self.read_items()) != _rows(self._shown)

    def redraw(self) -> None:
        marked, self._shown = self.item, self.read_items()
        if marked is not None:
            same = (
                at for at, row in enumerate(_rows(self._shown)) if row[:2] == (marked.section, text_of(marked.label))
            )
            self.next_index = next(same, None)
        super().redraw()


def _rows(items: Sequence[MenuItem]) -> list[tuple[str, str, str]]:
    return [(one.section, text_of(one.label), text_of(one.value)) for one in items]
