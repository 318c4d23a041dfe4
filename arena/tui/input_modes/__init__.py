"""How keys and clicks become commands: one mode for each thing that a player can be in the middle of."""
