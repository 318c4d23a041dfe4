"""What the gauntlet says of a stop, an option and a hero."""

from collections.abc import Iterator
from itertools import zip_longest

from arena.campaign.appraisal import appraise
from arena.campaign.bosses import boss_scenario
from arena.campaign.choices import effects_of, why_not, with_effects
from arena.campaign.content import content, numbers_at
from arena.campaign.fights import title_of, warnings_of
from arena.campaign.growth import sheet_of
from arena.campaign.heroes import YARDSTICK, health_of, stats_of
from arena.campaign.offers import MOST_RELICS
from arena.campaign.relics import shipped
from arena.campaign.run import Encounter, Hero, Option, Run, Stop, count_names
from arena.campaign.strength import combinations_of, hero_strength
from arena.engine.rules.registry import load_ruleset
from arena.scenario.model.creature import roster
from arena.tui.render.creatures import sheet_lines
from arena.tui.render.lines import Line, Span, joined, say, wrap, wrap_all
from arena.tui.render.text import fact

_STOPS = {
    "camp": "Rest, which heals and cures the maimed, or train. Not both.",
    "trader": "Relics, growth, a surgeon and a recruit, for gold.",
    "event": "A choice to make, and no fight.",
}
_DAMAGE = f"Damage is the mean for a turn, against an {YARDSTICK}."
_MEASURES = f"{_DAMAGE} Impact counts spells and effects too."
_ESTIMATES = f"{_DAMAGE} Percentages are estimates for a whole fight."
_PRIZES = {"fight": "a reward", "elite": "a relic and growth", "boss": "a relic, growth and a full rest"}


def stop_lines(run: Run, stop: Stop) -> Iterator[Line]:
    if (encounter := stop.encounter) is None:
        if event := content().events.get(stop.event):
            yield from [say(event.title, "title"), say(event.text, "dim")]
        yield say(_STOPS[stop.kind])
        return
    yield say(title_of(encounter), "title")
    yield fact("Goal", Span(content().goals[encounter.goal].text, "good"))
    if bonus := content().bonuses.get(encounter.bonus):
        yield fact(
            "Second goal", Span(bonus.feat.text), Span(f" (+{bonus.gold} gold)" if bonus.gold else " (+growth)", "key")
        )
    yield fact(
        "Foes", Span(count_names(roster()[name].title for name in foes_of(encounter)), "enemy"), *_waves(encounter)
    )
    yield from ([Span("◆ ", "warn"), Span(text)] for text in warnings_of(run, encounter))
    if group := content().groups.get(encounter.group):
        yield say(f"{group.about} They rush in." if group.temper == "reckless" else group.about, "dim")
    if stop.leads_to:
        yield fact("Prize", Span(f"{numbers_at(run.level).gold[stop.kind]} gold, {_PRIZES[stop.kind]}"))


def foes_of(encounter: Encounter) -> list[str]:
    """Those who are there from the start."""
    scenario = boss_scenario(encounter.scenario) if encounter.scenario else None
    units = (
        [one for one in scenario.units if one.team != scenario.teams[0].name and not one.reserve] if scenario else []
    )
    return [*(one.creature.name for one in units if one.creature), *encounter.enemies]


def _waves(encounter: Encounter) -> Iterator[Span]:
    for arrives, wave in zip(content().goals[encounter.goal].waves, encounter.waves, strict=False):
        yield Span(f"; {count_names(roster()[name].title for name in wave)} in round {arrives}")


def option_page(run: Run, option: Option, width: int, room: int) -> Iterator[Line]:
    if text := run.choices[0].text:
        yield from [say(text, "dim"), ()]
    if reason := why_not(run, option):
        yield say(f"Not now: {reason}.", "warn")
    yield from _effect_lines(run, option, f"{option.chance}%: " if option.otherwise else "")
    if option.otherwise:
        yield from _effect_lines(run, option.otherwise, f"{100 - option.chance}%: ")
    yield ()
    if option.recruit:
        yield from hero_page(run, with_effects(run, option).heroes[-1], width, room)
    elif option.relic:
        bearers = [run.hero(option.hero)] if option.hero else run.party
        yield from wrap_all((_relic_line(run, hero, option.relic) for hero in bearers), width, 2)
        yield from _relics_held(run.hero(option.hero)) if option.hero else ()
    elif not (option.growth and reason):
        after = with_effects(run, option)
        yield from wrap_all(
            filter(None, (_change_line(run, one, after.hero(one.creature)) for one in run.party)), width, 2
        )
        if option.growth:
            yield from _sheet_changes(run, run.hero(option.hero), after.hero(option.hero), width)
    if option.relic or option.growth:
        yield from [(), say(_MEASURES if option.growth else _ESTIMATES, "faint")]


