"""Simulations, tournaments and the PettingZoo environment."""
