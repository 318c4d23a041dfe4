"""A battle's state: its components, its events, and what each side knows of it."""
