"""The limits on scenario and creature files, which docs/scenarios.md lists."""

MAX_BYTES, MAX_DEPTH = 1_000_000, 16
MAX_VALUES, MAX_DOTS, MAX_KEYS = 150_000, 20_000, 1000
MAX_MAP_SIZE, MAX_ROUNDS = 250, 1000
MAX_UNITS, MAX_PROPS, MAX_TEAMS, MAX_OBJECTIVES = 200, 200, 20, 10
MAX_INHERITANCE = 20
"""Creatures based one on another."""
MAX_ERRORS = 100
"""Reported for one file."""
MAX_TRIGGERS, MAX_EFFECTS, MAX_SQUARES = 100, 10, 2500
"""Of a scenario; of one kind in a trigger, or warned attacks of a creature; in one list of a trigger."""
MAX_MAP_BYTES, MAX_UNPACKED = 500_000_000, 10_000_000
"""Of a map to import; and once it is unpacked, or its picture is left out."""
MAX_VTT_SIZE, MAX_POINTS = 200, 100_000
