"""A player whose share of the disk is used up."""

import re
from contextlib import closing

from arena.campaign.gauntlet import Gauntlet
from arena.campaign.start import new_run
from arena.server.bench.local_server import LocalServer
from arena.server.players import Players
from arena.storage import Replay
from arena.storage.locks import lock_path
from tests.server.visitors import IN_FIGHT


def test_a_gauntlet_fight_shows_nothing_that_a_new_connection_would_take_back(tmp_path, visit):
    with closing(LocalServer(tmp_path, "--max-disk=0.05")) as server:
        home = Players(server.players.data, 0.05).home(server.home("ada").folder.name)
        home.change_settings(animation="off", cards_seen=("stride",))
        gauntlet = Gauntlet(home)
        gauntlet.begin(new_run("stride", 7, "greedy"))
        with gauntlet.enter() as fight:
            while not fight.persons_turn:
                fight.apply(fight.decision.default)
            while not fight.problem:
                fight.apply(fight.decision.offer("move").command(next(iter(fight.decision.reach))))
                fight.undo()
        lock_path(fight.path).touch()
        saved = Replay.open(fight.path).frames[-1]
        for _ in range(2):
            visitor = visit(server.ssh("ada")).sees(IN_FIGHT)
            assert "enter strike" in visitor.text
            visitor.until(lambda visitor=visitor: "waits to be saved" in visitor.text or visitor.press("\r").read(0.1))
            assert "damage" not in visitor.text
            shown = set(re.findall(r"■\S* +(\d+/\d+)", visitor.text))
            assert set() < shown <= {f"{one.hp}/{one.max_hp}" for one in saved.picture.figures.values()}, visitor.text
        assert Replay.open(fight.path).frames[-1] == saved
