"""How a run ended: a few lines to share, a line of the player's records, and the morgue file."""

from collections.abc import Iterator
from textwrap import wrap

from arena.campaign.content import content
from arena.campaign.fights import title_of
from arena.campaign.run import Hero, Run, Stop, Visit, count_names
from arena.scenario.text import counted
from arena.storage import RunRecord

_LETTERS = {"fight": "f", "elite": "E", "boss": "B", "camp": "c", "trader": "t", "event": "?"}
_SIGNS = {"defeat": "X", "draw": "=", "abandoned": "-"}
_ENDS = {"defeat": "Fell", "draw": "Fought to a draw", "abandoned": "Gave up"}
_WIDTH = 78
REGRET_HEADING = "The costliest decision"


def length_of(run: Run) -> int:
    """The stops on any one way through."""
    return len({(stop.act, stop.step) for stop in run.route})


def cleared(run: Run) -> int:
    """The stops that it has got past."""
    return len(run.visits) - (run.visits[-1].verdict != "victory")


def whereabouts(run: Run) -> str:
    if not run.level:
        return f"arena {run.visits[-1].stop // 2 + 1} of {length_of(run) // 2 + 1}"
    return f"act {run.stop.act + 1}, {content().acts[run.stop.act].name.lower()}"


def help_of(run: Run) -> dict[str, int]:
    return run.help | ({"changed players": 1} if run.practised else {})


def record_text(run: Run) -> str:
    """Plain ASCII in short lines, which survive any chat window."""
    return "\n".join(_record_lines(run))


def _record_lines(run: Run) -> Iterator[str]:
    facts = [
        run.ruleset,
        f"level {run.level}" if run.level else "",
        f"seed of {run.day}" if run.day else f"seed {run.seed}",
    ]
    track = "".join(_SIGNS.get(visit.verdict or "") or _LETTERS[run.route[visit.stop].kind] for visit in run.visits)
    yield "Tabletop Arena gauntlet"
    yield ", ".join(fact for fact in (*facts, f"attempt {run.attempt}" if run.attempt > 1 else "") if fact)
    yield f"[{track.ljust(length_of(run), '.')}] {cleared(run)}/{length_of(run)} in {counted(_rounds(run), 'round')}"
    if run.ending == "victory":
        yield "Won the gauntlet!"
    elif run.ending:
        yield f"{_ENDS[run.ending]} in {whereabouts(run)}"
    for hero in run.heroes:
        yield f"  {hero.name} the {hero.creature}: {f'died in fight {hero.died}' if hero.died else 'lived'}"
    yield f"Enemy: {run.strength}"
    yield f"Help taken: {', '.join(f'{kind} x{times}' for kind, times in help_of(run).items()) or 'none'}"


def _rounds(run: Run) -> int:
    return sum(visit.rounds for visit in run.visits)


def record_of(run: Run) -> RunRecord:
    """Only a first attempt counts as the day's."""
    return RunRecord(
        run.id,
        run.ruleset,
        run.seed,
        cleared(run),
        arenas=length_of(run),
        survivors=len(run.party),
        rounds=_rounds(run),
        strength=run.strength,
        help=help_of(run),
        daily=bool(run.day) and run.attempt == 1,
        party=tuple(hero.creature for hero in run.heroes),
        text=record_text(run),
        level=run.level,
    )


def morgue_text(run: Run, regret: str = "") -> str:
    """`regret` tells of the last fight's costliest decision."""
    sections = {
        "Hardships": [f"{one.name}: {one.text}" for one in content().levels[1 : run.level]],
        "The route": [_visit_line(run, run.route[visit.stop], visit) for visit in run.visits],
        "The builds": [_build_line(hero) for hero in run.heroes],
        "The last rounds": list(run.last_rounds),
        REGRET_HEADING: [regret] if regret else [],
    }
    lines = [record_text(run)]
    for heading, entries in sections.items():
        rows = [row for one in entries for row in wrap(one, _WIDTH, initial_indent="  ", subsequent_indent="    ")]
        lines += ["", heading, *rows] if rows else []
    return "\n".join(lines) + "\n"


def _visit_line(run: Run, stop: Stop, visit: Visit) -> str:
    told = [f"{stop.act + 1}.{stop.step + 1} {stop.kind}:"]
    if encounter := stop.encounter:
        told.append(title_of(encounter) + ("," if encounter.scenario else f" ({count_names(encounter.enemies)}),"))
        told.append(f"{visit.verdict} in round {visit.rounds}." if visit.rounds else "given up.")
    if stop.event:
        told.append(f"{content().events[stop.event].title}.")
    if visit.bonus:
        told.append("Second goal met.")
    if visit.fell:
        told.append(f"Fell: {', '.join(run.hero(who).name for who in visit.fell)}.")
    return " ".join([*told, *(f"{pick}." for pick in visit.picks)])


def _build_line(hero: Hero) -> str:
    parts = (("relics", hero.relics), ("gear", hero.gear), ("training", hero.lessons))
    gains = "; ".join(f"{heading}: {count_names(names)}" for heading, names in parts if names)
    return f"{hero.name} the {hero.creature}: {gains or 'unchanged'}"
