"""Reads the maps of other programs, and writes them as scenarios."""
