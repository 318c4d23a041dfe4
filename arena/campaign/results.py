"""From a fight's end back to the run: wounds, deaths, gold and prizes."""

from collections import Counter
from collections.abc import Mapping

import attrs

from arena.campaign.choices import draw_prizes
from arena.campaign.content import content, numbers_at
from arena.campaign.fights import party_team
from arena.campaign.run import Hero, Run, Verdict
from arena.engine.rules.registry import load_ruleset
from arena.engine.serial.codec import encode
from arena.engine.state.components import Fate, Out
from arena.engine.state.events import RoundBegan
from arena.engine.state.picture import picture_of
from arena.engine.turns.playable import PlayableBattle
from arena.scenario.feats import History

_UNHARMED = (Fate.ESCAPED, Fate.FLED, Fate.SURRENDERED)
_LAST_ROUNDS, _LAST_LINES = 2, 40


def after_fight(run: Run, battle: PlayableBattle, history: History, help_taken: Mapping[str, int]) -> Run:
    """Anything but a victory ends the run."""
    stop, outcome, numbers = run.stop, battle.outcome, numbers_at(run.level)
    team = party_team(battle.terms)
    verdict: Verdict = "draw" if not outcome or not outcome.winner else "victory" if outcome.won(team) else "defeat"
    fell = tuple(hero.creature for hero in run.party if verdict == "defeat" or _has_fallen(battle, hero.creature))
    for hero in run.party:
        dies = hero.creature in fell and (hero.maimed or verdict == "defeat" or not numbers.maiming)
        after = attrs.evolve(hero, died=run.number) if dies else _survivor(hero, battle, numbers.mending)
        run = run.with_hero(attrs.evolve(after, maimed=hero.maimed or hero.creature in fell))
    if not run.party:  # Only a summoned creature or a captive was left to win it.
        verdict = "defeat"
    bonus = content().bonuses.get(stop.encounter.bonus) if stop.encounter else None
    earned = bonus if bonus and verdict == "victory" and bonus.feat.met(team, history, picture_of(battle)) else None
    run = _with_help(run, help_taken).with_visit(verdict=verdict, rounds=battle.round, bonus=bool(earned), fell=fell)
    if verdict != "victory" or not stop.leads_to:
        return attrs.evolve(run, ending=verdict, last_rounds=_last_rounds(battle, history))
    if stop.kind == "boss":
        rested = (attrs.evolve(hero, wounds=0, carried=(), maimed=False) for hero in run.heroes)
        run = attrs.evolve(run, heroes=tuple(rested))
    gold = run.gold + numbers.gold[stop.kind] + (earned.gold if earned else 0)
    prizes = (*content().prizes[stop.kind], *(earned.prizes if earned else ()))
    return draw_prizes(attrs.evolve(run, gold=gold, prizes=prizes, omens=(), save=""))


def abandoned(run: Run, help_taken: Mapping[str, int]) -> Run:
    run = run.with_visit(verdict="abandoned") if run.encounter else run
    return attrs.evolve(_with_help(run, help_taken), ending="abandoned", choices=(), prizes=())


def _with_help(run: Run, help_taken: Mapping[str, int]) -> Run:
    return attrs.evolve(run, help=dict(Counter(run.help) + Counter(help_taken)))


def _has_fallen(battle: PlayableBattle, who: str) -> bool:
    out = battle.find(who, Out)
    return out.fate not in _UNHARMED if out else not battle.standing(who)


def _survivor(hero: Hero, battle: PlayableBattle, mending: int) -> Hero:
    who, health = hero.creature, battle.health[hero.creature]
    wounds = health.maximum - (1 if _has_fallen(battle, who) else max(1, health.hp))
    lasting = (store[who] for kind, store in battle.stores.items() if kind.lasting and who in store)
    carried = tuple(sorted(map(encode, lasting), key=str))
    experience = hero.experience + load_ruleset(battle.terms.ruleset).experience(battle, who)
    return attrs.evolve(hero, wounds=max(0, wounds * (100 - mending) // 100), carried=carried, experience=experience)


def _last_rounds(battle: PlayableBattle, history: History) -> tuple[str, ...]:
    events = [entry.event for entries in history for entry in entries if party_team(battle.terms) in entry.seen_by]
    rounds = [index for index, event in enumerate(events) if isinstance(event, RoundBegan)][-_LAST_ROUNDS:]
    lines = (event.words(battle.name) for event in events[rounds[0] if rounds else 0 :])
    return tuple(line[0].upper() + line[1:] for line in lines if line)[-_LAST_LINES:]
