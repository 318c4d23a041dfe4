"""The screen's tables, each a TOML file beside the module that uses it."""

import tomllib
from pathlib import Path
from typing import Any


def data_beside(module_file: str) -> dict[str, Any]:
    return tomllib.loads(Path(module_file).with_suffix(".toml").read_text("utf-8"))
