"""The commands, their flags and their JSON keys. Users' scripts rely on each, so these lists may only grow."""

import json
import re

import pytest

from arena.cli import COMMANDS, main
from arena.scenario.loading import load_scenario
from arena.scenario.paths import user_bestiary, user_scenarios
from arena.storage import Home
from tests.lab import manual
from tests.lab.running import QUICK, document, duel_file, program
from tests.rulesets.srd5.blocks import monster
from tests.scenario.files import save

STAGING = "--ruleset --seed --set --option --bestiary"
RUNNING = f"{STAGING} -n -j --jobs --cluster --time-limit --debug --luck --resume --json --csv"
FLAGS = {
    "play": f"{STAGING} --ai --time-limit",
    "watch": f"{STAGING} --ai --time-limit",
    "resume": "--ai --time-limit",
    "replay": "--verify --follow --text",
    "review": "--team --json",
    "puzzles": "--ai --time-limit --json",
    "gauntlet": "--ruleset --seed --level --ai -n --random-rewards -j --jobs --time-limit --json",
    "odds": f"{STAGING} --json",
    "sim": f"{RUNNING} --ai --save-fight",
    "compare": f"{RUNNING} --ai --vary",
    "tournament": f"{RUNNING} --scenario --sprt --elo --save-fight --save-lost --require --fail-on-forfeit --review",
    "tune": f"{RUNNING.removesuffix(' --csv')} --param --against --scenario --check",
    "difficulty": "--ruleset --bestiary -n --seed -j --jobs --write --json",
    "bench": "--ruleset --row --seconds -n --json",
    "check": "--bestiary",
    "show": "--ruleset --bestiary",
    "list": "--bestiary --json",
    "import": "--out --json",
    "serve": "--host --port --data --authorized-keys --open --max-connections --max-per-address --login-timeout "
    "--idle-timeout --max-terminal --max-disk --max-players --forced --player --no-guests",
    "host": "--data --json",
}

# By the path to each object. A * stands for the names of teams and the like.
ESTIMATE = "value low high"
RUN = "seed battles turns seconds digest interrupted forfeits"
RESULTS = "wins draws losses pairs score adjusted_score"
SUMMARY = "scenario ruleset battles wins draws rounds hit_rate steps_per_turn sides creatures unsupported"
WITHIN_SUMMARY = {
    ".rounds": "mean counts",
    ".sides.*": "ai win_rate score adjusted_score anyone_down anyone_dead wipe health_left resources_left",
    **{
        f".sides.*.{key}": ESTIMATE
        for key in ("win_rate", "score", "adjusted_score", "anyone_down", "anyone_dead", "wipe")
    },
    ".creatures": "id name team entered survival damage_dealt damage_taken hit_rate actions",
}
KEYS = {
    "odds": {"": "ruleset options", ".options": "action weapon hit mean_damage defeat damage"},
    "sim": {"": f"{SUMMARY} {RUN} lost saved", ".forfeits": "fight seed team ai reason detail", **WITHIN_SUMMARY},
    "compare": {
        "": f"{RUN} variants differences",
        ".variants": f"label {SUMMARY}",
        **{f".variants{path}": keys for path, keys in WITHIN_SUMMARY.items()},
        ".differences": "label against win_rate adjusted_score rounds health_left",
        **{f".differences.{key}": ESTIMATE for key in ("win_rate", "adjusted_score", "rounds", "health_left")},
    },
    "tournament": {
        "": f"{RUN} ais pairings sprt saved",
        ".ais": "name elo lost",
        ".pairings": f"ai against settings {RESULTS}",
        ".pairings.settings": f"scenario ruleset {RESULTS}",
        ".sprt": "elo llr bound verdict",
        **dict.fromkeys((".ais.elo", ".pairings.score", ".pairings.settings.score"), ESTIMATE),
        **dict.fromkeys((".pairings.adjusted_score", ".pairings.settings.adjusted_score"), ESTIMATE),
    },
    "tune": {
        "": f"{RUN} ai against best score untuned_score gain generations",
        ".generations": "centre score",
        **dict.fromkeys((".score", ".untuned_score", ".gain"), ESTIMATE),
    },
    "gauntlet": {
        "": "ai ruleset level runs finished results",
        ".results": "seed won ending party fights picks",
        ".results.fights": "act kind goal boss won verdict rounds fell bonus",
    },
    "review": {
        "": "team accuracy luck decisions win_chances note",
        ".decisions": "frame round actor played best win_chance loss kind why",
    },
    "puzzles": {"": "solved total failed forfeits", ".forfeits": ""},
    "difficulty": {
        "": "seed battles difficulties",
        ".difficulties": "scenario ruleset team wins draws win_rate mean_rounds",
        ".difficulties.win_rate": ESTIMATE,
    },
    "bench": {"": "rows interrupted", ".rows": "row ruleset ratio target met figures"},
    "list": {
        "": "rulesets ais scenarios creatures",
        ".rulesets": "name summary options",
        ".rulesets.options": "name help default choices",
        ".ais": "name",
        ".scenarios": "name title rulesets teams error",
        ".creatures": "name hero rulesets error",
    },
    "import": {"": "creatures", ".creatures": "name unsupported file status"},
}
BY_NAME = {"damage", "wins", "lost", "counts", "sides", "resources_left", "actions", "unsupported", "figures"}
BY_NAME |= {"best", "centre"}


