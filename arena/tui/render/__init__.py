"""What a moment of a fight looks like, as lines of text. Nothing here knows of Textual or of colours."""
