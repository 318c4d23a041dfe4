"""Play over SSH."""
