"""The `tactician`: what things are worth, where it is safe to stand, and the plan that follows."""
