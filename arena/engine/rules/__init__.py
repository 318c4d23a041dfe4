"""The class that a ruleset derives from, and finding rulesets by name."""
