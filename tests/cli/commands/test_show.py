import tomllib

from arena.cli import main
from arena.engine import schema
from arena.scenario.model.creature import roster
from arena.scenario.parse.bestiary import open_bestiary
from arena.scenario.paths import user_bestiary
from tests.scenario.files import save


def test_what_is_shown_loads_again_as_the_same_creature(tmp_path, capsys):
    for name, creature in roster().items():
        assert main(["show", name]) == 0
        save(tmp_path, capsys.readouterr().out, "copy")
        copy = open_bestiary([tmp_path]).creature("copy")
        assert (copy.title, copy.glyph, copy.hero, copy.might) == (
            "copy",
            creature.glyph,
            creature.hero,
            creature.might,
        )
        for ruleset in creature.rulesets:
            assert schema.write(copy.sheet(ruleset)) == schema.write(creature.sheet(ruleset))


def test_a_creature_can_be_shown_into_its_own_new_file(capsys):
    save(user_bestiary(), "", "goblin")
    assert main(["show", "Goblin", "--ruleset", "stride"]) == 0
    assert [key for key, value in tomllib.loads(capsys.readouterr().out).items() if isinstance(value, dict)] == [
        "stride"
    ]


def test_an_unknown_creature_gets_the_nearest_name(capsys):
    assert main(["show", "goblen"]) == 2
    assert "did you mean 'goblin'?" in capsys.readouterr().err
