"""Scenarios and creatures: reading, checking and generating them. `loading.load_scenario` is the way in."""
