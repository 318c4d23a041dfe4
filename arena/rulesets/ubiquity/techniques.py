"""The attacking manoeuvres and called shots, as a table."""

import attrs

from arena.kit import Modifier
from arena.rulesets.ubiquity.pools import TALENT_DICE, Kind, Modifiers, called
from arena.rulesets.ubiquity.sheet import Sheet


@attrs.frozen(eq=False)
class Technique:
    id: str
    rule: str
    dice: int
    help: str
    passive: bool = False
    bonus: int = 0
    blows: int = 1
    rounds: int = 1
    """Fired by a weapon that is loaded."""
    kind: Kind = Kind.WOUND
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
            return called(-dice, self.name, self.rule, "accuracy" in sheet.talents)
        own = (Modifier(dice, self.name, self.rule),) if dice else ()
        return (*own, Modifier(TALENT_DICE, self.talent, self.rule)) if self.talent in sheet.talents else own


def _called(part: str, dice: int, rider: str, effect: str) -> Technique:
    said = f"{dice}; 2 or more damage also {effect}." if rider else effect
    return Technique(f"{part}_shot", "UB-31", dice, said, rider=rider, verb=f"aims for the {part} of", called=True)


ATTACK = Technique("attack", "UB-8", 0, "Skill and weapon against the defence pool.")
TOTAL_ATTACK = Technique("total_attack", "UB-9", 2, "+2, and you are Passive.", passive=True, verb="goes all out at")
CAUTIOUS_ATTACK = Technique("cautious_attack", "UB-12", -4, "-4 to attack, +2 to defence.", bonus=2)
DUAL_WIELD = Technique(
    "dual_wield", "UB-10", -4, "Both weapons, at one enemy or two: -4 and -6. Passive.", True, talent="ambidexterity"
)
OFF_HAND_PENALTY = 2
RAPID_FIRE = Technique("rapid_fire", "UB-11", -4, "Two shots, each at -4. Passive.", True, blows=2, rounds=2)
FLURRY = Technique("flurry", "UB-11", -4, "Two blows, each at -4. Passive.", True, blows=2, talent="fury")
CHARGE = Technique(
    "charge", "UB-14", 2, "Move 2 squares or more and strike at +2. Passive.", True, talent="momentum", verb="charges"
)
BURST = Technique("burst", "UB-25", 1, "3 bullets, +1.", rounds=3, verb="fires a burst at")
FULL_AUTO = Technique("full_auto", "UB-26", 3, "20 bullets, +3. Passive.", True, rounds=20, verb="riddles")
STRAFE = Technique(
    "strafe",
    "UB-27",
    3,
    "20 bullets over a group: +3, -2 a square of spread. Passive.",
    True,
    rounds=20,
    verb="strafes",
)
AIMED_SHOT = Technique(
    "aimed_shot", "UB-28", 2, "Without moving: +2, or +4 after a turn of aiming. Passive.", True, verb="aims and shoots"
)
FINISH = Technique(
    "finish", "UB-20", 0, "On the helpless, unconscious or dying: no defence.", kind=Kind.FINISH, verb="finishes"
)

VITAL_SHOT = Technique(
    "vital_shot",
    "UB-29",
    0,
    "Lose dice equal to the defence pool; every success is damage.",
    kind=Kind.VITAL,
    verb="aims for the vitals of",
    called=True,
)
CALLED_SHOTS = (
    VITAL_SHOT,
    _called("torso", -1, "", "-1; damage as usual."),
    _called("limb", -2, "slow", "halves the move"),
    _called("hand", -4, "drop", "drops the weapon"),
    _called("head", -4, "stun", "costs the next manoeuvre"),
    _called("eye", -8, "blind", "blinds"),
)
ITEM_SHOT = Technique(
    "item_shot",
    "UB-32",
    0,
    "Knock away or shatter a held weapon, at its size penalty.",
    kind=Kind.ITEM,
    verb="hit the weapon of",
    called=True,
)

DISARM = Technique(
    "disarm",
    "UB-19",
    -2,
    "Skill alone at -2, or -4 against two hands: the weapon flies.",
    kind=Kind.DISARM,
    talent="swordplay",
    verb="disarm",
)
PUSH = Technique(
    "push", "UB-15", 0, "Charge with a touch to drive it back. Passive.", True, kind=Kind.PUSH, verb="push"
)
TRIP = Technique("trip", "UB-16", 0, "A touch: beat its Strength and it falls.", kind=Kind.TRIP, verb="trip")
THROW = Technique("throw", "UB-17", 0, "A touch: beat its Strength to hurl it, prone.", kind=Kind.THROW, verb="throw")
GRAPPLE = Technique(
    "grapple",
    "UB-18",
    0,
    "A touch: hold it, or pin it by beating twice its Strength.",
    kind=Kind.GRAPPLE,
    verb="grapple",
)
