"""A bot written in Python, loaded into this process."""

import random
import sys
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

import numpy as np

import arena.engine.serial.pickling  # noqa: F401  A bot may pickle its view.
from arena.ai.bots.answers import read_answer, write_answer
from arena.ai.bots.forfeit import Forfeit, raised
from arena.ai.bots.names import class_in
from arena.ai.parameters import Parameters, parameters_of
from arena.ai.player import Choice, Player
from arena.ai.registry import installed_class
from arena.engine.actions.decision import Decision
from arena.engine.errors import ArenaError, nearest


class BotFolder:
    """The modules beside a bot's file. They can be imported only while it runs, so two versions never mix."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.modules: dict[str, ModuleType] = {}

    @contextmanager
    def importable(self) -> Iterator[None]:
        before = set(sys.modules)
        sys.path.insert(0, str(self.path))
        sys.modules.update(self.modules)
        try:
            yield
        finally:
            for name in sorted(sys.modules.keys() - before):
                top = name.partition(".")[0]
                if name in self.modules or (top not in before and self._holds(top)):
                    self.modules[name] = sys.modules.pop(name)
            if str(self.path) in sys.path:
                sys.path.remove(str(self.path))

    def _holds(self, name: str) -> bool:
        return (self.path / f"{name}.py").is_file() or any((self.path / name).glob("*.py"))

    def run(self, file: Path) -> ModuleType:
        name = "_arena_bot" if file.stem in sys.modules or not file.stem.isidentifier() else file.stem
        spec = spec_from_file_location(name, file)
        assert spec is not None
        module = self.modules[name] = module_from_spec(spec)
        with self.importable():
            # Not through the loader: its bytecode cache misses an edit made within the same second.
            exec(compile(file.read_bytes(), file, "exec"), module.__dict__)
        return module


class PythonBot:
    """Named as `file.py:Class` or by entry point. Each fight gets a new instance."""

    def __init__(self, name: str) -> None:
        self._folder: BotFolder | None = None
        self._player: Player | None = None
        if (place := class_in(name)) is None:
            try:
                self._make = installed_class(name)
                self._make()
            except (Exception, SystemExit) as error:
                problem = error if isinstance(error, ArenaError) else f"{name}: loading it {raised(error).reason}"
                raise ArenaError(str(problem)) from error
        else:
            self._folder = BotFolder(place[0].resolve().parent)
            self._make = _load_class(self._folder, *place)
        self.takes = parameters_of(self._make)

    def new_fight(self) -> None:
        self._player = None

    def answer(self, decision: Decision, parameters: Parameters) -> Choice:
        # A bot that reaches for the global generators still gives one result for one seed.
        random.seed(decision.seed)
        np.random.seed(decision.seed % 2**32)
        try:
            with self._folder.importable() if self._folder else nullcontext():
                if self._player is None:
                    self._player = self._make(**parameters)
                return read_answer(write_answer(self._player.choose(decision.view, decision)))
        except Forfeit:
            raise
        except (KeyboardInterrupt, BdbQuit):
            raise KeyboardInterrupt from None
        except BaseException as error:
            raise raised(error) from error


def _load_class(folder: BotFolder, path: Path, name: str) -> Callable[..., Player]:
    if not path.is_file():
        raise ArenaError(f"there is no file {path}")
    file = path.resolve()
    try:
        module = folder.run(file)
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(file)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise ArenaError(f"{place}: loading it {raised(error).reason}") from error
    kind: Callable[..., Player] | None = getattr(module, name, None)
    if not isinstance(kind, type):
        bots = [key for key, value in vars(module).items() if isinstance(value, type) and hasattr(value, "choose")]
        raise ArenaError(f"{path} has no class {name!r}{nearest(name, bots)}")
    if not callable(getattr(kind, "choose", None)):
        raise ArenaError(f"{name} in {path} needs a method choose(self, view, decision)")
    return kind
