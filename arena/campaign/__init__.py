"""The gauntlet: a party fights through ten arenas, keeping its wounds."""
