"""Checks what was parsed: errors, and warnings of likely mistakes."""
