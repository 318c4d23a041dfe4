"""Draws up the choices between fights: rewards, camps, traders and events."""

from itertools import zip_longest
from random import Random

import attrs

from arena.campaign.content import content, numbers_at
from arena.campaign.growth import growth_for
from arena.campaign.relics import shipped
from arena.campaign.run import Choice, Option, Prize, Run

PARTY_SIZE = 3
MOST_RELICS = 4
"""For one hero, so that not all of them go to the best."""
_LARGEST_PARTY, _LARGEST_OLD_PARTY = 4, 5
_RELIC_CHANCE = 0.6
"""Of one among a fight's spoils."""
_WARES = _RECRUITS = 2


def prize_choice(run: Run, prize: Prize) -> Choice:
    """Where the relics have run out there is growth, and the other way round. It may have no options at all."""
    random, count = run.random(f"{prize} {len(run.prizes)}"), numbers_at(run.level).offers
    if prize == "recruit":
        return Choice("Who joins you?", tuple(_recruits(run, random)))
    growth, relics = _growth(run, random), _relics(run, random)
    leading = count if prize == "relic" else int(prize == "spoils" and random.random() < _RELIC_CHANCE)
    return Choice("Choose a reward", (*relics[:leading], *growth, *relics[leading:])[:count])


def bearer_choice(run: Run, relic: str) -> Choice:
    return Choice(
        "Who carries it?", tuple(Option(one.name, hero=one.creature, relic=relic) for one in run.party), relic
    )


def stop_choice(run: Run) -> Choice:
    """For a stop that is not a fight."""
    return _camp(run) if run.stop.kind == "camp" else _trader(run) if run.stop.kind == "trader" else _event(run)


def has_room(run: Run) -> bool:
    """Whether another hero can join."""
    largest = _LARGEST_PARTY if run.level else _LARGEST_OLD_PARTY
    return len(run.party) < largest and len(run.heroes) < len(content().names)


def _growth(run: Run, random: Random) -> list[Option]:
    """Everything on offer, shuffled, with the heroes taking turns. They begin with different things where they can."""
    lists: list[list[Option]] = []
    for hero in random.sample(run.party, len(run.party)):
        names, taken = list(growth_for(run.ruleset, hero)), [options[0].growth for options in lists if options]
        names = sorted(random.sample(names, len(names)), key=taken.__contains__)
        lists.append([Option(f"{hero.name}: {name}", hero=hero.creature, growth=name) for name in names])
    return [option for turn in zip_longest(*lists) for option in turn if option]


def _relics(run: Run, random: Random) -> list[Option]:
    if all(len(hero.relics) >= MOST_RELICS for hero in run.party):
        return []
    free = [name for name in shipped("relics") if all(name not in hero.relics for hero in run.heroes)]
    return [Option(name, relic=name) for name in random.sample(free, len(free))]


def _recruits(run: Run, random: Random) -> list[Option]:
    """Of kinds that the party has never had: the dead do not come back."""
    names = content().names
    free = [creature for creature in names if all(creature != hero.creature for hero in run.heroes)]
    return [Option(f"{names[one]} the {one}", recruit=one) for one in random.sample(free, min(_RECRUITS, len(free)))]


def _camp(run: Run) -> Choice:
    options = [
        Option("Rest", heal=numbers_at(run.level).rest, cure=True, refill=True),
        Option("Train", prizes=content().prizes["camp"]),
    ]
    if len(run.party) < PARTY_SIZE or not run.level:
        options.append(Option("Find a recruit", prizes=("recruit",)))
    return Choice("A camp", tuple(options), "There is time for one thing.")


def _trader(run: Run) -> Choice:
    random, prices = run.random("trader"), content().prices
    stock = {
        "relic": _relics(run, random)[:_WARES],
        "growth": _growth(run, random)[: min(_WARES, len(run.party))],
        "surgeon": [Option("The surgeon", heal=numbers_at(run.level).rest // 2, cure=True)],
        "recruit": _recruits(run, random)[:1] if has_room(run) else [],
    }
    wares = (attrs.evolve(ware, gold=-prices[kind]) for kind, listed in stock.items() for ware in listed)
    return Choice("A trader", (*wares, Option("Leave")), "Buy all that you can pay for.", shop=True)


def _event(run: Run) -> Choice:
    event = content().events[run.stop.event]
    victim = min(run.party, key=lambda hero: (hero.maimed, hero.wounds)).creature

    def aimed(option: Option) -> Option:
        otherwise = option.otherwise and aimed(option.otherwise)
        return attrs.evolve(option, hero=victim if option.maims else "", otherwise=otherwise)

    return attrs.evolve(event, options=tuple(map(aimed, event.options)))
