"""Sets up the fight at a stop, with the party as it is now."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from random import Random

import attrs

from arena.ai.registry import DEFAULT_AI
from arena.campaign.bosses import boss_scenario, boss_setup
from arena.campaign.content import Attack, Bonus, GoalKind, Place, content
from arena.campaign.heroes import entrant_of
from arena.campaign.relics import shipped
from arena.campaign.run import Encounter, Run
from arena.campaign.sites import ANCHORS, draw_site, floor_near, spread_out
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError
from arena.engine.map.squares import COMPASS, Square, distance, shifted
from arena.engine.map.terrain import DOOR, EXIT
from arena.engine.state.components import Component, Condition, Conditions, Prop, PropKind
from arena.engine.state.relics import Relics
from arena.engine.state.setup import Placed, Recruit, Setup
from arena.engine.state.terms import Goal, Objective, Team, Terms
from arena.engine.state.triggers import Trigger, WarnedAttacks
from arena.engine.turns.start import deploy
from arena.scenario.generate.skirmish import Entrant, skirmish, unit_specs
from arena.scenario.model.creature import roster
from arena.scenario.model.labels import names_and_labels
from arena.storage import PERSON

PARTY, FOES = "party", "foes"
LEADER, CAPTIVE, IDOL = "leader", "captive", "idol"
CAPTIVES_KIND = "guard"
_BOUND = Conditions((Condition("stunned", plain=True),))
"""So the player has no turns to pass for it."""
_ROUTS, _TIRING = ("rout", "leader's rout"), ("foes tire", "party tires")
_SEEDS = 1_000_000
_PLACING_STEPS = 2
_IDOL_BLOWS = 2
_VANGUARD = 3
"""How far ahead of their end the followers begin, so that the first round is not spent on walking."""
_LEADERS_HEALTH = 140
"""In percent, so that it does not fall to the first volley."""

Places = Mapping[str, Square]


def fight_seed(run: Run, index: int | None = None) -> int:
    """For the stop with that index, or else the one that the party is at."""
    return derive_seed(run.seed, f"fight {run.visits[-1].stop if index is None else index}") % _SEEDS


def twists_of(run: Run, encounter: Encounter) -> list[str]:
    group, bonus = content().groups.get(encounter.group), content().bonuses.get(encounter.bonus)
    goal = content().goals[encounter.goal]
    names = (goal.twist, group.twist if group else "", encounter.twist, bonus.twist if bonus else "", *run.omens)
    return [name for name in dict.fromkeys(names) if name]


def title_of(encounter: Encounter) -> str:
    if encounter.scenario:
        return boss_scenario(encounter.scenario).title
    if not encounter.group:
        return encounter.site.capitalize()
    return f"{encounter.group} at {encounter.site}"


def party_team(terms: Terms) -> str:
    """A boss's scenario has names of its own for the teams."""
    return terms.teams[0].name


def _bonus_line(bonus: Bonus) -> str:
    return f"Second goal: {bonus.feat.text}."


def bonus_in(terms: Terms) -> Bonus | None:
    """The second goal that a fight's brief names, so that its save needs no run beside it."""
    return next((one for one in content().bonuses.values() if terms.brief.startswith(_bonus_line(one))), None)


def warnings_of(run: Run, encounter: Encounter) -> Iterator[str]:
    """All that is special about a fight, but its goals."""
    if encounter.scenario:
        yield boss_scenario(encounter.scenario).brief
    for trait in encounter.traits:
        yield f"{trait} {roster()[encounter.enemies[0]].title}: {shipped('traits')[trait].text}"
    if attack := _attack_of(encounter):
        yield f"The {roster()[encounter.enemies[0]].title} {attack.text}"
    yield from (content().twists[name].text for name in twists_of(run, encounter))


def _attack_of(encounter: Encounter) -> Attack | None:
    return content().attacks.get(content().groups[encounter.group].attack) if encounter.group else None


def _leader(encounter: Encounter) -> Entrant:
    carried: list[Component] = [WarnedAttacks((attack.warned,))] if (attack := _attack_of(encounter)) else []
    if encounter.traits:
        carried.append(Relics(tuple(shipped("traits")[name] for name in encounter.traits)))
    title = roster()[encounter.enemies[0]].title
    name = (
        " ".join([*encounter.traits, title]).lower()
        if encounter.traits or encounter.enemies.count(encounter.enemies[0]) == 1
        else f"lead {title}"
    )
    return Entrant(encounter.enemies[0], LEADER, name, carried=tuple(carried))


def _control(run: Run, encounter: Encounter) -> str:
    """Only the default AI has tempers."""
    group = content().groups.get(encounter.group)
    return f"{DEFAULT_AI}:{group.temper}" if group and run.strength == DEFAULT_AI else run.strength


def _trigger(twist: str, terms: Terms, heroes: tuple[str, ...]) -> Trigger:
    """Squares are marked round the heroes, and not round a captive, who could not leave them."""
    trigger, teams = content().twists[twist].trigger, {PARTY: terms.teams[0].name, FOES: terms.teams[1].name}
    affect = (attrs.evolve(one, who=tuple(teams.get(name, name) for name in one.who)) for one in trigger.affect)
    warn = (
        attrs.evolve(one, around=tuple(who for name in one.around for who in (heroes if name == PARTY else (name,))))
        for one in trigger.warn
    )
    return attrs.evolve(trigger, affect=tuple(affect), warn=tuple(warn))


