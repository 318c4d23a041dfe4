"""Keeps two games off one file. The system frees a lock when its process ends, however it ends."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


def lock_path(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    return real.parent / f".{real.name}.lock"


def lock_for(path: Path) -> BaseFileLock:
    from filelock import FileLock  # Slow to import, and the title screen needs no lock.

    return FileLock(lock_path(path), thread_local=False)
