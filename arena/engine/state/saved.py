"""The base of everything that a save holds by name: components, steps and events."""

from typing import ClassVar

KINDS: dict[str, type["Saved"]] = {}


class Saved:
    """A frozen attrs class that is stored under its tag: `class Dazed(Component, tag="brawl.Dazed")`.

    The tag and the fields are part of the save format. The class can be renamed and moved, and can gain
    fields with defaults. Without a tag, it is stored as `package.ClassName`.
    """

    __slots__ = ()
    kind_name: ClassVar[str]

    def __init_subclass__(cls, tag: str = "") -> None:
        # attrs makes a slotted class twice, and the second time passes no tag.
        cls.kind_name = tag or vars(cls).get("kind_name") or f"{cls.__module__.partition('.')[0]}.{cls.__name__}"
        earlier = KINDS.get(cls.kind_name, cls)
        if (earlier.__module__, earlier.__name__) != (cls.__module__, cls.__name__):
            raise TypeError(f"{cls.kind_name} is the tag of both {earlier!r} and {cls!r}")
        KINDS[cls.kind_name] = cls
