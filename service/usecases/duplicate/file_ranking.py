"""Ranking the session or match in a file. Like checking, it needs no database."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from events.duplicate.adjustments import NO_ADJUSTMENTS
from events.duplicate.formula import usual_formula
from events.duplicate.lines import Line, is_known
from events.duplicate.methods import MATCHPOINTS
from events.duplicate.printed import Fit, Printed, award_differences, best_fit, pair_differences
from events.duplicate.ranking import describe_line, describe_standing, rank
from events.duplicate.teams import TEAM_IMPS
from events.refusal import Refusal, Unreadable, as_unreadable
from events.wording import Sentence
from service.formats.bridge.board_sets import director_table_in, stated_method
from service.formats.bridge.partners import players_of
from service.formats.bridge.score_tables import contradictions
from service.formats.bridge.sessions import matches, played_rows, session_of, tabled_rows
from service.formats.file_table import FileTable
from service.formats.reading import read_tables
from service.formats.usebio.document import is_usebio
from service.formats.usebio.reading import PairsSession, read_session
from service.usecases.duplicate.explaining import explain_formula
from service.usecases.duplicate.replies import MatchScores, SessionRanking


class _Session(NamedTuple):
    """What a ranking's report needs from a file of any format."""

    lines: Sequence[Line]
    fields: int
    printed: Printed
    names: Mapping[str, str]
    players: Mapping[str, list[str]]
    doubts: Sequence[Sentence]


def rank_file(
    content: bytes,
    method: str | None = None,
    fields: int | None = None,
    form: str | None = None,
    encoding: str | None = None,
) -> SessionRanking | MatchScores:
    """Rank the pairs in a file, or score its team matches. With no `method`, the file must state one.

    Awards come from the scores alone. The file's own figures are only compared with them.
    """
    if is_usebio(content, form):
        return _rank_usebio(read_session(content, encoding), method, fields)
    tables = list(read_tables(content, form, encoding))
    if method == TEAM_IMPS:
        if found := matches(tables):
            return {"method": TEAM_IMPS, "matches": found}
        raise Refusal("no_match", "No board in this file has a score in two rooms.")
    return _rank_games(tables, method, fields)


def _rank_usebio(session: PairsSession, method: str | None, fields: int | None) -> SessionRanking:
    method, fields, printed = method or session.method, fields or session.fields, session.printed
    # The file's figures say nothing of a ranking by another method, nor its places of one in other fields.
    printed = printed if fields == session.fields else printed._replace(places={})
    printed = printed if method == session.method else Printed({})
    players = {pair: session.names(pair) for pair in session.pairs}
    names = {pair: " & ".join(two) for pair, two in players.items() if two}
    adjustments = session.adjustments or NO_ADJUSTMENTS
    fit = best_fit(session.lines, method, fields, printed, adjustments)
    report = _report(
        _Session(list(adjustments.grouped(session.lines)), fields, printed, names, players, session.doubts), fit
    )
    if method == session.method:
        explained = explain_formula(
            fit.formula, printed, differs=bool(report["differences"] or report["pair_differences"])
        )
        report["explanation"] = [sentence.render() for sentence in explained]
    return report


def _rank_games(tables: Sequence[FileTable], method: str | None, fields: int | None) -> SessionRanking:
    games = [table.bridge for table in tables if table.bridge]
    scored = [game for game in games if game.score_table]
    try:
        session = session_of(tabled_rows(games) if scored else played_rows(tables), games)
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    if not session.lines:
        raise Refusal("no_scores", "This file holds no bridge scores to rank.")
    if (method := method or stated_method(games)) is None:
        raise Unreadable("no_method", "This file does not say how it is scored. Choose a `--method`.")
    doubts = [doubt for game in games for doubt in contradictions(game)]
    # Each night of a file has its own table, and no one of them fits a ranking of several nights.
    is_one_night = len({game.date for game in scored}) == 1 and sum(bool(game.director_table) for game in scored) == 1
    stated = director_table_in(games, session.lines, doubts) if is_one_night else None
    adjustments, winners = stated or (NO_ADJUSTMENTS, 1)
    formula, fields = usual_formula(method), fields or max(winners, session.fields)
    column = "mp_ns" if method == MATCHPOINTS else "imp_ns"
    awards = {
        at: Decimal(row.awards[column].replace(",", ".")) for at, row in enumerate(session.rows) if column in row.awards
    }
    pairs = {pair: pair for line in session.lines for pair in (line.ns, line.ew) if is_known(pair)}
    players = players_of(session, pairs, games[0].line, doubts=[])  # doubts of names matter only to an import
    lines = list(adjustments.grouped(row.line for row in session.rows))
    shown = _Session(lines, fields, Printed(awards), session.names, players, doubts)
    return _report(shown, Fit(formula, rank(session.lines, formula, fields, adjustments)))


def _report(session: _Session, fit: Fit) -> SessionRanking:
    formula, (awards, standings, _) = fit
    return {
        "method": formula.method,
        "version": formula.version,
        "convention": formula.convention,
        "rounding": formula.rounding,
        "ties": formula.ties,
        "explanation": [sentence.render() for sentence in formula.in_words()],
        "fields": session.fields,
        "results": [describe_line(line, both) for line, both in zip(session.lines, awards, strict=True)],
        "pairs": [
            {
                **describe_standing(one),
                "names": session.names.get(one.pair),
                "players": session.players.get(one.pair, []),
            }
            for one in standings
        ],
        "differences": award_differences(session.lines, fit, session.printed),
        "pair_differences": list(pair_differences(fit, session.printed)),
        "warnings": list(dict.fromkeys(doubt.render() for doubt in session.doubts)),
    }
