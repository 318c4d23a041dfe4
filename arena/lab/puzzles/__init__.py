"""Puzzles: one turn in which one idea is far better than the obvious blow."""
