"""Reads scenario and creature files into the model."""
