"""The examples in the manual, so that tests run what readers copy."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def example(name, containing):
    (found,) = [code for code in re.findall(r"```python\n(.*?)```", page(name), re.DOTALL) if containing in code]
    return found


def command(name, containing):
    """The arguments of the one `$ arena` line with these words."""
    (found,) = [line for line in re.findall(r"^\$ arena (.*)", page(name), re.MULTILINE) if containing in line]
    return shlex.split(found)
