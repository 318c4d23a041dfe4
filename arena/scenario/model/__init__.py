"""What a scenario is: creatures, units, sheets and house rules."""
