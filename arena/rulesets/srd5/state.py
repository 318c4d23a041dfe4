"""All that a fight keeps track of under these rules."""

from functools import cached_property

import attrs

from arena.kit import Component, Square
from arena.rulesets.srd5.effects import ConditionTrait, Effect


@attrs.frozen
class ActionEconomy(Component, tag="srd5.Economy"):
    """What it has left, and has done, in the turn in progress."""

    actions: int = 1
    bonus: bool = True
    swings: tuple[str, ...] = ()
    """The attacks made so far with the current action."""
    struck: tuple[str, ...] = ()
    dashes: int = 0
    feet: int = 0
    """Movement gained, or spent other than on steps."""
    walked: int = 0
    """Movement points spent when it last did anything else."""
    disengaged: bool = False
    bonus_spell: bool = False
    full_spell: bool = False
    """It has cast something other than a one-action cantrip."""
    light: str = ""
    """The light weapon that it has attacked with."""
    follow_up: str = ""
    quarry: str = ""
    """Whom the follow-up must be at, if anyone."""
    only: tuple[str, ...] = ()
    """All that it can do with its action, while it is fleeing."""


@attrs.frozen
class SinceLastTurn(Component, tag="srd5.Round"):
    """What has happened to a creature since the start of its last turn."""

    reacted: bool = False
    legendary: int = 0
    suffered: tuple[str, ...] = ()
    """Damage types that stop its regeneration."""


@attrs.frozen
class UsedThisTurn(Component, tag="srd5.Once"):
    """The once-a-turn traits that it has used in the turn in progress, whoever's that is."""

    used: tuple[str, ...] = ()


@attrs.frozen
class SpentResources(Component, tag="srd5.Spent"):
    """How much of each pool is used: slots, uses and points."""

    lasting = True
    pools: dict[str, int] = attrs.field(factory=dict)


@attrs.frozen
class Recharging(Component, tag="srd5.Recharging"):
    """The attacks and powers that wait on a recharge roll."""

    pools: dict[str, int] = attrs.field(factory=dict)
    """What each needs on a d6."""


@attrs.frozen
class ActiveEffect:
    """Conditions that came together, for good or ill, and end together."""

    states: tuple[ConditionTrait, ...]
    source: str | None = None
    cause: str = ""
    effect: Effect | None = None
    """What gave them, which says how they end."""
    rounds: int | None = None
    focused: bool = False
    """Kept up by the source's concentration."""
    magical: bool = False
    reach: int = 1
    """In squares, of a grapple or an aura."""

    def ends_on(self, moment: str) -> bool:
        return self.effect is not None and moment in self.effect.ends_on

    @property
    def encloses(self) -> bool:
        """Whether its bearer is inside its source."""
        return any("enclosed" in state.flags for state in self.states)

    @property
    def attaches(self) -> bool:
        """Whether its source clings to its bearer."""
        return any("attached" in state.flags for state in self.states)

    def has(self, condition: str) -> bool:
        return any(state.name == condition for state in self.states)


@attrs.frozen(slots=False)  # With slots, a cached property slows every other attribute.
class ActiveEffects(Component, tag="srd5.Afflictions"):
    """All the conditions that a creature has."""

    active: tuple[ActiveEffect, ...] = ()

    @cached_property
    def grapples(self) -> tuple[ActiveEffect, ...]:
        return tuple(one for one in self.active if one.has("grappled"))

    @cached_property
    def attachments(self) -> tuple[ActiveEffect, ...]:
        return tuple(one for one in self.active if one.attaches)

    @cached_property
    def others_can_end(self) -> bool:
        return any(one.effect.rescue or one.effect.bonds for one in self.active if one.effect)

    @cached_property
    def may_trigger(self) -> bool:
        return any(state.triggers or state.form for one in self.active for state in one.states)

    @cached_property
    def timed(self) -> bool:
        return any(one.rounds is not None for one in self.active)


@attrs.frozen
class ImmuneTo(Component, tag="srd5.Inured"):
    """Effects that it has resisted once and for all."""

    to: tuple[tuple[str, str], ...] = ()
    """Sources, and the powers of theirs that it is now immune to."""


@attrs.frozen
class Concentration(Component, tag="srd5.Focus"):
    """The spell that it is concentrating on, and the rounds left."""

    on: str
    rounds: int


@attrs.frozen
class Zone(Component, tag="srd5.Zone"):
    """What a prop of lasting magic does."""

    source: str
    cause: str
    kind: str
    effects: tuple[Effect, ...] = ()
    turns: int | None = None
    """The starts of its source's turns that it has left. With None, concentration keeps it up."""


@attrs.frozen
class TempHp(Component, tag="srd5.Vigour"):
    """Temporary hit points."""

    temp_hp: int = 0


@attrs.frozen
class DeathSaves(Component, tag="srd5.DeathSaves"):
    """The tally of a dying character."""

    successes: int = 0
    failures: int = 0


@attrs.frozen
class Helped(Component, tag="srd5.Helped"):
    """The Help that allies have given it."""

    by: tuple[tuple[str, str], ...] = ()
    """Each helper, and the enemy to be attacked; with none, the help is with a check."""


@attrs.frozen
class Stealth(Component, tag="srd5.Stealth"):
    """The Stealth roll with which it hid."""

    secret = True
    roll: int = 10


@attrs.frozen
class Readied(Component, tag="srd5.Readied"):
    """A readied action, and its trigger."""

    secret = True
    response: str
    """An attack's or a spell's name; empty for a move."""
    trigger: str
    square: Square | None = None
    level: int | None = None
    """Of the slot paid for a spell."""
    in_view: tuple[str, ...] = ()
    """The enemies that it can see already, if it is waiting for one to appear."""


@attrs.frozen
class ProvokesNothing(Component, tag="srd5.Unhindered"):
    """The move that it is making provokes nothing."""


@attrs.frozen
class Fought(Component, tag="srd5.Fought"):
    """It has attacked or been hurt since its last turn ended. Kept only where a rage could hang on it."""


@attrs.frozen
class TrueForm(Component, tag="srd5.TrueForm"):
    """The hit points that it has under a form with its own, and how many that form added."""

    hp: int = 0
    added: int = 0


@attrs.frozen
class Countered(Component, tag="srd5.Countered"):
    """The spell that it is casting will fail."""
