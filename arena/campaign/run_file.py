"""Where a player's run is kept."""

from arena.campaign.run import Json, Run
from arena.storage import Home, JsonFile

FORMAT = 2


def run_file(home: Home) -> JsonFile[Run]:
    """A player has one run at a time. One that has ended stays until the next begins."""
    return home.document("gauntlet", Run, FORMAT, _upgrade)


def _upgrade(data: Json) -> Run:
    from arena.campaign.format1 import upgrade  # The title screen waits for this module.

    return upgrade(data)
