"""The Textual messages that pass between a hosted app and its screens."""

from textual.message import Message


class DuelsChanged(Message, bubble=False):
    """Another player has moved, picked or challenged. The screen that gets it looks for itself."""


class OpenDuel(Message):
    """Asks the app to show a duel, in place of any that it is showing."""

    def __init__(self, duel_id: str) -> None:
        super().__init__()
        self.duel_id = duel_id
