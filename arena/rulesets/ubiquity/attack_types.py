"""The table of attacking manoeuvres and called shots."""

import attrs

from arena.kit import Modifier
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


def _called(part: str, dice: int, rider: str, effect: str) -> AttackType:
    said = f"{dice}; 2 or more damage also {effect}." if rider else effect
    return AttackType(f"{part}_shot", "UB-31", dice, said, rider=rider, verb=f"aims for the {part} of", called=True)


ATTACK = AttackType("attack", "UB-8", 0, "Skill and weapon against the defence pool.")
TOTAL_ATTACK = AttackType("total_attack", "UB-9", 2, "+2, and you are Passive.", passive=True, verb="goes all out at")
CAUTIOUS_ATTACK = AttackType("cautious_attack", "UB-12", -4, "-4 to attack, +2 to defence.", bonus=2)
DUAL_WIELD = AttackType(
    "dual_wield", "UB-10", -4, "Both weapons, at one enemy or two: -4 and -6. Passive.", True, talent="ambidexterity"
)
OFF_HAND_PENALTY = 2
RAPID_FIRE = AttackType("rapid_fire", "UB-11", -4, "Two shots, each at -4. Passive.", True, blows=2, rounds=2)
FLURRY = AttackType("flurry", "UB-11", -4, "Two blows, each at -4. Passive.", True, blows=2, talent="fury")
CHARGE = AttackType(
    "charge", "UB-14", 2, "Move 2 squares or more and strike at +2. Passive.", True, talent="momentum", verb="charges"
)
BURST = AttackType("burst", "UB-25", 1, "3 bullets, +1.", rounds=3, verb="fires a burst at")
FULL_AUTO = AttackType("full_auto", "UB-26", 3, "20 bullets, +3. Passive.", True, rounds=20, verb="riddles")
STRAFE = AttackType(
    "strafe",
    "UB-27",
    3,
    "20 bullets over a group: +3, -2 a square of spread. Passive.",
    True,
    rounds=20,
    verb="strafes",
)
AIMED_SHOT = AttackType(
    "aimed_shot", "UB-28", 2, "Without moving: +2, or +4 after a turn of aiming. Passive.", True, verb="aims and shoots"
)
FINISH = AttackType(
    "finish", "UB-20", 0, "On the helpless, unconscious or dying: no defence.", kind=BlowKind.FINISH, verb="finishes"
)
VITAL_SHOT = AttackType(
    "vital_shot",
    "UB-29",
    0,
    "Lose dice equal to the defence pool; every success is damage.",
    kind=BlowKind.VITAL,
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
ITEM_SHOT = AttackType(
    "item_shot",
    "UB-32",
    0,
    "Knock away or shatter a held weapon, at its size penalty.",
    kind=BlowKind.ITEM,
    verb="hit the weapon of",
    called=True,
)
DISARM = AttackType(
    "disarm",
    "UB-19",
    -2,
    "Skill alone at -2, or -4 against two hands: the weapon flies.",
    kind=BlowKind.DISARM,
    talent="swordplay",
    verb="disarm",
)
PUSH = AttackType(
    "push", "UB-15", 0, "Charge with a touch to drive it back. Passive.", True, kind=BlowKind.PUSH, verb="push"
)
TRIP = AttackType("trip", "UB-16", 0, "A touch: beat its Strength and it falls.", kind=BlowKind.TRIP, verb="trip")
THROW = AttackType(
    "throw", "UB-17", 0, "A touch: beat its Strength to hurl it, prone.", kind=BlowKind.THROW, verb="throw"
)
GRAPPLE = AttackType(
    "grapple",
    "UB-18",
    0,
    "A touch: hold it, or pin it by beating twice its Strength.",
    kind=BlowKind.GRAPPLE,
    verb="grapple",
)
