import pytest

from arena.engine.errors import ArenaError
from arena.engine.rules.registry import ruleset_names
from arena.scenario.check import check_file
from arena.scenario.listings import creature_listings
from arena.scenario.loading import load_scenario
from arena.scenario.model.creature import roster
from arena.scenario.parse.bestiary import open_bestiary
from arena.scenario.paths import user_bestiary
from tests.scenario.files import FORD, load, recruits, save, with_top


def whole(hp):
    stats = "strength = 4\nagility = 4\nconstitution = 4\narmour = 0"
    return f'[dragoncry]\nhp = {hp}\n{stats}\nweapons = [{{ name = "club", to_hit = 0, damage = "d6" }}]\n'


def own(name, text):
    return save(user_bestiary(), text, name)


def test_every_shipped_creature_has_a_sheet_under_every_ruleset():
    for creature in roster().values():
        assert all(creature.sheet(ruleset) is creature.sheet(ruleset) for ruleset in ruleset_names())


def test_based_on_merges_tables_and_replaces_lists():
    weapons = 'weapons = [{ name = "fang", skill = "blades", level = 1, damage = "d4" }]'
    own("chief", f'based_on = "goblin"\n[stride]\nskills.blades.score = 5\n{weapons}')
    own("king", 'based_on = "Chief"\n[stride]\nhp = 50')
    king, goblin = open_bestiary().creature("king"), roster()["goblin"]
    sheet = king.sheet("stride")
    assert (sheet.hp, [weapon.name for weapon in sheet.weapons], sheet.walk) == (
        50,
        ["fang"],
        goblin.sheet("stride").walk,
    )
    assert (sheet.skills["blades"].score, sheet.skills["blades"].level) == (
        5,
        goblin.sheet("stride").skills["blades"].level,
    )
    assert (king.title, king.glyph, king.sheet("dragoncry").hp) == ("king", "g", goblin.sheet("dragoncry").hp)


def test_a_file_based_on_its_own_name_adjusts_the_creature_that_it_hides():
    own("goblin", 'based_on = "goblin"\n[dragoncry]\nhp = 99')
    sheet = open_bestiary().creature("goblin").sheet("dragoncry")
    assert (sheet.hp, sheet.agility) == (99, roster()["goblin"].sheet("dragoncry").agility)


def test_a_file_hides_a_shipped_creature_only_under_its_rulesets_and_not_in_shipped_scenarios():
    own("fighter", whole(3))
    matchup, shipped = load_scenario("fighter v rat"), roster()["fighter"]
    assert matchup.setup("dragoncry").recruits[0].sheet.hp == 3
    assert matchup.setup("stride").recruits[0].sheet.hp == shipped.sheet("stride").hp
    assert load_scenario("duel").setup().recruits[0].sheet is shipped.sheet("dragoncry")
    assert load_scenario("duel", bestiaries=[user_bestiary()]).setup().recruits[0].sheet.hp == 3


def test_the_flag_comes_before_the_scenarios_folder_and_that_before_the_data_folder(tmp_path):
    for hp, folder in enumerate((user_bestiary(), tmp_path / "near", tmp_path / "flag"), 1):
        save(folder, whole(hp), "goblin")
    listing = with_top('bestiary = ["near"]')
    scenarios = load(tmp_path, FORD), load(tmp_path, listing), load(tmp_path, listing, bestiaries=[tmp_path / "flag"])
    assert [recruits(scenario.setup())["g1"].sheet.hp for scenario in scenarios] == [1, 2, 3]


@pytest.mark.parametrize("sets", [(), ("imp.hp=3",)])
def test_a_creature_with_one_sheet_limits_a_matchup_to_that_ruleset(sets):
    own("imp", whole(5))
    matchup = load_scenario("knight v imp", sets=sets)
    assert matchup.rulesets == ("dragoncry",)
    with pytest.raises(ArenaError, match="'imp' has no sheet for stride, only for dragoncry"):
        matchup.setup("stride")


def test_a_fault_is_laid_at_the_file_that_gave_the_stat():
    base = own("imp", whole('"lots"'))
    own("devil", 'based_on = "imp"\n[dragoncry]\narmour = 2')
    with pytest.raises(ArenaError) as caught:
        load_scenario("knight v devil").setup()
    assert str(caught.value) == f"{base}:2: dragoncry.hp: expected a whole number, not 'lots'"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('based_on = "hen"', "based on each other: egg -> hen -> egg"),
        ('based_on = "egg"', "there is no creature 'egg'"),
        ('based_on = "../egg"', "there is no creature '../egg'"),
        ('about = "Round."', "needs a table of stats"),
        ('based_on = "rat"\nhp = 3', ":2: hp: unknown key"),
        ('based_on = "rat"\nglyph = "卵"', ":2: glyph: must be one letter"),
        ('based_on = "rat"\nstride = 3', ":2: stride: expected a table"),
        ("format = 3", "is newer"),
    ],
)
def test_a_faulty_creature_is_listed_with_its_error_and_troubles_no_other(text, message):
    own("hen", 'based_on = "egg"')
    own("fox", 'based_on = "wolf"')
    path = own("egg", text)
    listed = {listing.name: listing for listing in creature_listings()}
    assert listed["egg"].creature is None and message in listed["egg"].error
    assert message in str(check_file(path).errors[0])
    assert listed["fox"].creature and load_scenario("knight v fox").setup()


def test_a_lineage_has_a_limit_in_whichever_order_it_is_read():
    for n in range(30):
        own(f"c{n:02}", f'based_on = "{f"c{n - 1:02}" if n else "rat"}"')
    assert [one.name for one in creature_listings() if one.error] == [f"c{n}" for n in range(20, 30)]
    with pytest.raises(ArenaError, match="more than 20 creatures"):
        open_bestiary().creature("c29")


def test_a_bestiary_folder_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(ArenaError, match="no such folder"):
        load_scenario("duel", bestiaries=[tmp_path / "nowhere"])
