"""`arena list`."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from arena.ai.registry import ai_names
from arena.cli.options import BestiaryFlags, JsonFlag, check_ai, print_json
from arena.engine.errors import ArenaError
from arena.engine.rules.registry import load_ruleset, ruleset_names
from arena.scenario.listings import CreatureListing, ScenarioListing, creature_listings, scenario_listings
from arena.scenario.model.house_rules import format_option
from arena.scenario.paths import user_bestiary, user_scenarios
from arena.scenario.text import plain_lines

Entry = dict[str, Any]
_WIDTH = 79


def command(bestiary: BestiaryFlags = None, as_json: JsonFlag = False) -> None:
    """List the rulesets with their options, the AIs, the scenarios and the creatures."""
    catalogue = {
        "rulesets": [_ruleset(name) for name in ruleset_names()],
        "ais": [{"name": name} for name in ai_names()],
        "scenarios": [_scenario(listing) for listing in scenario_listings(bestiary or (), check_ai)],
        "creatures": [_creature(listing) for listing in creature_listings(bestiary or ())],
    }
    if as_json:
        print_json(catalogue)
    else:
        print(plain_lines("\n".join(_as_text(catalogue))))


def _ruleset(name: str) -> Entry:
    try:
        rules = load_ruleset(name)
    except ArenaError as error:
        return {"name": name, "summary": "", "options": [], "error": str(error)}
    options = [
        {"name": option.name, "help": option.help, "default": option.default, "choices": option.choices}
        for option in rules.options
    ]
    return {"name": name, "summary": rules.summary, "options": options}


def _scenario(listing: ScenarioListing) -> Entry:
    if (scenario := listing.scenario) is None:
        return {"name": listing.source, "title": listing.name, "rulesets": [], "teams": [], "error": listing.error}
    teams = [team.name for team in scenario.teams]
    return {"name": listing.source, "title": scenario.title, "rulesets": list(scenario.rulesets), "teams": teams}


def _creature(listing: CreatureListing) -> Entry:
    if (creature := listing.creature) is None:
        return {"name": listing.name, "hero": False, "rulesets": [], "error": listing.error}
    return {"name": listing.name, "hero": creature.hero, "rulesets": list(creature.rulesets)}


def _as_text(catalogue: dict[str, list[Entry]]) -> Iterator[str]:
    everywhere = sum("error" not in ruleset for ruleset in catalogue["rulesets"])

    def limits(entry: Entry) -> str:
        return f" ({', '.join(entry['rulesets'])})" if len(entry["rulesets"]) < everywhere else ""

    yield "Rulesets"
    for ruleset in catalogue["rulesets"]:
        yield _row(ruleset["name"], ruleset.get("error") or ruleset["summary"])
        for option in ruleset["options"]:
            yield f"    --option {option['name']}={'|'.join(map(format_option, option['choices']))}"
            yield _row("", f"{option['help']} Default: {format_option(option['default'])}.")
    yield from ("", "AIs", _paragraph([ai["name"] for ai in catalogue["ais"]]), "", "Scenarios")
    for scenario in (entry for entry in catalogue["scenarios"] if "error" not in entry):
        yield _row(scenario["name"], f"{scenario['title']}: {' v '.join(scenario['teams'])}{limits(scenario)}")
    creatures = [entry for entry in catalogue["creatures"] if "error" not in entry]
    for heading, heroes in (("Heroes", True), ("Monsters", False)):
        yield from ("", heading, _paragraph([one["name"] + limits(one) for one in creatures if one["hero"] is heroes]))
    if faulty := [entry for entry in (*catalogue["scenarios"], *catalogue["creatures"]) if "error" in entry]:
        yield from ("", "Faulty files (arena check FILE gives all of a file's faults)")
        yield from (f"  {entry['name']}: {entry['error'].splitlines()[0]}" for entry in faulty)
    yield from ("", f"Your own scenarios go in {user_scenarios()}", f"Your own creatures go in {user_bestiary()}")


def _row(name: str, text: str) -> str:
    return fill(text, _WIDTH, initial_indent=f"  {name:<17} ", subsequent_indent=" " * 20)


def _paragraph(names: list[str]) -> str:
    return fill(", ".join(names), _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
