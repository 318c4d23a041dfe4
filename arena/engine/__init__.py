"""The grid, the turn loop, dice, offers, events and views. It knows no ruleset."""
