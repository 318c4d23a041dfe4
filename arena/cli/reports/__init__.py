"""The reports of the commands that run many fights."""
