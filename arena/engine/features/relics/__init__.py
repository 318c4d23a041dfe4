"""Relics: when their effects hold, what they do, and how they join the forecasts of other actions."""
