"""The folders of scenarios and creatures, shipped and the user's."""

import os
from pathlib import Path

_HERE = Path(__file__).resolve().parent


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


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, false for a name that is too long, as a matchup can be."""
    return os.path.isfile(path)  # noqa: PTH113


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def toml_files(folder: Path) -> list[Path]:
    """A folder's TOML files in order of name, without the hidden ones that editors and file managers leave."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and is_file(path)]
    except (OSError, ValueError):
        return []
    return sorted((path for path in found if not path.name.startswith((".", "~$"))), key=lambda path: path.stem)
