"""Giving the commands other keys."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.tui.keys import RESERVED, VERBS, Keymap, Verb, bind, shown
from arena.tui.render.lines import Line, Span, say, sentence
from arena.tui.render.text import fact
from arena.tui.screens.dialogs import KeyDialog
from arena.tui.screens.menu import MenuItem, MenuScreen

_SECTIONS = {
    "any": "Everywhere",
    "fight": "In a fight",
    "step": "Directions",
    "viewer": "In a replay",
    "ending": "After a fight",
    "menu": "In the menus",
}
_MOST_KEYS = 4
Rebound = Mapping[str, tuple[str, ...]]


def with_key(rebound: Rebound, verb: str, key: str) -> dict[str, tuple[str, ...]]:
    """The key becomes the verb's first; or, if the verb has it already, is taken from it."""
    keymap = Keymap(rebound)
    own = keymap.keys[verb]
    if key in RESERVED:
        raise ArenaError(f"the key {key} cannot be rebound")
    if clash := next(iter(keymap.clashes(verb, key)), None):
        raise ArenaError(f'the key {shown(key)} is taken by "{clash}": take it from that command first')
    if own == (key,):
        raise ArenaError(f"the key {shown(key)} is this command's only one: give it another first")
    if key not in own and len(own) >= _MOST_KEYS:
        raise ArenaError(f"a command has at most {_MOST_KEYS} keys: take one away first")
    keys = tuple(one for one in own if one != key) if key in own else (key, *own)
    return {name: bound for name, bound in {**rebound, verb: keys}.items() if name != verb or bound != VERBS[verb].keys}


def restored(rebound: Rebound, verb: str) -> dict[str, tuple[str, ...]]:
    for key in VERBS[verb].keys:
        if clash := next(iter(Keymap(rebound).clashes(verb, key)), None):
            raise ArenaError(f'its usual key {shown(key)} is now taken by "{clash}"')
    return {name: keys for name, keys in rebound.items() if name != verb}


class KeyBindingsScreen(MenuScreen[None]):
    """Every verb, with its keys."""

    BINDINGS = [bind("delete", "restore", "as it was")]
    DEFAULT_CLASSES = "wide-list"
    heading = "Keys"

    def __init__(self) -> None:
        super().__init__()
        groups = [*_SECTIONS, *(verb.group for verb in VERBS.values())]
        self.verbs = sorted(VERBS.values(), key=lambda verb: groups.index(verb.group))

    def items(self) -> Sequence[MenuItem]:
        reset = partial(self.confirm, "Put every key back as it was?", "put back", partial(self._save, {}))
        return [*map(self._item, self.verbs), MenuItem("Put every key back", "Forget all your changes.", reset)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "restore" or self.rows.index < len(self.verbs)

    def _item(self, verb: Verb) -> MenuItem:
        keys = " ".join(map(shown, self.game.keymap.keys[verb.name]))
        value = say(f"{keys} *" if verb.name in self.game.settings.keys else keys, "key")
        section = _SECTIONS.get(verb.group, sentence(verb.group))
        listen = partial(self._listen, verb.name)
        return MenuItem(sentence(verb.name), self._details(verb), listen, "add or take a key", value, section=section)

    def _details(self, verb: Verb) -> Iterator[Line]:
        yield say(f"{verb.help}.")
        yield fact("Usually", Span(" ".join(map(shown, verb.keys)), "key"))
        yield ()
        yield say("A new key is added, and prompts show it. One that the command has already is taken away.", "dim")

    def _listen(self, verb: str) -> None:
        def pressed(key: str | None) -> None:
            if key is not None:
                self._save(with_key(self.game.settings.keys, verb, key))

        self.open(KeyDialog(f'Press a key for "{verb}".'), pressed)

    def action_restore(self) -> None:
        self._save(restored(self.game.settings.keys, self.verbs[self.rows.index].name))

    def _save(self, rebound: Rebound) -> None:
        self.game.change_settings(keys=rebound)
        self.report_storage_problem()
