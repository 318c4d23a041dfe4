"""The screens around the fights."""
