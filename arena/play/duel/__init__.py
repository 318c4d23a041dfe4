"""A fight between two people, or of two together, who each have a process of their own."""
