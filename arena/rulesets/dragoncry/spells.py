"""Starting a spell and going on with it (DC-21, DC-23)."""

import attrs

from arena.kit import Battle, Did, Forecast, Picks, Purpose, Slot, SlotKind, Spend, areas, condition
from arena.kit.vocabulary import MainAction
from arena.rulesets.dragoncry.data import SPELLS, plural
from arena.rulesets.dragoncry.describe import describe_spell
from arena.rulesets.dragoncry.spell_effects import forecast_spell, resolve_spell
from arena.rulesets.dragoncry.state import Casting, Mana, mana_left, stats_of


class _SpellAction(MainAction):
    group = "Spells"
    rule = "DC-21"

    def __init__(self, name: str) -> None:
        self.variant, self.spell, self.damage_kind = name, SPELLS[name], SPELLS[name].damage_kind
        if self.spell.friendly:
            self.purpose = Purpose.SUPPORT
        else:
            self.purpose = Purpose.ATTACK if self.spell.damage else Purpose.CONTROL
            self.span = 1, self.spell.range

    def blocked(self, battle: Battle, actor: str) -> str | None:
        why = super().blocked(battle, actor) or self.unavailable(battle, actor)
        return why or (None if self.spell.friendly else stats_of(battle, actor).stance_forbids("attacking"))

    def unavailable(self, battle: Battle, actor: str) -> str | None:
        """Why this spell cannot be cast now."""
        return None

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        aim, reach = self.spell.aim, self.spell.range
        if picks or aim in ("foes", "friends", "nothing"):
            return None
        if aim == "enemy":
            return Slot(SlotKind.CREATURE, "Target", battle.enemies_within(actor, 1, reach), "no enemy in range")
        if aim == "ally":
            return Slot(SlotKind.CREATURE, "Cast on", areas.friends_within(battle, actor, reach))
        return Slot(SlotKind.AREA, "Towards", areas.band(battle, actor, 1, reach))


class Cast(_SpellAction):
    """Pay for a spell, and finish it if it takes one turn."""

    id = "cast"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        spell = self.spell
        self.label, self.help = spell.title, f"{describe_spell(spell)}."
        self.cost = f"{spell.mana} mana" + (f", {spell.turns} turns" if spell.turns > 1 else "")

    def unavailable(self, battle: Battle, actor: str) -> str | None:
        if self.spell.summons and condition(battle, actor, self.spell.marker):
            return "still running (DC-23)"
        if (casting := battle.find(actor, Casting)) and casting.spell == self.variant:
            return "already being cast"
        return f"needs {self.spell.mana} mana" if mana_left(battle, actor) < self.spell.mana else None

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        spell = self.spell
        forecast = forecast_spell(battle, actor, spell, picks)
        cost = Spend("mana", spell.mana, spell.mana / battle.sheets[actor].mana)
        return attrs.evolve(forecast, effects=(*forecast.effects, cost), delay=spell.turns - 1)

    def carry_out(self, battle: Battle, actor: str, picks: Picks) -> None:
        spell = self.spell
        battle.put(actor, Mana(battle.get(actor, Mana).spent + spell.mana))
        if spell.turns == 1:
            resolve_spell(battle, actor, self.variant, picks)
            return
        battle.put(actor, Casting(self.variant, spell.turns - 1, *picks))
        phrase = f"begins to chant {spell.title} ({plural(spell.turns - 1, 'more turn')})"
        battle.emit(Did(actor, phrase, rule=self.rule))


class KeepCasting(_SpellAction):
    """One more turn of a slow spell. It asks for a new target only if the first is out of reach."""

    id = "keep_casting"

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.label = f"Go on with {self.spell.title}"
        self.help = "Spend this turn's action on the spell. Any other action loses it, and its mana."

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        slot = super().slot(battle, actor, picks)
        if slot is None or battle.all(Casting)[actor].target in slot.options:
            return None
        return attrs.evolve(slot, prompt="Its target is lost. New target")

    def resumes(self, battle: Battle, actor: str) -> bool:
        return True

    def _aim(self, battle: Battle, actor: str, picks: Picks) -> Picks:
        target = battle.all(Casting)[actor].target
        return picks or (() if target is None else (target,))

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        forecast = forecast_spell(battle, actor, self.spell, self._aim(battle, actor, picks))
        return attrs.evolve(forecast, delay=battle.all(Casting)[actor].turns - 1)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.act()
        turns, picks = battle.all(Casting)[actor].turns - 1, self._aim(battle, actor, picks)
        if turns:
            battle.put(actor, Casting(self.variant, turns, *picks))
            battle.emit(Did(actor, f"chants on ({plural(turns, 'more turn')})", rule=self.rule))
        else:
            battle.drop(actor, Casting)
            resolve_spell(battle, actor, self.variant, picks)
