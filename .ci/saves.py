"""`write FOLDER` prints reports and saves a fight under each ruleset; `verify FOLDER` plays those saves again."""

import io
import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

from arena.cli import main
from arena.engine.rules.registry import ruleset_names

action, folder = sys.argv[1], Path(sys.argv[2])
os.environ.update(ARENA_HOME=str(folder), ARENA_SAVES=str(folder))
if action == "write":
    for ruleset in ruleset_names():
        for scenario in ("ambush", "mirror in any") if ruleset == "srd5" else ("mirror in any",):
            with redirect_stdout(io.StringIO()) as printed:
                assert main(["sim", scenario, "--ruleset", ruleset, "-n", "8", "--save-fight", "1", "--json"]) == 0
            print(json.loads(printed.getvalue()) | {"seconds": None, "saved": None})
else:
    saves = sorted(folder.glob("*.jsonl"))
    assert len(saves) > len(ruleset_names()), saves
    sys.exit(max(main(["replay", str(save), "--verify"]) for save in saves))
