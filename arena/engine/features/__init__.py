"""What is written once for every ruleset, one file each."""
