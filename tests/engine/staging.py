from arena.testing.stage import stage
from tests.standin import STANDIN


def staged(drawing, **given):
    """A stand-in fight in which anyone without a sheet has the plainest."""
    letters = {"hero" if glyph == "@" else glyph for glyph in drawing if glyph.isalpha() or glyph == "@"}
    return stage(drawing, STANDIN, **{letter: {} for letter in letters} | given)
