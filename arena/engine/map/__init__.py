"""Squares, terrain, sight, cover, distances and areas. It knows no creatures."""