def setup_of(run: Run, index: int | None = None, places: Places | None = None) -> Setup:
    """The fight at the stop with that index, or else at the party's. `places` moves heroes from their usual squares."""
    encounter, seed = (run.stop if index is None else run.route[index]).encounter, fight_seed(run, index)
    if encounter is None:
        raise ArenaError("there is no fight here")
    party = [entrant_of(run.ruleset, hero) for hero in sorted(run.party, key=lambda one: -roster()[one.creature].might)]
    teams = Team(PARTY, PERSON), Team(FOES, _control(run, encounter))
    if encounter.scenario:
        setup = boss_setup(run, encounter, party)
    elif encounter.group:
        setup = _at_site(run, encounter, party, teams, Random(seed))
    else:
        setup = skirmish(run.ruleset, party, encounter.enemies, seed=seed, landscape=encounter.site, teams=teams)
    bonus, twists = content().bonuses.get(encounter.bonus), content().twists
    brief = [_bonus_line(bonus)] if bonus else []
    group = content().groups.get(encounter.group)
    endings = (*(() if group is None else _ROUTS[:1] if group.elite else _ROUTS), *_TIRING)
    brief += [*warnings_of(run, encounter), *filter(None, (twists[name].text for name in endings))]
    terms = attrs.evolve(setup.terms, name=title_of(encounter), brief="\n".join(brief), ground_acts=True)
    heroes = tuple(hero.creature for hero in run.party)
    triggers = (*setup.triggers, *(_trigger(name, terms, heroes) for name in (*twists_of(run, encounter), *endings)))
    recruits = tuple(attrs.evolve(one, square=(places or {}).get(one.id, one.square)) for one in setup.recruits)
    return attrs.evolve(setup, terms=terms, triggers=triggers, recruits=recruits)


def _at_site(
    run: Run, encounter: Encounter, party: Sequence[Entrant], teams: tuple[Team, Team], random: Random
) -> Setup:
    goal, bonus = content().goals[encounter.goal], content().bonuses.get(encounter.bonus)
    rows = draw_site(encounter.site, random, exits=any(one.goal is Goal.ESCAPE for one in goal.party))
    adds, taken = bonus.adds if bonus else "", list[Square]()

    def place(anchor: Place, dx: int = 0, dy: int = 0) -> Square:
        x, y = ANCHORS[anchor]
        taken.append(spread_out(floor_near(rows, (x + dx, y + dy)), taken))
        return taken[-1]

    ambush = goal.start == "middle"
    flanks: Iterator[Place] = cycle(("east", "west") if ambush else ("east",))
    cast = [(one, place(goal.start), 1) for one in party]
    if adds == CAPTIVE:
        cast.append(
            (
                Entrant(CAPTIVES_KIND, CAPTIVE, CAPTIVE, carried=(_BOUND,)),
                place(goal.start, 0, random.choice((-3, 3))),
                1,
            )
        )
    friends = len(cast)
    cast.append((_leader(encounter), place(next(flanks), -1), 1))
    cast += [(Entrant(name), place(next(flanks), 0 if ambush else -_VANGUARD), 1) for name in encounter.enemies[1:]]
    for arrives, wave in zip(goal.waves, encounter.waves, strict=False):
        corner = random.choice((-3, 3))
        cast += [(Entrant(name), place(next(flanks), 0, corner), arrives) for name in wave]
    props = []
    if adds == IDOL:
        square = place("east", -3, random.choice((-3, 3)))
        props.append(Placed(IDOL, Prop(PropKind.FIXTURE, IDOL, "&", (square,), health=_IDOL_BLOWS)))
    own, foes = (_objectives(wanted, goal, rows, len(party)) for wanted in (goal.party, goal.foes))
    teams = attrs.evolve(teams[0], objectives=own), attrs.evolve(teams[1], objectives=foes)
    terms = Terms("", run.ruleset, teams, theme=content().acts[content().sites[encounter.site].act].theme)
    return Setup(terms, rows, tuple(_recruits(run.ruleset, cast, friends, teams)), tuple(props))


def _recruits(
    ruleset: str, cast: Sequence[tuple[Entrant, Square, int]], friends: int, teams: tuple[Team, Team]
) -> Iterator[Recruit]:
    """Each comes with its square and its round. The first so many are of the first team."""
    units = unit_specs([one for one, _, _ in cast], friends, teams)
    for (one, square, arrives), unit, (name, label) in zip(cast, units, names_and_labels(units, teams), strict=True):
        health = _LEADERS_HEALTH if one.id == LEADER else 100
        yield attrs.evolve(one.recruit(ruleset, unit, name, label, square), arrives=arrives, health_percent=health)


def _objectives(wanted: Sequence[Objective], goal: GoalKind, rows: Sequence[str], heroes: int) -> tuple[Objective, ...]:
    anchor = ANCHORS[goal.ground]
    ground = tuple(at for at in floor_near(rows, anchor) if distance(at, anchor) <= 1)
    return tuple(
        attrs.evolve(one, squares=ground if one.goal is Goal.HOLD else (), count=min(one.count, heroes))
        for one in wanted
    )


def starting_squares(run: Run) -> tuple[dict[str, Square], list[Square]]:
    """Where each hero stands unless it is placed, and where it can be: a short walk from any of those squares."""
    battle = deploy(setup_of(run), 0)
    usual = {hero.creature: battle.squares[hero.creature] for hero in run.party}
    others = [at for who in battle.squares if who not in usual for at in battle.body(who)]
    others += [at for prop in battle.all(Prop).values() for at in prop.squares]
    zone = list(usual.values())
    for _ in range(_PLACING_STEPS):
        beside = dict.fromkeys(shifted(at, direction) for at in zone for direction in COMPASS)
        walkable = (at for at in beside if battle.grid[at].cost and battle.grid[at] not in (DOOR, EXIT))
        zone += [at for at in walkable if at not in zone and at not in others]
    return usual, zone
