"""The base of everything that a save holds by name: components, steps and events."""

from typing import ClassVar

KINDS: dict[str, type["Saved"]] = {}


class Saved:
    """A frozen attrs class that is stored under `package.ClassName`.

    That name and its fields are part of the save format: it can move between the modules of its
    package and gain fields with defaults, but it cannot be renamed.
    """

    __slots__ = ()
    kind_name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        package = cls.__module__.removeprefix("arena.").removeprefix("rulesets.").partition(".")[0]
        cls.kind_name = f"{package}.{cls.__name__}"
        earlier = KINDS.get(cls.kind_name, cls)
        if earlier.__module__ != cls.__module__:
            raise TypeError(f"{cls.kind_name} is defined in both {earlier.__module__} and {cls.__module__}")
        KINDS[cls.kind_name] = cls
