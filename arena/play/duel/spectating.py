"""A duel as a spectator gets it: only what both sides see, so that watching helps neither."""

from pathlib import Path

import attrs

from arena.engine.state.picture import Picture
from arena.storage import Frame, Replay
from arena.storage.files import Json
from arena.storage.header import Header
from arena.storage.timeline import FrameState, Timeline


def common_picture(picture: Picture) -> Picture:
    """Each creature is as its enemy knows it. Where one side has not seen the ground change, it has not changed."""
    first, second = views = [picture.through(team) for team in picture.sides]
    figures = {one.id: one for view in views for one in view.figures.values() if one.team != view.viewer}
    rows = tuple(
        "".join(one if one != true else other for true, one, other in zip(*row, strict=True))
        for row in zip(picture.rows, first.rows, second.rows, strict=True)
    )
    return attrs.evolve(
        first,
        rows=rows,
        active=first.active if first.active == second.active else "",
        figures=figures,
        order=tuple(who for who in picture.order if who in figures),
        props={key: prop for key, prop in first.props.items() if second.props.get(key) == prop},
        viewer=None,
    )


class _CommonTimeline(Timeline):
    def read_frame(self, step: Json, state: FrameState) -> Frame:
        frame = super().read_frame(step, state)
        entries = tuple(one for one in frame.entries if all(team in one.seen_by for team in frame.picture.sides))
        return Frame(frame.index, frame.actor, None, entries, common_picture(frame.picture))


class SpectatedDuel(Replay):
    """Its frames hold nothing else, whatever a screen does with them. Once the fight is over, they hold it all."""

    def __init__(self, header: Header, path: Path | None) -> None:
        super().__init__(header, path)
        self.frames = _CommonTimeline(self.terms)

    def follow(self) -> bool:
        grown = super().follow()
        if grown and self.outcome is not None:
            self.frames = Replay.open(self.path).frames
            self.rewinds += 1
        return grown
