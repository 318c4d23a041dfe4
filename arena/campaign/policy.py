"""How an AI chooses between fights. It is plain on purpose: the gauntlet's difficulty is measured with it."""

from math import fsum, prod

from arena.campaign.choices import options_of, why_not, with_effects
from arena.campaign.content import content
from arena.campaign.heroes import Stats, health_of, stats_of
from arena.campaign.relics import shipped, suits
from arena.campaign.run import Hero, Option, Run

# Everything is priced as the share by which it makes one hero better for the rest of the run.
_PRIZES = {"spoils": 0.16, "growth": 0.15, "relic": 0.22, "recruit": 1.0}
_GOLD, _OMEN, _MAIMED, _SPENT = 0.003, 0.08, 0.25, 0.1
_WOUNDS = 0.7
"""The price of having no health left. A part of it costs by its square, since scratches close by themselves."""
_UNSEEN_GROWTH = 0.1
"""Of growth that changes none of a hero's numbers, such as a spell or a stance."""
_BOLD_BELOW, _CAUTIOUS_ABOVE = 0.08, 0.3
"""Of the party's ailments."""
_RICH = 50
_HOW_OFTEN = {"hit": 0.8, "turn_end": 0.6, "turn_start": 0.6, "hurt": 0.5, "kill": 0.3, "use": 0.25, "shove": 0.05}
"""The share of turns in which a relic's moment comes. Each circumstance that it needs halves that."""
_SURE = ("melee", "ranged")
_USUAL_DAMAGE = 20


def best_way(run: Run) -> int:
    """An elite when fresh, a camp when hurt, a trader when rich."""
    ailing = _ailments(run)
    liking = {
        "elite": 3 if ailing < _BOLD_BELOW else -3,
        "fight": 1 if ailing < _CAUTIOUS_ABOVE else -1,
        "camp": 4 if ailing >= _CAUTIOUS_ABOVE else 2,
        "trader": 2.5 if run.gold >= _RICH else -0.5,
        "event": 1.5,
        "boss": 0,
    }
    return max(run.ways, key=lambda index: liking[run.route[index].kind])


def best_option(run: Run) -> Option:
    return max((one for one in options_of(run) if not why_not(run, one)), key=lambda one: _value(run, one))


def random_option(run: Run) -> Option:
    """Rewards at random, and the rest as well as it can: the yardstick for how much choosing rewards matters."""
    options = [one for one in options_of(run) if not why_not(run, one)]
    rewards = all(one.growth or one.relic for one in options)
    return run.random(f"pick {len(run.choices)} {options[0].label}").choice(options) if rewards else best_option(run)


def _ailments(run: Run) -> float:
    def ailing(hero: Hero) -> float:
        hp, most = health_of(run.ruleset, hero)
        return _WOUNDS * (1 - hp / most) * (1 - hp / most) + _MAIMED * hero.maimed + _SPENT * bool(hero.carried)

    return fsum(map(ailing, run.party))


def _value(run: Run, option: Option) -> float:
    if option.relic and not option.hero:
        bearers = (Option("", option.gold, hero=hero.creature, relic=option.relic) for hero in run.party)
        return max(_value(run, one) for one in bearers if not why_not(run, one))
    after = with_effects(run, option)
    value = _ailments(run) - _ailments(after) + _GOLD * option.gold + fsum(_PRIZES[one] for one in option.prizes)
    if option.recruit:
        value += _PRIZES["recruit"]
    if option.omen:
        value += _OMEN if content().twists[option.omen].helps else -_OMEN
    if option.growth:
        value += _power(after, option.hero) / _power(run, option.hero) - 1 or _UNSEEN_GROWTH
    if option.relic:
        value += _relic_worth(option.relic, stats_of(run.ruleset, run.hero(option.hero)))
    if option.otherwise:
        value += (_value(run, option.otherwise) - value) * (100 - option.chance) / 100
    return value


def _power(run: Run, creature: str) -> float:
    """The damage that a hero deals before it falls. One is added to each side's, for those who deal or take none."""
    stats = stats_of(run.ruleset, run.hero(creature))
    return (stats.deals + 1) * stats.health / (stats.takes + 1)


def _relic_worth(name: str, stats: Stats) -> float:
    """A hero who deals more makes more of any relic."""
    worths = (
        (one.bonus / 100 + one.heal / 30 + 0.5 * bool(one.hazard) + 0.25 * bool(one.status) + 0.05 * bool(one.push))
        * _HOW_OFTEN.get(one.on, 0.05)
        * prod(0.5 for circumstance in one.when if circumstance not in _SURE)
        for one in shipped("relics")[name].effects
        if suits(one, stats.shoots)
    )
    return fsum(worths) * (1 + stats.deals / _USUAL_DAMAGE)