def _effect_lines(run: Run, option: Option, chance: str) -> Iterator[Line]:
    return ([Span(chance, "key"), Span(text, "good" if good else "bad")] for text, good in effects_of(run, option))


def _numbers(run: Run, hero: Hero) -> dict[str, str]:
    stats, (hp, most) = stats_of(run.ruleset, hero), health_of(run.ruleset, hero)
    numbers = {"health": f"{hp}/{most}", "deals": f"{stats.deals:.1f}"}
    numbers |= {"impact": f"{appraise(run.ruleset, hero).output:.1f}", "takes": f"{stats.takes:.1f}"}
    return numbers | {"moves": str(stats.move)} | {one.label: f"{one.value}/{one.maximum}" for one in stats.reserves}


def _change_line(run: Run, before: Hero, after: Hero) -> Line:
    old, new = _numbers(run, before), _numbers(run, after)
    changes = [
        [Span(f"{key} {old.get(key, 0)} → "), Span(now, "key")] for key, now in new.items() if now != old.get(key)
    ]
    return [Span(f"{before.name}: ", "ally"), *joined(changes, ", ")] if changes else []


def _sheet_changes(run: Run, before: Hero, after: Hero, width: int) -> Iterator[Line]:
    old, new = (list(load_ruleset(run.ruleset).describe(sheet_of(run.ruleset, hero))) for hero in (before, after))
    for pair in zip_longest([row for row in old if row not in new], [row for row in new if row not in old]):
        for word, role, row in zip(("Now", "Then"), ("dim", "good"), pair, strict=True):
            if row:
                yield from wrap([Span(f"{word:<5}", role), Span(f"{row[0]} ", "dim"), Span(row[1])], width, 5)


def _relic_line(run: Run, hero: Hero, relic: str) -> Line:
    """Its numbers in that hero's hands, in a turn in which it works, and an estimate for a whole fight."""
    stats, name = stats_of(run.ruleset, hero), Span(f"{hero.name}: ", "ally")
    if len(hero.relics) >= MOST_RELICS:
        return [name, Span(f"carries {MOST_RELICS} already", "dim")]
    if not (effects := [one for one in shipped("relics")[relic].effects if stats.suits(one)]):
        return [name, Span(f"little use to one who {'shoots' if stats.shoots else 'fights up close'}", "warn")]
    bonus, heal = sum(one.bonus for one in effects), max((one.heal for one in effects), default=0)
    told = [say(f"deals {stats.deals:.1f} → {stats.deals * (1 + bonus / 100):.1f} when it works")] if bonus else []
    told += [say(f"+{stats.hazards[one.hazard]:.1f} to each struck") for one in effects if one.hazard]
    if heal:
        told.append(say(f"heals {max(1, stats.health * heal // 100)} of {stats.health}"))
    after = with_effects(run, Option("", hero=hero.creature, relic=relic))
    gains = zip(
        ("impact", "lasting"), hero_strength(run, hero), hero_strength(after, after.hero(hero.creature)), strict=True
    )
    told += [say(f"{what} about {new / old - 1:+.0%}", "key") for what, old, new in gains if new > 1.005 * old]
    told += [
        say(f"more often, as {other.name} {ability}", "good") for other, ability in combinations_of(run, hero, relic)
    ]
    return [name, *joined(told or [say("no change to its numbers", "dim")], ", ")]


def _relics_held(hero: Hero) -> Iterator[Line]:
    return ([Span(f"{name}: ", "key"), Span(shipped("relics")[name].text)] for name in hero.relics)


def hero_page(run: Run, hero: Hero, width: int, room: int) -> Iterator[Line]:
    yield say(f"{hero.name} the {hero.creature}", "title")
    yield say(roster()[hero.creature].about, "dim")
    if hero.maimed:
        yield say("Maimed: the next fall is death. A rest or a surgeon cures it.", "bad")
    yield joined((say(f"{key} {value}") for key, value in _numbers(run, hero).items()), ", ")
    yield from _relics_held(hero)
    if gains := (*hero.gear, *hero.lessons):
        yield fact("Growth", Span(count_names(gains), "good"))
    yield ()
    yield from sheet_lines(load_ruleset(run.ruleset), sheet_of(run.ruleset, hero), width)
