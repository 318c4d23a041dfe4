"""The actions besides attacking, casting and moving, and which of them all a creature is offered."""