def keys_of(value, path="", found=None):
    found = {} if found is None else found
    if isinstance(value, list):
        for one in value:
            keys_of(one, path, found)
    elif isinstance(value, dict) and path.rpartition(".")[2] in BY_NAME:
        keys_of(list(value.values()), f"{path}.*", found)
    elif isinstance(value, dict):
        found.setdefault(path, set()).update(value)
        for key, inner in value.items():
            keys_of(inner, f"{path}.{key}", found)
    return found


def save_of(scenario):
    with Home.local().begin(load_scenario(str(scenario)).setup("stride"), 1) as fight:
        for _ in range(2):
            fight.apply(fight.decision.default)
    return fight.path


@pytest.fixture
def fullest(tmp_path):
    """For each command, arguments that bring out every key."""
    save(user_scenarios(), "map =", "broken")
    save(user_bestiary(), "hp =", "broken")
    (tmp_path / "newt.json").write_text(json.dumps(monster()))
    yard, brief = duel_file(tmp_path), ("--ruleset", "stride", "-n", 2)
    return {
        "odds": ("duel", "red-fighter", "blue-fighter", "--ruleset", "srd5"),
        "sim": (yard, *brief, "--ai", f"red={program(tmp_path, 'sys.exit(1)')}", "--save-fight", 1),
        "compare": (yard, yard, *QUICK, "-n", 2),
        "tournament": ("greedy", "random", "--scenario", yard, *brief, "--sprt", "--save-fight", 1),
        "difficulty": (yard, *brief),
        "bench": (*brief, "--row", "clone", "--seconds", 0.001),
        "tune": ("tactician", "--param", "kill=1:3", "--against", "random", "--scenario", yard, "-n", 16, "--check", 2),
        "gauntlet": ("--ai", "random", "-n", 1, "--ruleset", "stride"),
        "review": (save_of(yard),),
        "puzzles": ("--ai", "greedy"),
        "list": (),
        "import": (tmp_path / "newt.json",),
    }


def test_these_are_the_commands_and_those_that_print_json():
    assert list(COMMANDS) == list(FLAGS)
    assert {name for name, flags in FLAGS.items() if "--json" in flags} == {*KEYS, "host"}  # Its keys need a server.


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_has_these_flags(capsys, name):
    assert main([name, "--help"]) == 0
    spellings = re.findall(r"^  (-[\w-]+)(?:, (-[\w-]+))?", capsys.readouterr().out, re.MULTILINE)
    assert {flag for both in spellings for flag in both if flag} == {*FLAGS[name].split(), "-h", "--help"}


@pytest.mark.parametrize("name", KEYS)
def test_a_command_prints_these_keys(capsys, fullest, name):
    wanted = {path: set(keys.split()) for path, keys in KEYS[name].items()}
    assert keys_of(document(capsys, name, *fullest[name])) == wanted


def test_the_manual_names_every_flag_and_key():
    text = "".join(map(manual.page, sorted(path.name for path in manual.DOCS.glob("*.md"))))
    flags = {flag for flags in FLAGS.values() for flag in flags.split()}
    keys = {key for shapes in KEYS.values() for keys in shapes.values() for key in keys.split()}
    assert sorted(flag for flag in flags if not re.search(rf"(?<![\w-]){flag}(?![\w-])", text)) == []
    assert sorted(key for key in keys if f"`{key}`" not in text and f'"{key}"' not in text) == []
