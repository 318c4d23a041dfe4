"""`python -m arena.server.bench`: how the server bears a crowd. It needs Linux and the OpenSSH client."""
