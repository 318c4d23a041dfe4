"""Giving the commands other keys."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial

from arena.engine.errors import ArenaError
from arena.tui.canvas import Hint
from arena.tui.keys import RESERVED, VERBS, Keymap, Verb, shown
from arena.tui.render.lines import Line, Span, say, sentence
from arena.tui.render.text import fact, trouble
from arena.tui.screens.menu import Item, Menu, Question, telling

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


class BindingsScreen(Menu[None]):
    heading, list_width = "Keys", 40

    def __init__(self) -> None:
        super().__init__()
        groups = [*_SECTIONS, *(verb.group for verb in VERBS.values())]
        self.verbs = sorted(VERBS.values(), key=lambda verb: groups.index(verb.group))
        self.binding: str | None = None
        """The verb whose key is awaited."""

    def items(self) -> Sequence[Item]:
        question = Question("Put every key back as it was?", "put back", lambda _: self._keep({}))
        reset = Item(say("Put every key back"), telling("Forget all your changes."), (), partial(self.ask, question))
        return [*map(self._item, self.verbs), reset]

    def keys(self) -> list[Hint]:
        return [("delete", "as it was")] * (self.at < len(self.verbs))

    def _item(self, verb: Verb) -> Item:
        keys = " ".join(map(shown, self.game.keymap.keys[verb.name]))
        value = say(keys + " *" * (verb.name in self.game.settings.keys), "key")
        section = _SECTIONS.get(verb.group, sentence(verb.group))
        listen = partial(self._listen, verb.name)
        return Item(
            say(sentence(verb.name)), lambda *_: self._about(verb), value, listen, "add or take a key", section=section
        )

    def _about(self, verb: Verb) -> Iterator[Line]:
        yield say(f"{verb.help}.")
        yield fact("Usually", Span(" ".join(map(shown, verb.keys)), "key"))
        yield ()
        yield say("A new key is added, and prompts show it. One that the command has already is taken away.", "dim")

    def _listen(self, verb: str) -> None:
        self.binding = verb

    def foot(self, item: Item | None, width: int) -> list[Line]:
        if self.binding is None:
            return super().foot(item, width)
        return [say(f'Press a key for "{self.binding}".', "warn"), self.hint("esc", "back")]

    def hear(self, key: str) -> None:
        """Escape always means back here, so it is never lost by accident."""
        verb, self.binding = self.binding, None
        if verb is None:
            super().hear(key)
        elif key != "escape":
            self.attempt(lambda: self._keep(with_key(self.game.settings.keys, verb, key)))

    def click(self, link: Hashable, x: int, y: int) -> None:
        if self.binding is None:
            super().click(link, x, y)
        else:
            self.binding = None

    def act(self, verb: str) -> None:
        if verb == "delete" and self.at < len(self.verbs):
            self._keep(restored(self.game.settings.keys, self.verbs[self.at].name))

    def _keep(self, rebound: Rebound) -> None:
        self.game.change_settings(keys=rebound)
        if problems := self.game.home.problems:
            self.notice = trouble(self.game, problems[0])
