"""How a gauntlet fight's second goal stands."""

from arena.campaign.fights import bonus_in, party_team
from arena.storage.saved_fight import SavedFight
from arena.tui.render.lines import Line, say

_ROLES = {"not yet": "key", "on course": "key", "met": "good", "missed": "dim"}


def second_goal_line(saved: SavedFight, frame: int) -> Line:
    """The state comes first, since the line's end may be cut."""
    if (bonus := bonus_in(saved.terms)) is None:
        return ()
    so_far = party_team(saved.terms), saved.history[: frame + 1], saved.frames[frame].picture
    progress = bonus.feat.progress(*so_far)
    if progress == "on course" and bonus.feat.damage:
        return say(f"{bonus.feat.damage_left(*so_far)} to spare: {bonus.label}", "key")
    return say(f"{progress}: {bonus.label}", _ROLES[progress])
