"""Other people's AIs: a class in a file, an entry point, or any program, kept from harming the run."""
