"""Finding one's way about the menus."""

from arena.scenario.paths import user_bestiary, user_scenarios
from arena.tui.render.lines import text_of
from tests.tui.table import quiet_home

YARD = """
name = "The [b]yard"
brief = "Clear it."
map = '''
##########
#....=...#
#....=.#.#
#......#.#
##########
'''

[difficulty]
sparring = 0.62

[[teams]]
name = "heroes"
control = "player"

[[teams]]
name = "raiders"
control = "greedy"

[[units]]
id = "ada"
creature = "knight"
team = "heroes"
at = [1, 3]

[[units]]
id = "g1"
creature = "goblin"
team = "raiders"
at = [6, 3]

[[units]]
id = "o1"
creature = "orc"
team = "raiders"
at = [8, 3]
"""


def home(**settings):
    return quiet_home(**{"cards_seen": ("sparring", "wrestling", "dragoncry"), **settings})


def write_own_files():
    """A scenario and a creature, and a faulty one of each."""
    for folder, files in (
        (user_scenarios(), {"yard": YARD, "broken": YARD.replace('"goblin"', '"gobiln"')}),
        (user_bestiary(), {"medusa": "[sparring]\nhp = 13", "blob": "[sparring]\nhp = 0"}),
    ):
        folder.mkdir(parents=True)
        for name, text in files.items():
            (folder / f"{name}.toml").write_text(text)


def showing(seat):
    return type(seat.screen).__name__


def words(seat):
    """All that the pointed-at item's page says, unwrapped."""
    return " ".join(" ".join(map(text_of, seat.screen.details(200, 200))).split())


async def point_at(seat, label):
    for _ in range(100):
        if any(line.lstrip().startswith("▸") and label in line.partition("│")[0] for line in seat.lines):
            return
        await seat.press("down")
    raise AssertionError(f"there is no {label} in\n{seat.text}")


async def choose(seat, label):
    await point_at(seat, label)
    await seat.press("enter")


async def fight_to_the_end(seat):
    for _ in range(200):
        if showing(seat) == "EndingScreen":
            return
        await seat.press("z")
    raise AssertionError(f"the fight goes on:\n{seat.text}")
