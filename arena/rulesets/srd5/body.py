"""Keeping a creature's size, flight and hit points in step with its form and its conditions (S5-27)."""

import attrs

from arena.kit import Battle, Fate, retire
from arena.kit.grid import CHASM, fits, nearest_room, relocate
from arena.kit.state import Health, look
from arena.rulesets.srd5.profile import Profile, profile
from arena.rulesets.srd5.state import TrueForm
from arena.rulesets.srd5.terms import SQUARES_ACROSS


def update_body(battle: Battle, who: str) -> None:
    me, unit = profile(battle, who), battle.units[who]
    if me.form_hp or who in battle.all(TrueForm):
        _update_health(battle, who, me)
    size = SQUARES_ACROSS.get(me.sheet.size, 1)
    if (size, me.flies) == (unit.full_size or unit.size, unit.flying):
        return
    if not me.flies and all(battle.grid[square] is CHASM for square in battle.body(who)):
        retire(battle, who, Fate.PLUNGED, None, "GR-6")
        return
    changed, here = (
        attrs.evolve(unit, size=size, full_size=size if size > 1 else 0, flying=me.flies),
        battle.squares[who],
    )
    # With no room anywhere for a larger body, it goes on filling the squares that it did.
    if room := here if fits(battle, changed, here) else nearest_room(battle, changed, here):
        battle.set_creature(changed, battle.sheets[who])
        if room != here:
            relocate(battle, who, room)
        look(battle)


def _update_health(battle: Battle, who: str, me: Profile) -> None:
    """A form's hit points lie on top of its own, so damage that ends the form carries over."""
    health, under = battle.health[who], battle.find(who, TrueForm)
    if under and not me.form_hp:
        maximum = max(1, health.maximum - under.added)
        battle.health[who] = Health(min(health.hp, under.hp, maximum), maximum)
        battle.drop(who, TrueForm)
    elif not under:
        battle.health[who] = Health(health.hp + me.form_hp, health.maximum + me.form_hp)
        battle.put(who, TrueForm(health.hp, me.form_hp))
