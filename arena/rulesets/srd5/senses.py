"""Who sees whom, and when a hiding place stops being one (S5-14)."""

from arena.kit import Battle, Cover, Did
from arena.kit.grid import UNDERGROWTH
from arena.kit.state import Hidden, reveal
from arena.rulesets.srd5.profile import Profile, active_effects, profile
from arena.rulesets.srd5.state import Zone
from arena.rulesets.srd5.terms import SQUARE
from arena.rulesets.srd5.zone_kinds import ZONE_KINDS, zone_squares


def hidden_from(battle: Battle, who: str, observer: str) -> bool:
    hidden = battle.all(Hidden).get(who)
    return hidden is not None and battle.hostile(who, observer) and battle.units[observer].team not in hidden.found_by


def sees_through(eyes: Profile, zone: str) -> bool:
    return not ZONE_KINDS[zone].obscures or (zone == "darkness" and "devil's sight" in eyes.flags)


def _out_of_sight(battle: Battle, observer: str, who: str) -> bool:
    """Whether blindness, invisibility, fog or darkness keeps its eyes from the other."""
    eyes = profile(battle, observer)
    if "blind" in eyes.flags or ("invisible" in profile(battle, who).flags and "see invisible" not in eyes.flags):
        return True
    if not battle.all(Zone) or not (murk := zone_squares(battle, lambda zone: not sees_through(eyes, zone.kind))):
        return False
    pairs = (sorted((a, b)) for a in battle.body(observer) for b in battle.body(who))
    return all(murk & battle.grid.mask(battle.grid.line(a, b)) for a, b in pairs)


def perceives(battle: Battle, observer: str, who: str) -> bool:
    """Whether it would see the other, given a clear line."""
    if who in battle.stores[Hidden] and hidden_from(battle, who, observer):
        return False
    eyes = profile(battle, observer)
    if eyes.in_plain_sight and profile(battle, who).in_plain_sight and not battle.all(Zone):
        return True
    if "averted" in eyes.flags and any(
        one.source == who and one.has("looking away") for one in active_effects(battle, observer)
    ):
        return False
    if not _out_of_sight(battle, observer, who):
        return True
    return "unconscious" not in eyes.conditions and battle.distance(observer, who) * SQUARE <= eyes.sheet.blindsight > 0


def sees(battle: Battle, observer: str, who: str) -> bool:
    if observer not in battle.squares or who not in battle.squares:
        return False
    return (battle.distance(observer, who) <= 1 or battle.in_line(observer, who)) and perceives(battle, observer, who)


def fear_sources(battle: Battle, who: str, flag: str = "afraid") -> list[str]:
    """The sources of its fear whose whereabouts its side knows."""
    seen = battle.seen[battle.units[who].team]
    return [
        one.source
        for one in active_effects(battle, who)
        if one.source in battle.squares and one.source in seen and any(flag in state.flags for state in one.states)
    ]


def in_fear(battle: Battle, who: str) -> bool:
    return any(sees(battle, who, source) for source in fear_sources(battle, who))


def concealed(battle: Battle, who: str, enemy: str) -> bool:
    apart = battle.distance(who, enemy)
    if apart <= 1:
        return False
    if not battle.in_line(enemy, who) or battle.cover(enemy, who) is Cover.THREE_QUARTERS:
        return True
    if all(battle.grid[square] is UNDERGROWTH for square in battle.body(who)):
        return True
    return _out_of_sight(battle, enemy, who) and apart * SQUARE > profile(battle, enemy).sheet.blindsight


def watchers(battle: Battle, who: str) -> list[str]:
    """The enemies who have it in plain view."""
    return [
        enemy
        for enemy in battle.enemies(who)
        if "unconscious" not in profile(battle, enemy).conditions and not concealed(battle, who, enemy)
    ]


def reveal_exposed(battle: Battle) -> None:
    """After anyone has moved: whoever has lost its concealment is found."""
    for who in [who for who in battle.all(Hidden) if who in battle.squares]:
        for enemy in watchers(battle, who):
            if hidden_from(battle, who, enemy):
                reveal(battle, who, battle.units[enemy].team)
                battle.emit(Did(who, "is seen by", enemy, rule="S5-14"))
