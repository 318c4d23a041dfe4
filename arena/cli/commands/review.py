"""`arena review`: where a saved fight was won or lost."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.cli.options import JsonFlag, print_json
from arena.cli.reports.page import Page, percent, styled
from arena.cli.reports.progress import progress_bar
from arena.lab.review.fight import Review
from arena.lab.review.graph import chance_rows, swing_row
from arena.storage import Replay

_SHOWN, _WIDTH, _HEIGHT = 5, 68, 5


def command(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved fight.")],
    team: Annotated[str | None, Option("--team", metavar="TEAM", help="By default, the one that you played.")] = None,
    json: JsonFlag = False,
) -> None:
    """Tell the dice from the choices in a saved fight, and show the costliest decisions."""
    replay = Replay.open(save)
    review = Review.of_save(replay, team).trace()
    with progress_bar(len(review.to_judge), lambda: "decisions", not json) as advance:
        for _ in review.judgements():
            advance()
    if json:
        print_json(review.to_json())
        return
    page = Page()
    page.title(replay.terms.name, replay.terms.ruleset, review.team, f"accuracy {review.accuracy:.0f}")
    page.line(review.verdict())
    if review.note:
        page.line(styled(review.note, "yellow"))
    page.heading("Win chance", "from the first command to the last")
    rows = [*zip(("100%", *[""] * (_HEIGHT - 2), "0%"), chance_rows(review.chances, _WIDTH, _HEIGHT), strict=True)]
    for label, row in (
        *rows,
        ("dice", swing_row(review.lucks, _WIDTH)),
        ("choices", swing_row(review.swings_by_choice, _WIDTH)),
    ):
        page.line(styled(label.rjust(7), "dim"), " ", styled(row, "cyan"))
    page.heading("Costliest decisions", "" if review.mistakes else "none stands clear of the noise")
    for one in review.mistakes[:_SHOWN]:
        where = f"round {one.round}, {replay.picture.name(one.actor)}, frame {one.frame}"
        page.line(styled(f"-{100 * one.loss:.0f} points", "bold red"), f" from {percent(one.win_chance)}: {where}")
        for words in (f"Played: {one.played}", f"Better: {one.best}", one.why):
            page.line(words, indent=4)
