"""Events as a bot is told of them: what a person reads in the log, with the plain facts beside it."""

import re

import attrs

from arena.engine.map.squares import Square
from arena.engine.state.events import Attacked, Event, Healed, Hurt, Moved, Names


@attrs.frozen
class News:
    """One thing that a side has perceived."""

    kind: str
    """From the event's saved tag, which never changes: "attacked", "turn_began"."""
    text: str
    who: str | None = None
    target: str | None = None
    amount: int | None = None
    hit: bool | None = None
    square: Square | None = None


def news_of(event: Event, name: Names) -> News:
    kind = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", event.kind_name.rpartition(".")[2]).lower()
    who, target, *_ = *event.subjects(), None, None
    news = News(kind, event.words(name), who, target)
    match event:
        case Attacked():
            return attrs.evolve(news, amount=event.damage, hit=event.hit)
        case Hurt() | Healed():
            return attrs.evolve(news, amount=event.amount)
        case Moved():
            return attrs.evolve(news, square=event.to)
    return news
