"""The game over SSH."""

import warnings

# On import asyncssh names algorithms that cryptography has deprecated. A host can do nothing about that.
warnings.filterwarnings("ignore", message=".* is deprecated", module=r"asyncssh\.")
