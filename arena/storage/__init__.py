"""Versioned files: saves, records and settings."""
