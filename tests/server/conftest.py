from contextlib import ExitStack, closing

import pytest

from arena.server.bench.local_server import LocalServer, wait_for
from tests.server.visitors import Visitor


@pytest.fixture
def visit():
    """Runs a command as a visitor, and cuts it off after the test."""
    with ExitStack() as visitors:

        def begin(*arguments, **keywords):
            visitor = Visitor(*arguments, **keywords)
            visitors.callback(visitor.cut_off)
            return visitor

        yield begin


@pytest.fixture(scope="session")
def open_server(tmp_path_factory):
    with closing(LocalServer(tmp_path_factory.mktemp("open"), "--max-terminal=120x40")) as server:
        yield server


@pytest.fixture
def server(open_server):
    wait_for(lambda: not open_server.games(), "the last test's games to end")
    return open_server
