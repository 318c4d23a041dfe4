"""The loop that runs a battle from one decision to the next, and how it starts and ends."""
