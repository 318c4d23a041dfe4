"""One module a command, each with a `command` function. A module is imported only when its command is run."""
