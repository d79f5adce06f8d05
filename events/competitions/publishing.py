"""The lines of a published competition, and how two versions differ. Neither cash nor chips are ever published."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from events.competitions.events import STAGE, STANDINGS, TABLE, PublishedLine
from events.competitions.progress import Progress
from events.competitions.rounds import WAITING, PlayedRound
from events.competitions.stages import Line
from events.standings.publishing import place_in_words
from events.standings.season_formulas import find_formula
from events.standings.season_table import in_decimals
from events.wording import Sentence, say


def published_lines(progress: Progress) -> Iterator[PublishedLine]:
    """List the standings, then each stage's table, or for a knockout its tables round by round. Names are left out."""
    shows_scores = not find_formula(progress.formula["name"], progress.formula["version"]).reveals_chips
    for place, stage, line in progress.standings:
        has_score = shows_scores and not progress.stages[stage].is_knockout
        yield _line(progress, STANDINGS, stage, line.entrant, place) | {"score": _score(line) if has_score else None}
    for played in progress.stages:
        if played.is_knockout:
            for round_ in played.rounds:
                yield from _knockout_lines(progress, round_, shows_scores)
        else:
            for line in played.lines:
                figures = _line(progress, STAGE, played.number, line.entrant, line.place)
                figures["tie_break"] = line.tie_break
                if shows_scores:
                    figures["score"] = _score(line)
                    figures["carried"] = in_decimals(line.carried) if line.carried else None
                    figures["rounds"] = [None if one.how == WAITING else in_decimals(one.score) for one in line.rounds]
                yield figures


def _knockout_lines(progress: Progress, round_: PlayedRound, shows_scores: bool) -> Iterator[PublishedLine]:
    for number, table in enumerate(round_.tables, start=1):
        for entrant, side in sorted(table.sides.items(), key=lambda pair: pair[1].result.place):
            line = _line(progress, TABLE, round_.stage, entrant, side.result.place)
            score = in_decimals(side.score) if shows_scores else None
            yield line | {"round": round_.number, "table": number, "score": score}
    for entrant in round_.byes:
        yield _line(progress, TABLE, round_.stage, entrant, None) | {"round": round_.number}


def _line(progress: Progress, part: str, stage: int, entrant: str, place: int | None) -> PublishedLine:
    entry = progress.entrants.by_id[entrant]
    return bare_line(part, entry.players, place) | {"stage": stage, "withdrawn": entry.withdrawn}


def bare_line(part: str, players: list[str], place: int | None) -> PublishedLine:
    return PublishedLine(
        part=part,
        stage=0,
        round=None,
        table=None,
        players=players,
        names=[],
        place=place,
        score=None,
        carried=None,
        rounds=[],
        tie_break=None,
        withdrawn=False,
    )


def _score(line: Line) -> str:
    return in_decimals(line.score)


def changes_in_words(
    before: Iterable[PublishedLine], after: Iterable[PublishedLine], names: Mapping[str, str]
) -> Iterator[Sentence]:
    """Say whose place or score differs, in the standings or in a stage."""
    old, new = ({_key(line): line for line in lines} for lines in (before, after))
    for key, line in (new | {key: line for key, line in old.items() if key not in new}).items():
        was, now = (_standing(lines.get(key)) for lines in (old, new))
        if was != now:
            yield say(
                "{where}: {player} had {before}, and now has {after}.",
                where=_where(line),
                player=" & ".join(names[player] for player in line["players"]),
                before=was,
                after=now,
            )


def _key(line: PublishedLine) -> Sequence[object]:
    return line["part"], line["stage"] if line["part"] == STAGE else line["round"], *line["players"]


def _standing(line: PublishedLine | None) -> Sentence:
    return place_in_words(line["place"], line["score"]) if line else say("no result")


def _where(line: PublishedLine) -> Sentence:
    if line["part"] == STANDINGS:
        return say("Standings")
    if line["part"] == STAGE:
        return say("Stage {number}", number=line["stage"] + 1)
    return say("Round {number}", number=line["round"])
