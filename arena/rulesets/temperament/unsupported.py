"""The keys of a sheet that are legal but can have no effect, for `arena check` to report."""

from collections.abc import Iterator

from arena.rulesets.temperament.argument import GROUNDS
from arena.rulesets.temperament.sheet import Sheet


def unsupported(sheet: Sheet) -> Iterator[str]:
    """Each such key, with the reason."""
    beast = sheet.beast and "a beast neither argues nor listens"
    reasons = {
        "attack": beast or (not sheet.vision and "without vision it has nobody to argue with"),
        "defence": beast or (sheet.hero and "a hero is never argued with"),
    }
    for role, reason in reasons.items():
        for key in (f"{ground}_{role}" for ground in GROUNDS):
            if reason and getattr(sheet, key):
                yield f"{key} ({reason})"
