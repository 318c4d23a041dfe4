"""The folders of scenarios and creatures, shipped and the user's."""

import os
from pathlib import Path

_HERE = Path(__file__).resolve().parent
is_file, is_folder = os.path.isfile, os.path.isdir
"""Unlike those of `Path`, false for a name that is too long, as a matchup can be."""


def data_folder() -> Path:
    """The user's own files. It may not exist yet."""
    if home := os.environ.get("ARENA_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111  Path.expanduser raises for an unknown user.
    from platformdirs import user_data_path

    return user_data_path("tabletop-arena", appauthor=False)


def user_bestiary() -> Path:
    return data_folder() / "bestiary"


def user_scenarios() -> Path:
    return data_folder() / "scenarios"


def checkout() -> Path | None:
    """The project's root, when running from its source rather than from a wheel."""
    return None if (_HERE / "shipped").is_dir() else _HERE.parents[1]


def shipped_scenarios() -> Path:
    root = checkout()
    return _HERE / "shipped" if root is None else root / "scenarios"


def is_shipped(scenario: Path) -> bool:
    return scenario.parent.resolve() == shipped_scenarios()


def toml_files(folder: Path) -> list[Path]:
    """A folder's TOML files in order of name, without the hidden ones that editors and file managers leave."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and is_file(path)]
    except (OSError, ValueError):
        return []
    return sorted((path for path in found if not path.name.startswith((".", "~$"))), key=lambda path: path.stem)
