"""What things look like, as lines of text. Nothing here holds a widget or reads a key."""
