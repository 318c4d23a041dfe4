"""The limits on scenario and creature files, which docs/scenarios.md lists."""

MAX_BYTES, MAX_DEPTH = 1_000_000, 16
MAX_VALUES, MAX_DOTS, MAX_KEYS = 150_000, 20_000, 1000
MAX_MAP_SIZE, MAX_ROUNDS = 250, 1000
MAX_UNITS, MAX_PROPS, MAX_TEAMS, MAX_OBJECTIVES = 200, 200, 20, 10
MAX_INHERITANCE = 20
"""Creatures based one on another."""
MAX_ERRORS = 100
"""Reported for one file."""
