"""The gauntlet's screens."""
