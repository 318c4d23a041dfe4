"""Distributions, the dice that draw from them, and exact odds."""
