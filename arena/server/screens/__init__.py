"""What a hosted game adds to the title screen."""
