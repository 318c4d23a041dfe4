"""What every ruleset must hold to, checked under seeded random play. Each check raises AssertionError."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import takewhile
from math import fsum, sqrt
from operator import or_
from random import Random
from typing import Any

import attrs

from arena.ai.random_player import RandomPlayer, random_picks
from arena.engine.actions.action import Purpose
from arena.engine.actions.decision import Decision
from arena.engine.actions.forecast import Forecast
from arena.engine.actions.slots import Command
from arena.engine.dice.rolling import SeededDice
from arena.engine.errors import IllegalCommand
from arena.engine.features.registry import ACTION_IDS
from arena.engine.map.terrain import ACTIVE_TERRAINS, FLOOR
from arena.engine.serial.codec import decode, encode
from arena.engine.serial.snapshot import restore, snapshot
from arena.engine.state.components import Fate, Health, Hidden, Prop, PropKind
from arena.engine.state.events import Attacked, Collided, Downed, Event, Fell, Hurt, TurnBegan
from arena.engine.state.knowledge import look
from arena.engine.state.occupancy import fits, taken
from arena.engine.state.picture import Picture, picture_of
from arena.engine.state.setup import Setup
from arena.engine.turns.playable import PlayableBattle
from arena.engine.turns.start import deploy, start
from arena.scenario.loading import load_scenario

_ENGINE_ACTIONS = ("move", "leave", "end", "pass")
_SIGMAS = 4.5


def _require(holds: object, claim: str) -> None:
    if not holds:
        raise AssertionError(claim)


def eager_command(decision: Decision) -> Command:
    """Random, but drawn towards enemies and slow to leave, so that the rules of close combat come up."""
    rng, view = decision.random(), decision.view
    command = RandomPlayer().choose(view, decision)
    wandering = command.action in _ENGINE_ACTIONS or rng.random() < 0.3
    if decision.reaction or not wandering or not view.enemies or rng.random() < 0.15:
        return command
    attacks = [offer for offer in decision.offers if offer.purpose is Purpose.ATTACK and not offer.blocked]
    if attacks:
        attack = rng.choice(attacks)
        return attack.command(*random_picks(attack, rng))
    grid = view.known.grid
    steps = grid.grounds[1, False].towards[grid.mask(enemy.square for enemy in view.enemies if enemy.square)]
    closest = min(decision.reach, key=lambda at: steps[at[1] * grid.width + at[0]], default=None)
    return command if closest is None else Command("move", picks=(closest,))


def random_play(setup: Setup, seed: int, limit: int | None = None) -> Iterator[tuple[PlayableBattle, Command]]:
    """The battle before each command of one fight, and that command."""
    battle, made = start(setup, seed), 0
    while not battle.over and made != limit:
        command = eager_command(battle.decision)
        yield battle, command
        battle.apply(command)
        made += 1


def check_offers(setup: Setup, seed: int, limit: int = 120) -> None:
    """Every offered command has a forecast and applies; an illegal one raises and changes nothing."""
    rng = Random(seed)
    for battle, _ in random_play(setup, seed, limit):
        decision, before = battle.decision, snapshot(battle)
        known = snapshot(decision.view.known)
        keys = [(offer.action, offer.variant) for offer in decision.offers]
        _require(len(keys) == len(set(keys)), f"two offers share an id and a variant: {keys}")
        _require(decision.prompt, "a decision has no prompt")
        illegal = [Command("no-such-action"), Command("move", picks=((-5, -5),))]
        for offer in decision.offers:
            _require(offer.label and offer.help and offer.group and offer.cost, f"{offer} is not fully described")
            _require(
                offer.action
                in (*battle.rules.action_ids, *battle.rules.later_action_ids, *_ENGINE_ACTIONS, *ACTION_IDS),
                f"{offer} is not in action_ids",
            )
            illegal.append(offer.command("no-such-pick"))
            if offer.blocked:
                illegal.append(offer.command())
                continue
            picks = random_picks(offer, rng)
            _require(isinstance(offer.forecast(*picks), Forecast), f"{offer} gives no forecast")
            offer.overlays()
            battle.clone().apply(offer.command(*picks))
        for command in illegal:
            with suppress(IllegalCommand):
                battle.apply(command)
                _require(False, f"{command} was accepted")
        _require(snapshot(battle) == before, "a clone, an offer or an illegal command changed the battle")
        _require(snapshot(decision.view.known) == known, "an offer or a forecast changed the view")


def check_ends(setup: Setup, seed: int) -> None:
    """The fight ends, and no two standing creatures share a square when a turn is decided."""
    most = (setup.terms.round_limit + 1) * 400 * len(setup.recruits)
    for made, (battle, _) in enumerate(random_play(setup, seed)):
        _require(made < most, "the fight does not end")
        if not battle.decision.reaction:
            filled = [square for who in battle.squares if battle.standing(who) for square in battle.body(who)]
            _require(len(filled) == len(set(filled)), f"two creatures share a square: {battle.squares}")


def _through_json(data: Any) -> Any:
    return json.loads(json.dumps(data))


def check_twin(setup: Setup, seed: int, limit: int = 200) -> None:
    """A twin saved and reloaded after each command stays equal, as do its events and pictures."""
    twin = start(setup, seed)
    for battle, command in random_play(setup, seed, limit):
        saved = _through_json(snapshot(twin))
        _require(saved == snapshot(battle), f"the twin differs before {command}")
        _require(encode(twin.news) == encode(battle.news), "the twin's events differ")
        for entry in battle.news:
            reloaded = decode(_through_json(encode(entry.event)), Event)
            _require(reloaded.words(battle.name) == entry.event.words(battle.name), f"{entry} does not reload")
        picture = picture_of(battle)
        _require(decode(_through_json(encode(picture)), Picture) == picture, "the picture does not reload")
        twin = restore(saved)
        twin.apply(command)


def check_secrets(setup: Setup, seed: int, limit: int = 120) -> int:
    """Changing what a side cannot know changes nothing that it is shown. Returns how often an enemy was unseen."""
    rng, tried = Random(seed), 0
    for battle, _ in random_play(setup, seed, limit):
        team, other = battle.decision.team, battle.clone()
        other.dice = SeededDice(rng.getrandbits(64))
        unseen = [who for who in battle.enemies(battle.decision.actor) if who not in battle.seen[team]]
        for who in unseen:
            _disturb(other, team, who, rng)
        other.put("planted", Prop(PropKind.TRAP, "rockfall", "^", (rng.choice([*battle.decision.reach, (0, 0)]),)))
        tried += bool(unseen)
        for shown, altered in zip(_shown(battle, seed), _shown(other, seed), strict=True):
            _require(shown == altered, f"what {team} is shown depends on the unseen {unseen}:\n{shown}\n{altered}")
    return tried


def _disturb(battle: PlayableBattle, team: str, who: str, rng: Random) -> None:
    unit, health, grid = battle.units[who], battle.health[who], battle.grid
    battle.health[who] = Health(rng.randint(1, max(1, health.maximum)), health.maximum)
    for _ in range(20):
        square, trial = (rng.randrange(grid.width), rng.randrange(grid.height)), battle.clone()
        if fits(battle, unit, square):
            trial.place(who, square)
            look(trial)
            if who not in trial.seen[team] or battle.find(who, Hidden):
                battle.place(who, square)
                return


def _shown(battle: PlayableBattle, seed: int) -> list[object]:
    decision, rng = battle.decision, Random(seed)
    picture = attrs.asdict(picture_of(battle).through(decision.team))
    shown: list[object] = [*snapshot(decision.view.known).items(), *picture.items(), decision.prompt]
    for offer in decision.offers:
        shown.append((offer.action, offer.variant, offer.label, offer.help, offer.blocked))
        if not offer.blocked:
            picks = random_picks(offer, rng)
            shown.append((picks, offer.forecast(*picks)))
    return shown


def check_odds(setup: Setup, seed: int, samples: int = 200, attacks: int = 6) -> int:
    """Rolled damage agrees with the forecast, for the first few kinds of attack. Returns how many were tried."""
    rng, tried = Random(seed), set[tuple[str, str]]()
    for battle, _ in random_play(setup, seed, 400):
        decision = battle.decision
        if decision.reaction or not battle.seen[decision.team].issuperset(battle.enemies(decision.actor)):
            continue
        for offer in decision.offers:
            if offer.purpose is Purpose.ATTACK and (offer.action, offer.variant) not in tried and not offer.blocked:
                picks = random_picks(offer, rng)
                forecast = offer.forecast(*picks)
                plain = forecast.harms and not (forecast.delay or forecast.path)
                if plain and _agrees(battle, offer.command(*picks), forecast, samples, rng):
                    tried.add((offer.action, offer.variant))
            if len(tried) >= attacks:
                return len(tried)
    return len(tried)


def _agrees(battle: PlayableBattle, command: Command, forecast: Forecast, samples: int, rng: Random) -> bool:
    """Damage is compared up to the target's health, since a second blow may not be struck at the fallen."""
    harm, actor = forecast.harms[0], battle.decision.actor
    cap, total, lost, felled, told = max(1, battle.health[harm.target].hp), 0, 0, 0, False
    for _ in range(samples):
        trial = battle.clone()
        trial.dice = SeededDice(rng.getrandbits(64))
        news = list(trial.apply(command))
        while not trial.over and trial.decision.reaction:
            news += trial.apply(trial.decision.default)
        events = list(
            takewhile(lambda event: not isinstance(event, TurnBegan | Collided), (entry.event for entry in news))
        )
        blows = [event for event in events if isinstance(event, Attacked)]
        wounds = [event for event in events if isinstance(event, Hurt) and not event.cause]
        lost += min(cap, sum(one.amount for one in wounds if (one.source, one.who) == (actor, harm.target)))
        # A collision or a chasm after the blow is an effect of its own in the forecast.
        falls = (event for event in events if isinstance(event, Fell | Downed) and event.who == harm.target)
        felled += any(isinstance(fall, Downed) or fall.fate is not Fate.PLUNGED for fall in falls)
        told = told or bool(blows)
        total += min(cap, sum(blow.damage for blow in blows if (blow.who, blow.target) == (actor, harm.target)))
    mean = harm.odds.mean_up_to(cap)
    variance = fsum(share * (min(cap, amount) - mean) ** 2 for amount, share in harm.odds.damage.items())
    margin = _SIGMAS * sqrt(variance / samples) + 2 * min(cap, max(harm.odds.damage)) / samples
    if told:
        _require(abs(total / samples - mean) <= margin, f"{command} deals {total / samples}, not {mean}")
        _require(abs(lost / samples - mean) <= margin, f"{command} takes {lost / samples} health, not {mean}")
        doubt = _SIGMAS * sqrt(max(0.0, harm.defeat * (1 - harm.defeat)) / samples) + 2 / samples
        _require(abs(felled / samples - harm.defeat) <= doubt, f"{command} fells {felled / samples}, not {harm.defeat}")
    return told


def check_ground(setup: Setup, seed: int, limit: int = 40) -> None:
    """The checks of offers, saving and secrets hold with fuel, kegs, ice and the rest strewn round the creatures."""
    rng, rows = Random(seed), [list(row) for row in setup.rows]
    battle = deploy(setup, seed)
    around = reduce(or_, (battle.grid.near[square, 1, 3] for square in battle.squares.values()))
    for x, y in battle.grid.squares(around & battle.grid.where[FLOOR] & ~taken(battle)):
        if rng.random() < 0.4:
            rows[y][x] = rng.choice(ACTIVE_TERRAINS).glyph
    strewn = attrs.evolve(setup, terms=attrs.evolve(setup.terms, ground_acts=True), rows=tuple(map("".join, rows)))
    for check in (check_offers, check_twin, check_secrets):
        check(strewn, seed, limit)


def check_conformance(scenario: str, ruleset: str, seed: int = 1) -> None:
    """Every check, on one fight of a scenario: a name, a file or a matchup."""
    setup = load_scenario(scenario).setup(ruleset, seed=seed)
    for check in (check_offers, check_ends, check_twin, check_secrets, check_odds, check_ground):
        check(setup, seed)
