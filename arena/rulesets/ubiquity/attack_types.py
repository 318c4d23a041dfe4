"""The attacking manoeuvres and called shots of `attack_types.toml`."""

import attrs

from arena.kit import Modifier, schema
from arena.rulesets.ubiquity.pools import TALENT_DICE, BlowKind, Modifiers, called_shot_dice
from arena.rulesets.ubiquity.sheet import Sheet


@attrs.frozen(eq=False)
class AttackType:
    """A way of attacking, such as a flurry or a head shot, apart from any weapon."""

    id: str
    rule: str
    dice: int
    help: str
    passive: bool = False
    bonus: int = 0
    blows: int = 1
    rounds: int = 1
    """Fired by a weapon that is loaded."""
    kind: BlowKind = BlowKind.WOUND
    rider: str = ""
    talent: str = ""
    verb: str = ""
    called: bool = False

    @property
    def name(self) -> str:
        return self.id.replace("_", " ")

    def modifiers(self, sheet: Sheet, penalty: int = 0) -> Modifiers:
        """What it adds to an attack pool, given any penalty that depends on its target."""
        dice = self.dice - penalty
        if self.called and dice:
            return called_shot_dice(-dice, self.name, self.rule, "accuracy" in sheet.talents)
        own = (Modifier(dice, self.name, self.rule),) if dice else ()
        return (*own, Modifier(TALENT_DICE, self.talent, self.rule)) if self.talent in sheet.talents else own


_TABLE = schema.read_tables(tuple[AttackType, ...], __file__, "attack_types.toml")["attacks"]
ATTACK_TYPES = {one.id: one for one in _TABLE}
CALLED_SHOTS = tuple(one.id for one in _TABLE if one.called and one.kind is not BlowKind.ITEM)
