"""Fights that have no file: matchups, random sides and generated maps."""
