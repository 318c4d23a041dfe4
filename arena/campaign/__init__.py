"""The gauntlet."""
