"""Reads, checks and generates scenarios."""
