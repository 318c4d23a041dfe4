"""Values and battles to JSON and TOML tables, and back."""
