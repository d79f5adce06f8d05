"""The duplicate part of a night's publication: storing it, and showing what anyone may see of it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from events.batches import in_batches
from events.duplicate.events import PAIRS_PUBLISHED, TRAVELLERS_PUBLISHED, PairsPublished, TravellersPublished
from events.duplicate.methods import MATCHPOINTS
from events.duplicate.projections import Pair, board_of, counted_of
from events.duplicate.publishing import (
    LineFigure,
    PairFigure,
    PairFigures,
    line_figure,
    two_decimals,
)
from events.duplicate.ranking import Standing, describe_line
from events.duplicate.travellers import conditions_of
from events.games.bridge.calls import SIDES
from events.roster.players import current_player
from events.roster.projections import PLACEHOLDER
from events.standings.projections import Publication
from events.wording import say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.doubts import Doubt
from service.usecases.duplicate.counting import counting_state
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.pair_ranking import RankedNight, ranked_night, spare_numbers
from service.usecases.duplicate.replies import (
    PublishedBoard,
    PublishedDuplicate,
    PublishedLine,
    PublishedPair,
    ScorecardLine,
)
from service.usecases.roster.names import shown_names
from service.usecases.tables.cache import TableCache

PAIRS_AN_EVENT, LINES_AN_EVENT = 100, 200


def current_pairs(log: Read, tables: TableCache, night_id: str) -> PairFigures | None:
    """Give the ranking and travellers as they would be published. None unless the standings follow that ranking."""
    if not counted_of(log, night_id).counts:
        return None
    night = ranked_night(log, tables, night_id)
    if counting_state(log, night) != "current":
        return None
    numbers, has_tops = spare_numbers(night), night.pinned.method == MATCHPOINTS
    lines = [
        line_figure(
            line._replace(ns=numbers.get(line.ns, line.ns), ew=numbers.get(line.ew, line.ew)),
            awards,
            top if has_tops else None,
        )
        for (line, _), awards, top in zip(night.lines, night.ranking.awards, night.ranking.tops, strict=True)
    ]
    # By pairs, so that entering a line again does not make the publication differ.
    lines.sort(key=lambda one: (one.board, one.group, len(one.stored[0]), one.stored[:2], one.repeated))
    pairs = [_pair_figure(log, night, one, numbers.get(one.pair, one.pair)) for one in night.ranking.standings]
    return PairFigures(night.pinned.method, night.adjustments.minimum_share, pairs, lines)


def _pair_figure(log: Read, night: RankedNight, one: Standing, number: str) -> PairFigure:
    named = log.get(Pair, night.pinned.night, one.pair)  # it has the players in the order in which they were named
    people = (current_player(log, player) for player in (named.players if named else night.players.get(one.pair, ())))
    players = [[player.id, player.name] for player in people if player.status != PLACEHOLDER]
    penalty = two_decimals(one.penalty) if one.penalty else None
    return PairFigure(
        number, one.field, one.place if one.is_ranked else None, two_decimals(one.merit), one.boards, penalty, players
    )


def short_sessions(figures: PairFigures | None) -> Iterator[Doubt]:
    """Doubt a ranking with no minimum share of boards, if a pair that played under half of them has a place."""
    if figures and not figures.minimum_share:
        most = max(one.boards for one in figures.pairs)
        if short := [one.pair for one in figures.pairs if 2 * one.boards < most]:
            words = say(
                "These pairs played under half of the boards, and are ranked with the others: {pairs}. "
                "A minimum share of boards can be set on the Duplicate page.",
                pairs=short,
            )
            yield Doubt("few_boards", words)


def store_pairs(log: Write, stream: str, figures: PairFigures) -> None:
    for pairs in in_batches(figures.pairs, PAIRS_AN_EVENT):
        data = PairsPublished(method=figures.method, minimum_share=figures.minimum_share, pairs=list(map(list, pairs)))
        log.append(stream, PAIRS_PUBLISHED, data)
    for lines in in_batches(figures.lines, LINES_AN_EVENT):
        log.append(stream, TRAVELLERS_PUBLISHED, TravellersPublished(lines=list(map(list, lines))))


def stored_pairs(log: Read, publication: Publication) -> PairFigures | None:
    """Read what a publication holds of a duplicate ranking. Those of the first release hold nothing."""
    events = log.stream(publication.stream) if counted_of(log, publication.night).results else []
    parts = [event.data for event in PAIRS_PUBLISHED.among(events)]
    if not parts:
        return None
    pairs = [PairFigure(*pair) for part in parts for pair in part["pairs"]]
    lines = [LineFigure(*line) for part in TRAVELLERS_PUBLISHED.among(events) for line in part.data["lines"]]
    return PairFigures(parts[0]["method"], parts[0]["minimum_share"], pairs, lines)


def describe_pairs(log: Read, night_id: str, figures: PairFigures) -> PublishedDuplicate:
    """Show the ranking, and the boards that are released. Even a contract or a score gives a board away."""
    boards, held_back = [], []
    for number, lines in groupby(figures.lines, key=lambda one: one.board):
        if is_released(log, night_id, number):
            boards.append(_board(log, night_id, number, list(lines)))
        else:
            held_back.append(number)
    return {
        "method": figures.method,
        "minimum_share": figures.minimum_share,
        "pairs": _pairs(log, figures.pairs),
        "boards": boards,
        "held_back": held_back,
    }


def _pairs(log: Read, pairs: Sequence[PairFigure]) -> list[PublishedPair]:
    names = shown_names(log, {player: name for one in pairs for player, name in one.players if player})
    return [
        PublishedPair(
            pair=one.pair,
            field=one.field,
            place=one.place,
            score=one.score,
            boards=one.boards,
            penalty=one.penalty,
            players=[player for player, _ in one.players if player],
            names=[names[player] for player, _ in one.players if player],
        )
        for one in pairs
    ]


def _board(log: Read, night_id: str, number: int, lines: Sequence[LineFigure]) -> PublishedBoard:
    board = board_of(log, night_id, number)
    dealer, vulnerable = conditions_of(board)
    best_first = sorted(lines, key=lambda one: (one.group, not one.line().counts, -Fraction(one.awards[0])))
    return PublishedBoard(
        board=number,
        dealer=dealer,
        vulnerable=vulnerable,
        hands=board.hands or None,
        results=list(map(_line, best_first)),
    )


def _line(one: LineFigure) -> PublishedLine:
    for_ns, for_ew = map(Fraction, one.awards)
    return {**describe_line(one.line(), (for_ns, for_ew)), "shares": one.percentages}


def scorecard_of(shown: PublishedDuplicate, pair: str) -> list[ScorecardLine]:
    """List a pair's published results, board by board."""
    return [
        ScorecardLine(side=SIDES[side], opponents=(line["ew"], line["ns"])[side], line=line)
        for board in shown["boards"]
        for line in board["results"]
        for side, seated in enumerate((line["ns"], line["ew"]))
        if seated == pair
    ]
