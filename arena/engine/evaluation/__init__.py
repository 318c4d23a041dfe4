"""The one judgement of a position: a side's chance to win, in terms that name no ruleset."""
