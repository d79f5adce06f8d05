"""Ranking the session or match in a file. Like checking, it needs no database."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from events.duplicate.methods import METHOD_NAMES, find_method
from events.duplicate.ranking import describe_line, describe_standing, figure, rank
from events.duplicate.teams import TEAM_IMPS
from events.refusal import Refusal, as_unreadable
from service.formats.bridge.score_tables import ScoreRow, contradictions
from service.formats.bridge.sessions import matches, played_rows, session_of, tabled_rows
from service.formats.reading import read_tables
from service.usecases.duplicate.replies import AwardDifference, MatchScores, SessionRanking

__all__ = ["METHOD_NAMES", "TEAM_IMPS", "rank_file"]


def rank_file(
    content: bytes, method_name: str, fields: int | None = None, form: str | None = None, encoding: str | None = None
) -> SessionRanking | MatchScores:
    """Rank the pairs in a file, or score its team matches.

    Awards come from the scores alone. `differences` lists the file's own awards that disagree.
    """
    tables = list(read_tables(content, form, encoding))
    if method_name == TEAM_IMPS:
        if found := matches(tables):
            return {"method": TEAM_IMPS, "matches": found}
        raise Refusal("no_match", "No board in this file has a score in two rooms.")
    method, games = find_method(method_name), [table.bridge for table in tables if table.bridge]
    try:
        session = session_of(tabled_rows(games) if any(g.score_table for g in games) else played_rows(tables), games)
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    if not session.lines:
        raise Refusal("no_scores", "This file holds no bridge scores to rank.")
    awards, standings = rank(session.lines, method, fields or session.fields)
    return {
        "method": method.name,
        "version": method.version,
        "fields": fields or session.fields,
        "results": [describe_line(row.line, both) for row, both in zip(session.rows, awards, strict=True)],
        "pairs": [{**describe_standing(pair), "names": session.names.get(pair.pair)} for pair in standings],
        "differences": list(_differences(session.rows, awards, "mp_ns" if method.top else "imp_ns")),
        "warnings": list(dict.fromkeys(fault.render() for game in games for fault in contradictions(game))),
    }


def _differences(
    rows: Sequence[ScoreRow], awards: Sequence[Sequence[Fraction]], column: str
) -> Iterator[AwardDifference]:
    printed = [
        (row, row.awards[column].replace(",", "."), both[0])
        for row, both in zip(rows, awards, strict=True)
        if column in row.awards
    ]
    # North American programs give one matchpoint for a score beaten, not two.
    scale = max((1, 2) if column == "mp_ns" else (1,), key=lambda by: sum(_agree(s, a / by) for _, s, a in printed))
    for row, stated, award in printed:
        if not _agree(stated, award / scale):
            line = row.line
            yield AwardDifference(
                board=line.board,
                ns=line.ns,
                ew=line.ew,
                stated_ns=figure(Fraction(stated) * scale),
                award_ns=figure(award),
            )


def _agree(printed: str, exact: Fraction) -> bool:
    """Tell whether a printed award is right to within its last digit, which some programs round and others cut."""
    digits = len(printed.partition(".")[2])
    return abs(Fraction(printed) - exact) < Fraction(1, 10**digits)
