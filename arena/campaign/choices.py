"""What the player does between fights: going to a stop, and taking an option there."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import attrs

from arena.campaign.content import content
from arena.campaign.growth import grown, growth_for
from arena.campaign.heroes import healed, new_hero
from arena.campaign.offers import MOST_RELICS, bearer_choice, has_room, prize_choice, stop_choice
from arena.campaign.relics import shipped
from arena.campaign.run import Hero, Option, Run, Visit
from arena.engine.dice.rolling import derive_seed
from arena.engine.errors import ArenaError

_RECRUITS_GROWTH = 2
"""For each act that has gone by."""
_PRIZE_NAMES = {"spoils": "a reward", "growth": "a way to grow", "relic": "a relic", "recruit": "a recruit"}


def travel(run: Run, index: int) -> Run:
    if index not in run.ways:
        raise ArenaError("no path leads there now")
    run = attrs.evolve(run, visits=(*run.visits, Visit(index)))
    return run if run.encounter else attrs.evolve(run, choices=(stop_choice(run),))


def options_of(run: Run) -> tuple[Option, ...]:
    """Those of the open choice. There is always one that can be taken, even if a ruleset has changed its offers."""
    options = run.choices[0].options if run.choices else ()
    return (*options, Option("Go on")) if options and all(why_not(run, one) for one in options) else options


def why_not(run: Run, option: Option) -> str:
    """Empty if it can be taken."""
    if run.gold + option.gold < 0:
        return f"it costs {-option.gold} gold, and you have {run.gold}"
    if (option.recruit or "recruit" in option.prizes) and not has_room(run):
        return "the party has no room for another"
    if any(one and one.maims and run.hero(one.hero).maimed for one in (option, option.otherwise)):
        return "everyone is maimed already"
    if option.relic and all(len(one.relics) >= MOST_RELICS for one in run.party if option.hero in ("", one.creature)):
        return f"a hero can carry only {MOST_RELICS} relics"
    if option.growth and option.growth not in growth_for(run.ruleset, run.hero(option.hero)):
        return "it no longer suits that hero"
    return ""


def take(run: Run, option: Option) -> Run:
    if option not in options_of(run):
        raise ArenaError(f"{option.label} is not on offer")
    if reason := why_not(run, option):
        raise ArenaError(reason)
    choice, *later = run.choices
    if choice.shop and option.gold:
        later.insert(0, attrs.evolve(choice, options=tuple(one for one in choice.options if one != option)))
    pick = option.label
    if option.otherwise and run.random("chance").randrange(100) >= option.chance:
        option = option.otherwise
        pick += f" ({option.label.lower()})"
    if option.relic and not option.hero:
        later.insert(0, bearer_choice(run, option.relic))
    else:
        pick = f"{option.label}: {option.relic}" if option.relic else pick
        run = run.with_visit(picks=(*run.visits[-1].picks, pick))
    return draw_prizes(attrs.evolve(with_effects(run, option), choices=tuple(later)))


def draw_prizes(run: Run) -> Run:
    """Open the next choice that has been earned, unless one is open."""
    while run.prizes and not run.choices:
        choice = prize_choice(run, run.prizes[0])
        run = attrs.evolve(run, prizes=run.prizes[1:], choices=(choice,) if choice.options else ())
    return run


def with_effects(run: Run, option: Option) -> Run:
    """The run as the option would leave it, if its chance came off."""
    heroes = [hero if hero.died else _affected(run, hero, option) for hero in run.heroes]
    return attrs.evolve(
        run,
        heroes=(*heroes, *([_recruit(run, option.recruit)] if option.recruit else [])),
        gold=run.gold + option.gold,
        omens=(*run.omens, option.omen) if option.omen else run.omens,
        prizes=(*option.prizes, *run.prizes),
    )


def _affected(run: Run, hero: Hero, option: Option) -> Hero:
    chosen = hero.creature == option.hero
    if chosen and option.growth:
        hero = grown(hero, growth_for(run.ruleset, hero)[option.growth])
    return attrs.evolve(
        healed(run.ruleset, hero, option.heal) if option.heal else hero,
        relics=(*hero.relics, option.relic) if chosen and option.relic else hero.relics,
        maimed=(hero.maimed and not option.cure) or (chosen and option.maims),
        carried=() if option.refill else hero.carried,
    )


def _recruit(run: Run, creature: str) -> Hero:
    """One who joins late has learnt something on the way: the same when it is offered as when it is taken."""
    hero, random = new_hero(creature, run.ruleset), Random(derive_seed(run.seed, creature))
    for _ in range(_RECRUITS_GROWTH * run.stop.act):
        if gains := list(growth_for(run.ruleset, hero).values()):
            hero = grown(hero, random.choice(gains))
    return hero


def effects_of(run: Run, option: Option) -> Iterator[tuple[str, bool]]:
    """Each thing that it does, in words, and whether that is good."""
    if option.growth and (gain := growth_for(run.ruleset, run.hero(option.hero)).get(option.growth)):
        yield gain.help, True
        if gain.cost:
            yield f"Costs {gain.cost} of {run.hero(option.hero).experience} experience.", False
    if option.relic:
        yield shipped("relics")[option.relic].text, True
    if option.prizes:
        names = ("another" if one == last else _PRIZE_NAMES[one] for last, one in pairwise(("", *option.prizes)))
        yield f"Choose {', then '.join(names)}.", True
    if option.heal >= 100:
        yield "Every wound closes.", True
    elif option.heal:
        yield (
            f"Everyone {'regains' if option.heal > 0 else 'loses'} {abs(option.heal)}% of full health.",
            option.heal > 0,
        )
    if option.cure:
        yield "The maimed are made whole.", True
    if option.refill:
        yield "Spells, potions and ammunition come back.", True
    if option.maims:
        yield f"{run.hero(option.hero).name} is maimed, and will die at the next fall.", False
    if option.omen:
        twist = content().twists[option.omen]
        yield f"Next fight: {twist.text}", twist.helps
    if option.gold:
        yield f"{'Gain' if option.gold > 0 else 'Pay'} {abs(option.gold)} gold.", option.gold > 0
