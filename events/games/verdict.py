"""The verdict on a table, and checking a whole table record."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple, TypedDict

from events.games.game import Finding, VerdictExtras
from events.games.play import Play, read_action, record, start
from events.games.registry import find_game
from events.refusal import Refusal
from events.wording import NOTHING, Names, Translate, quoted


class DescribedFinding(TypedDict):
    at: int
    rule: str
    by: str | None
    message: str


class Refused(TypedDict):
    at: int | None  # the action at fault; None if the table could not be opened
    rule: str
    message: str


class Verdict(TypedDict):
    """How a table stands. It also holds the fields that its game adds through `Game.extras`."""

    game: str
    status: Literal["in_progress", "finished", "refused"]
    refused: Refused | None
    chips: dict[str, int]
    pot: int
    points: dict[str, int]
    winners: list[str]
    places: dict[str, int]
    findings: list[DescribedFinding]


class UnopenedVerdict(TypedDict):
    """The verdict on a record whose game, players or options are at fault."""

    game: str | None
    status: Literal["refused"]
    refused: Refused


class Checked(NamedTuple):
    """How far a table record got. `play` is None if its players or options are at fault."""

    play: Play | None
    refusal: Refusal | None = None


def verdict(
    play: Play, names: Names = NOTHING, shows: Callable[[Finding], bool] | None = None, translate: Translate = str
) -> Verdict:
    """Describe how a table stands, listing only the findings that `shows` accepts."""
    tally = play.tally
    extras: VerdictExtras = play.game.extras(play.state) if play.game.extras else {}
    return {
        "game": play.game.name,
        "status": "finished" if play.finished else "in_progress",
        "refused": None,
        "chips": dict(tally.chips),
        "pot": -sum(tally.chips.values()),
        "points": dict(tally.points),
        "winners": list(tally.winners),
        "places": dict(tally.places or {}),
        "findings": describe_findings(filter(shows, tally.findings), names, translate),
        **extras,
    }


def describe_findings(findings: Iterable[Finding], names: Names, translate: Translate = str) -> list[DescribedFinding]:
    return [
        {"at": found.at or 0, "rule": found.rule, "by": found.by, "message": found.sentence.render(names, translate)}
        for found in findings
    ]


def run_record(table: Mapping[str, object]) -> Checked:
    """Play a table record through, stopping at the first refusal."""
    play = None
    try:
        game = find_game(table.get("game"))
        actions = table.get("actions", [])
        if type(actions) is not list:
            raise Refusal("malformed", "`actions`: {value} is not a list.", value=quoted(actions))
        play = start(game, table.get("players"), table.get("options"))
        for action in actions:
            play, _ = record(play, read_action(game, action))
    except Refusal as refusal:
        return Checked(play, refusal)
    return Checked(play)


def check_record(table: Mapping[str, object]) -> Verdict | UnopenedVerdict:
    """Give the verdict on a table record. A refused one describes the table before the action at fault."""
    play, refusal = run_record(table)
    if refusal is None:
        assert play
        return verdict(play)
    refused = Refused(at=play.steps if play else None, rule=refusal.rule, message=str(refusal))
    if play:
        return {**verdict(play), "status": "refused", "refused": refused}
    game = table.get("game")
    return UnopenedVerdict(game=game if isinstance(game, str) else None, status="refused", refused=refused)
