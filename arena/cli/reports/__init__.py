"""What the commands of the lab share, and their reports."""
