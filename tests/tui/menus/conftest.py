import pytest

from arena.scenario import listings
from tests.campaign.sparring import world
from tests.tui.menus.visiting import write_own_files

__all__ = ["own_files", "world"]


@pytest.fixture
def own_files(world, tmp_path, monkeypatch):
    """The user's scenarios and creatures, and none of the shipped scenarios."""
    monkeypatch.setattr(listings, "shipped_scenarios", lambda: tmp_path / "none")
    write_own_files()
