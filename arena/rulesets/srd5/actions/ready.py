"""Ready: an attack, a move or a spell, held back until something happens (S5-15, S5-16)."""

from arena.kit import Action, Battle, Did, Edge, Forecast, Picks, Purpose, Slot, SlotKind, Spend, Square, areas
from arena.kit.forecasts import nearest_foe
from arena.kit.grid import DOOR, OPEN_DOOR
from arena.rulesets.srd5 import casting, resources
from arena.rulesets.srd5.attacks import WeaponAttack
from arena.rulesets.srd5.conditions import begin_concentration, end_concentration
from arena.rulesets.srd5.economy import ACTION, REACTION, cannot_pay, pay
from arena.rulesets.srd5.effects import Power
from arena.rulesets.srd5.forecasts import forecast_lost_concentration
from arena.rulesets.srd5.profile import profile
from arena.rulesets.srd5.ready_triggers import TRIGGERS
from arena.rulesets.srd5.relocation import Reposition
from arena.rulesets.srd5.senses import sees
from arena.rulesets.srd5.spells import UsePower
from arena.rulesets.srd5.state import Concentration, Readied
from arena.rulesets.srd5.threat import attack_mean

MOVE = "(move)"
_FARTHEST_SQUARE = 30
_COMES = 0.5
"""The chance, taken as usual, that an enemy who could walk into a readied blow does."""


def _spell(battle: Battle, who: str, name: str) -> Power | None:
    return next((power for power in profile(battle, who).powers if power.name == name), None)


def _doors_in_sight(battle: Battle, who: str) -> list[Square]:
    grid, here, size = battle.grid, battle.squares[who], battle.units[who].size
    return [door for door in grid.squares(grid.where[DOOR] | grid.where[OPEN_DOOR]) if grid.sees(here, door, size)]


class Ready(Action):
    """Choosing a response and its trigger."""

    id = "ready"
    label = "Ready"
    help = "Hold an attack, a move or a spell, to use as your reaction when something happens."
    rule = "S5-15"
    purpose = Purpose.GUARD

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return cannot_pay(battle, actor, ACTION) or cannot_pay(battle, actor, REACTION)

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        if not picks:
            return self._responses(battle, actor)
        if len(picks) == 1:
            triggers = [name for name in TRIGGERS if name != "door" or _doors_in_sight(battle, actor)]
            return Slot(SlotKind.CHOICE, "When an enemy", triggers, labels=TRIGGERS)
        if len(picks) == 2 and picks[1] == "door":
            return Slot(SlotKind.SQUARE, "Which door", _doors_in_sight(battle, actor))
        if len(picks) == 2 and picks[1] == "square":
            seen = areas.in_sight(battle.grid, battle.squares[actor], _FARTHEST_SQUARE, battle.units[actor].size)
            return Slot(SlotKind.SQUARE, "Which square", seen)
        return None

    def _responses(self, battle: Battle, actor: str) -> Slot:
        me = profile(battle, actor)
        labels = {
            one.name: f"attack with {one.name}" for one in me.attacks if not resources.exhausted(battle, actor, one)
        }
        for power in me.powers:
            if (
                casting.is_spell(power)
                and power.cost == "action"
                and not casting.cannot_use(battle, actor, power, ACTION)
            ):
                labels[power.name] = f"cast {power.name}"
        labels[MOVE] = "move"
        return Slot(SlotKind.CHOICE, "Ready to", list(labels), labels=labels)

    def _level(self, battle: Battle, actor: str, spell: Power) -> int | None:
        return resources.slot_levels(battle, actor, spell)[0] if resources.takes_slot(spell) else spell.level

    def forecast(self, battle: Battle, actor: str, picks: Picks) -> Forecast:
        me, nearest = profile(battle, actor), nearest_foe(battle, actor)
        if spell := _spell(battle, actor, picks[0]):
            spends = casting.power_costs(battle, actor, spell, self._level(battle, actor, spell))
            ends = [f"ends {focus.on}" for focus in [battle.find(actor, Concentration)] if focus]
            lost = forecast_lost_concentration(battle, actor) if ends else ()
            return Forecast((*spends, *lost), notes=("paid for now; lost if concentration breaks", *ends))
        attack = next((attack for attack in me.attacks if attack.name == picks[0]), None)
        if attack and nearest and picks[1] == "reach" and not attack.range and nearest[0] in battle.squares:
            foe, apart = nearest
            menace = battle.rules.menace(battle, foe)
            if menace.farthest <= me.reach < apart <= menace.pace + 1:
                blow = attack_mean(attack, me, profile(battle, foe), 1)
                return Forecast((Edge(actor, blow, 0.0, 1, _COMES, "readied"),))
        return Forecast(notes=("uses your reaction, if it happens",))

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        spell, level = _spell(battle, actor, picks[0]), None
        if spell:
            level = self._level(battle, actor, spell)
            casting.use(battle, actor, spell, ACTION, level, holding=True)
            begin_concentration(battle, actor, "a readied spell", 1)
        else:
            pay(battle, actor, ACTION)
        in_view = tuple(foe for foe in battle.enemies(actor) if picks[1] == "view" and sees(battle, actor, foe))
        battle.put(actor, Readied(picks[0], picks[1], picks[2] if len(picks) > 2 else None, level, in_view))
        battle.emit(Did(actor, "readies an action", rule="S5-16" if spell else self.rule))


def _release(battle: Battle, who: str, phrase: str, rule: str) -> None:
    battle.drop(who, Readied)
    battle.emit(Did(who, phrase, rule=rule))


class _ReadiedAttack(WeaponAttack):
    foe: str

    def candidates(self, battle: Battle, actor: str) -> list[str]:
        return sorted(super().candidates(battle, actor), key=lambda who: who != self.foe)

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        _release(battle, actor, "makes the readied attack", "S5-15")
        super().perform(battle, actor, picks)


class _ReadiedMove(Reposition):
    cost = REACTION

    def perform(self, battle: Battle, actor: str, picks: Picks) -> None:
        battle.drop(actor, Readied)
        pay(battle, actor, REACTION)
        super().perform(battle, actor, picks)


class _ReadiedSpell(UsePower):
    """It has been paid for already."""

    paid: int | None

    def blocked(self, battle: Battle, actor: str) -> str | None:
        return None

    def level(self, battle: Battle, actor: str, picks: Picks) -> tuple[int | None, Picks]:
        return self.paid, picks

    def slot(self, battle: Battle, actor: str, picks: Picks) -> Slot | None:
        return None if picks else self.aim(battle, actor, self.paid)

    def power_costs(self, battle: Battle, actor: str, level: int | None) -> tuple[Spend, ...]:
        return ()

    def replaces(self, battle: Battle, actor: str) -> str | None:
        return None

    def pay(self, battle: Battle, actor: str, level: int | None) -> None:
        pay(battle, actor, REACTION)
        _release(battle, actor, f"lets loose the readied {self.power.name}", "S5-16")
        end_concentration(battle, actor, quiet=True)
        if self.power.concentration:
            begin_concentration(battle, actor, self.power.name, self.power.concentration)


def response_of(battle: Battle, who: str, foe: str) -> Action:
    readied, me = battle.all(Readied)[who], profile(battle, who)
    if spell := _spell(battle, who, readied.response):
        casting = _ReadiedSpell(spell, me.sheet, REACTION)
        casting.paid = readied.level
        return casting
    for attack in me.attacks:
        if attack.name == readied.response:
            strike = _ReadiedAttack(attack, REACTION)
            strike.foe = foe
            return strike
    return _ReadiedMove(me.speed)
