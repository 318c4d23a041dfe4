"""Reads TOML as people type it, and knows the line of each key."""
