from arena.engine.state.components import PropKind
from arena.engine.state.events import Did, Hurt
from arena.engine.state.occupancy import prop_squares
from arena.testing.stage import stage
from tests.standin import STANDIN


def staged(drawing, **given):
    """A stand-in fight in which anyone without a sheet has the plainest."""
    letters = {"hero" if glyph == "@" else glyph for glyph in drawing if glyph.isalpha() or glyph == "@"}
    return stage(drawing, STANDIN, **{letter: {} for letter in letters} | given)


def ground(fight):
    """The map as one text, with `&` for fire."""
    burning = fight.battle.grid.squares(prop_squares(fight.battle, PropKind.FIRE))
    rows = enumerate(fight.battle.grid.rows)
    return "\n".join("".join("&" if (x, y) in burning else one for x, one in enumerate(row)) for y, row in rows)


def hurt_by(fight, cause):
    return [event.who for event in fight.happened(Hurt) if event.cause == cause]


def caught_in(fight, hazard):
    """Everyone that a hazard was rolled against, whether or not they got clear."""
    return [event.who for event in fight.happened(Did) if event.phrase.endswith(hazard)]


def effects(forecast, kind):
    return [effect for effect in forecast.effects if isinstance(effect, kind)]
