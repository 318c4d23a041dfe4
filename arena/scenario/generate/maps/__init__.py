"""Maps made from a seed. Each is the same when turned half round, so neither side has the better ground."""
