"""The rulesets that ship with the game: one package each, found by entry point."""
