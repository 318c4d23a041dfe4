"""The marks that a fight leaves on the ground: blood and soot, as far as one side saw them made."""

from arena.engine.map.squares import Square
from arena.engine.state import events
from arena.storage.saved_fight import SavedFight
from arena.tui.render.animation import perceived


class Stains:
    """Reads each frame's events once, unless it is asked to go back."""

    def __init__(self, saved: SavedFight, viewer: str | None) -> None:
        self.saved, self.viewer = saved, viewer
        self._restart()

    def _restart(self) -> None:
        self._read = 0
        self._tints: dict[Square, str] = {}
        self._squares = {who: one.square for who, one in self.saved.frames[0].picture.figures.items()}

    def after(self, frame: int) -> dict[Square, str]:
        """The tint of each stained square, once that frame is over."""
        if frame < self._read:
            self._restart()
        for index in range(self._read + 1, frame + 1):
            for entry in self.saved.history[index]:
                match entry.event:
                    case events.Moved(who=who, to=square) | events.Arrived(who=who, square=square):
                        self._squares[who] = square
                    case events.Hurt(who=who) if (at := self._squares.get(who)) and perceived(entry, self.viewer):
                        self._tints[at] = "blood"
                    case events.GroundChanged(what="fire" | "blast") as change if perceived(entry, self.viewer):
                        self._tints |= dict.fromkeys(change.squares, "scorch")
        self._read = frame
        return self._tints
