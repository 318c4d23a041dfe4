"""A tactical arena for the terminal, under five tabletop rulesets."""
