"""`arena odds`."""

from typing import Annotated, Any

from typer import Argument

from arena.cli.options import (
    BestiaryFlags,
    JsonFlag,
    OptionFlags,
    RulesetFlag,
    ScenarioArgument,
    SeedFlag,
    SetFlags,
    options_from,
    print_json,
    scenario_from,
)
from arena.engine.actions.action import Purpose
from arena.engine.dice.modifiers import Modifier
from arena.engine.errors import ArenaError
from arena.engine.turns.playable import PlayableBattle
from arena.scenario.odds import AttackOdds, attacks_on, find_unit, first_turn
from arena.scenario.text import plain


def command(
    scenario: ScenarioArgument,
    attacker: Annotated[str, Argument(metavar="ATTACKER", help="A unit's id.")],
    target: Annotated[str, Argument(metavar="TARGET", help="An enemy's id.")],
    ruleset: RulesetFlag = None,
    seed: SeedFlag = None,
    sets: SetFlags = None,
    option: OptionFlags = None,
    bestiary: BestiaryFlags = None,
    as_json: JsonFlag = False,
) -> None:
    """Work out exactly how one unit's attacks would fare on another, from where the scenario places them."""
    loaded = scenario_from(scenario, sets, bestiary)
    setup = loaded.setup(ruleset, seed=seed or 0, options=options_from(option))
    ours, theirs = find_unit(setup, attacker), find_unit(setup, target)
    if ours.team != theirs.team and theirs.team in setup.terms.alliances[ours.team]:
        raise ArenaError(f"{ours.id!r} and {theirs.id!r} are of allied teams; only enemies are attacked")
    if ours.team == theirs.team:
        raise ArenaError(f"{ours.id!r} and {theirs.id!r} are both of the team {ours.team!r}; only enemies are attacked")
    for unit in (ours, theirs):
        if unit in setup.reserves:
            raise ArenaError(f"{unit.id!r} is not on the map until a trigger brings it in")
        if unit.arrives > 1:
            raise ArenaError(f"{unit.id!r} is not on the map until round {unit.arrives}")
    battle = first_turn(setup, ours.id)
    attacks = list(attacks_on(battle, theirs.id))
    if as_json:
        print_json({"ruleset": setup.terms.ruleset, "options": [_as_json(attack) for attack in attacks]})
        return
    lines = [_heading(battle, ours.id, theirs.id)]
    for attack in attacks:
        lines += ["", *_as_text(attack)]
    if not attacks:
        lines += ["", *_why_none(battle, ours.id, theirs.id)]
        if loaded.path is None:
            lines.append("A matchup's sides start apart. To choose their squares, write a scenario file.")
    for line in lines:
        print(plain(line))


def _as_json(attack: AttackOdds) -> dict[str, Any]:
    odds = attack.harm.odds
    return {
        "action": attack.offer.action,
        "weapon": attack.offer.variant,
        "hit": odds.hit,
        "mean_damage": odds.mean,
        "defeat": attack.harm.defeat,
        "damage": {str(amount): share for amount, share in odds.damage.items()},
    }


def _heading(battle: PlayableBattle, attacker: str, target: str) -> str:
    apart = battle.distance(attacker, target)
    cover = f", {battle.cover(attacker, target).label}" if apart > 1 and battle.in_line(attacker, target) else ""
    who = f"{battle.name(attacker)} against {battle.name(target)} (health {battle.health[target].hp})"
    return f"{who} under {battle.terms.ruleset}: distance {apart}{cover}"


def _as_text(attack: AttackOdds) -> list[str]:
    harm, odds = attack.harm, attack.harm.odds
    dealt = [amount for amount in odds.damage if amount > 0]
    span = f" ({dealt[0]}-{dealt[-1]} when it hurts)" if dealt else ""
    lines = [
        attack.offer.label,
        f"  {harm.landing} {odds.hit:.1%}   mean damage {odds.mean:.2f}{span}   fells {harm.defeat:.1%}",
    ]
    for check in attack.forecast.checks:
        lines += [f"  {check}", *(f"    {_modifier(modifier)}" for modifier in check.modifiers)]
    return [*lines, *(f"  {note}" for note in attack.forecast.notes)]


def _modifier(modifier: Modifier) -> str:
    words = f"{modifier.label} {modifier.amount:+d}" if modifier.amount else modifier.label
    return f"{words:<36} {modifier.rule}".rstrip()


def _why_none(battle: PlayableBattle, attacker: str, target: str) -> list[str]:
    if not battle.in_line(attacker, target):
        return ["No attack can be made from there: the target is out of sight."]
    offers = [offer for offer in battle.decision.offers if offer.purpose is Purpose.ATTACK]
    reasons = (f"  {offer.label}: {offer.blocked or 'cannot reach this target'}" for offer in offers)
    return ["No attack can be made from there.", *reasons]
