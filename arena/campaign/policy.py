"""How an AI chooses between fights. The gauntlet's difficulty is measured with it."""

from math import fsum

from arena.campaign.choices import options_of, why_not, with_effects
from arena.campaign.content import content
from arena.campaign.heroes import health_of
from arena.campaign.run import Hero, Option, Run
from arena.campaign.strength import party_strength

# Everything is priced as the share by which it makes one hero better for the rest of the run.
_PRIZES = {"spoils": 0.2, "growth": 0.18, "relic": 0.25, "recruit": 1.0}
_GOLD, _OMEN, _MAIMED, _SPENT = 0.003, 0.08, 0.3, 0.1
_WOUNDS = 0.9
"""The price of having no health left. A part of it costs by its square, since scratches close by themselves."""
_UNSEEN_GROWTH = 0.05
"""The least for growth, since no forecast shows a longer move or a reaction."""
_BOLD_BELOW, _CAUTIOUS_ABOVE = 0.1, 0.35
"""Of the party's ailments."""
_RICH = 50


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
    if option.growth or option.relic:
        gain = len(run.party) * (party_strength(after) / party_strength(run) - 1)
        value += max(gain, _UNSEEN_GROWTH) if option.growth and gain >= 0 else gain
    if option.otherwise:
        value += (_value(run, option.otherwise) - value) * (100 - option.chance) / 100
    return value
