"""Helpers for testing rulesets and AIs."""
