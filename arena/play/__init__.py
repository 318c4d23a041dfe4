"""A fight in progress, with its seats, undo, hints and saving. Nothing here draws or reads keys."""
