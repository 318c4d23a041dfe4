"""Turns the widely used SRD monster JSON into sheets. Whatever it cannot play, it reports."""

from arena.rulesets.srd5.importer.creature_file import creature_file, is_untouched
from arena.rulesets.srd5.importer.monsters import ImportedMonster, read_monsters

__all__ = ["ImportedMonster", "creature_file", "is_untouched", "read_monsters"]
