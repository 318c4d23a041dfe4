"""Characters that follow a class's table: read from a short file, ready-made, or one level higher."""
