"""Fights without a screen: simulations, comparisons, tournaments, benchmarks and a learning environment."""
