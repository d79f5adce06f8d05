"""Reading one session of pairs from a USEBIO file."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from events.duplicate.adjustments import Adjustments
from events.duplicate.lines import Line, is_known
from events.duplicate.methods import MATCHPOINTS
from events.duplicate.printed import Printed
from events.duplicate.travellers import MOST_LINES
from events.games.bridge.calls import SIDES
from events.refusal import Refusal, as_unreadable
from events.texts import LONGEST_NAME
from events.wording import Json, Sentence, quoted, say
from service.formats.bridge.director_table import DIRECTOR_COLUMNS, DIRECTOR_TABLE, read_director_table
from service.formats.bridge.game import SectionTable
from service.formats.bridge.score_tables import too_many_scores
from service.formats.bridge.words import name_of, whole_number
from service.formats.stated_dates import DAY_FIRST, read_date
from service.formats.usebio.deals import PlayedTable, board_number, deals_of, embedded_game, handset_games
from service.formats.usebio.document import Element, parse
from service.formats.usebio.pairs import MOST_SECTIONS, Member, Mention, Numbering, listed, members, mention, told_apart
from service.formats.usebio.results import printed_top, read_result
from service.formats.usebio.words import METHOD_WORDS

MOST_SCORES = 10_000
MOST_PAIRS = 2_000
_BY_EVENT_TYPE = {words.event_type: method for method, words in METHOD_WORDS.items()}
_BY_SCORING = {words.scoring: method for method, words in METHOD_WORDS.items()}


class PairsSession(NamedTuple):
    line: int  # of the file
    name: str | None
    date: datetime.date | None
    method: str
    fields: int
    lines: list[Line]  # in the file's order
    found_on: list[int]  # the line of the file on which each of those starts
    pairs: dict[str, list[Member]]
    printed: Printed
    deals: dict[int, Json]  # as in a `BoardSet`
    tables: list[PlayedTable]
    adjustments: Adjustments | None  # None if the file does not state any
    doubts: list[Sentence]
    encoding: str | None = None

    def names(self, pair: str) -> list[str]:
        return [member.name for member in self.pairs.get(pair, ())]


class _Row(NamedTuple):
    element: Element
    line: Line  # which does not name the pairs yet
    sides: tuple[Mention, Mention]


def read_session(content: bytes, encoding: str | None = None) -> PairsSession:
    """Read a file. One of another kind of event is refused, and one that is damaged is unreadable."""
    try:
        root, encoding = parse(content, encoding)
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    event = _only_event(root)
    method = _method(event)
    try:
        session = _session(root, event, method)
    except Refusal as refusal:
        raise as_unreadable(refusal) from None
    if not session.lines:
        raise _no_scores()
    return session._replace(encoding=encoding)


def _no_scores() -> Refusal:
    return Refusal("no_scores", "This file has no travellers with scores, from which a ranking is worked out.")


def _only_event(root: Element) -> Element:
    events = root.all("EVENT")
    played = [one for one in root.all("EVENT", "SESSION") if one.all("BOARD") or one.all("SECTION", "BOARD")]
    if len(events) > 1 or len(played) > 1:
        raise Refusal("several_sessions", "This file holds several sessions. Save each one as a file of its own.")
    if not events:
        raise _no_scores()
    return events[0]


def _method(event: Element) -> str:
    """Find how the boards are scored, and refuse any event but pairs."""
    kind, scoring = (
        event.attributes.get("EVENT_TYPE", "PAIRS").strip().upper(),
        event.text("BOARD_SCORING_METHOD").upper(),
    )
    entrants = {one.tag for part in _parts(event) for listing in part.all("PARTICIPANTS") for one in listing.children}
    if "TEAM" in kind or "TEAM" in entrants:
        raise Refusal("not_pairs", "This USEBIO file is of a team event. Only pairs sessions can be read.")
    if "INDIVIDUAL" in kind or "PLAYER" in entrants:
        raise Refusal("not_pairs", "This USEBIO file is of an individual event. Only pairs sessions can be read.")
    is_pairs = kind == "PAIRS" or kind in _BY_EVENT_TYPE
    if is_pairs and (method := _BY_SCORING.get(scoring) if scoring else _BY_EVENT_TYPE.get(kind, MATCHPOINTS)):
        return method
    raise Refusal(
        "not_pairs",
        "This USEBIO file is scored as {typed}. Only pairs at matchpoints, Butler or cross-IMPs can be read.",
        typed=quoted(scoring if is_pairs else kind),
    )


def _parts(event: Element) -> list[Element]:
    """List the elements that may hold pairs and boards."""
    return [event, *event.all("SESSION"), *event.all("SECTION"), *event.all("SESSION", "SECTION")]


def _session(root: Element, event: Element, method: str) -> PairsSession:
    parts, doubts = _parts(event), list[Sentence]()
    entered = {pair: listed(at, pair) for at, part in enumerate(parts) for pair in part.all("PARTICIPANTS", "PAIR")}
    if len(parts) > MOST_SECTIONS or len(entered) > MOST_PAIRS:
        raise _too_large()
    rows = list(_rows(parts, doubts))
    numbering = Numbering(parts, list(entered.values()), [side for row in rows for side in row.sides])
    lines = [row.line._replace(ns=numbering.of_seen(row.sides[0]), ew=numbering.of_seen(row.sides[1])) for row in rows]
    pairs = _pairs_that_played({pair: numbering.of_entered(one) for pair, one in entered.items()}, lines, doubts)
    doubts += _doubts_of_seating(rows, lines, pairs)
    games = [(line, embedded_game(row.element, line, doubts)) for row, line in zip(rows, lines, strict=True)]
    tables = [PlayedTable(line, game) for line, game in games if game]
    handsets = handset_games(board for part in (root, *parts) for board in part.all("HANDSET", "BOARD"))
    winners = event.text("WINNER_TYPE")
    return PairsSession(
        line=event.line,
        name=name_of(event.text("EVENT_DESCRIPTION"))[:LONGEST_NAME] or None,
        date=_date(event, doubts),
        method=method,
        fields=2 if winners == "2" or (winners != "1" and numbering.shares_sides) else 1,
        lines=lines,
        found_on=[row.element.line for row in rows],
        pairs=told_apart({number: list(members(pair, doubts)) for number, pair in pairs.items()}, doubts),
        printed=_printed(rows, pairs, METHOD_WORDS[method].award),
        deals=deals_of([*handsets, *(table.game for table in tables)], doubts),
        tables=[table for table in tables if table.game.calls or table.game.cards],
        adjustments=_adjustments(root, lines, numbering, doubts),
        doubts=doubts,
    )


def _adjustments(
    root: Element, lines: Sequence[Line], numbering: Numbering, doubts: list[Sentence]
) -> Adjustments | None:
    for found in root.all(DIRECTOR_TABLE):
        table = SectionTable(DIRECTOR_COLUMNS, "".join(found.pieces), found.line)
        return read_director_table(
            table, lines, doubts, lambda pair: numbering.of_seen(mention(0, pair, ""))
        ).adjustments
    return None


def _too_large() -> Refusal:
    return Refusal(
        "too_many_scores",
        "A USEBIO file may hold at most {scores} scores, {pairs} pairs and {sections} sections.",
        scores=MOST_SCORES,
        pairs=MOST_PAIRS,
        sections=MOST_SECTIONS,
    )


def _rows(parts: Sequence[Element], doubts: list[Sentence]) -> Iterator[_Row]:
    """Yield every line that has a result."""
    boards = [(section, board) for section, part in enumerate(parts) for board in part.all("BOARD")]
    if sum(len(board.all("TRAVELLER_LINE")) for _, board in boards) > MOST_SCORES:
        raise _too_large()
    plays = Counter[int]()
    for section, board in boards:
        rows, top = board.all("TRAVELLER_LINE"), printed_top(board)
        number = board_number(board) if rows else 0
        plays[number] += len(rows)
        if plays[number] > MOST_LINES:
            raise too_many_scores(board.line, MOST_LINES)
        for row in rows:
            ns, ew = (mention(section, row.text(f"{side}_PAIR_NUMBER"), side) for side in SIDES)
            if line := read_result(row, Line(number, ns.number, ew.number, None), top, doubts):
                yield _Row(row, line, (ns, ew))


def _pairs_that_played(
    numbers: dict[Element, str], lines: Sequence[Line], doubts: list[Sentence]
) -> dict[str, Element]:
    """Give the listed pairs that have a score, by number."""
    played, pairs = {pair for line in lines for pair in (line.ns, line.ew) if is_known(pair)}, dict[str, Element]()
    for pair, number in numbers.items():
        if number not in played:
            if pair.figure("PERCENTAGE") or pair.figure("TOTAL_SCORE"):
                doubts.append(pair.doubt(say("This pair is on no traveller, and is left out.")))
        elif pairs.setdefault(number, pair) is not pair:
            raise pair.refusing(Refusal("same_pair", "Two pairs have the number {pair}.", pair=number))
        elif pair.figure("ADJUSTMENT") or pair.figure("HANDICAP"):
            doubts.append(
                pair.doubt(say("Pair {pair} has a penalty or a handicap, which is not applied.", pair=number))
            )
    return pairs


def _doubts_of_seating(rows: Sequence[_Row], lines: Sequence[Line], pairs: dict[str, Element]) -> Iterator[Sentence]:
    seated, known = set[tuple[int, str]](), set(pairs)
    for row, line in zip(rows, lines, strict=True):
        for pair in (line.ns, line.ew):
            if not is_known(pair):
                yield row.element.doubt(say("A pair has no number. Its score is compared, but counts for nobody."))
            elif (line.board, pair) in seated:
                yield row.element.doubt(
                    say("Pair {pair} has two scores on board {board}.", pair=pair, board=line.board)
                )
            elif pair not in known:
                yield row.element.doubt(
                    say("Pair {pair} is not in the list of pairs, so it has no players.", pair=pair)
                )
            seated.add((line.board, pair))
            known.add(pair)


def _printed(rows: Sequence[_Row], pairs: dict[str, Element], award: str) -> Printed:
    def figures(tag: str) -> dict[str, Decimal]:
        return {number: found for number, pair in pairs.items() if (found := pair.figure(tag)) is not None}

    awards = (row.element.figure(f"NS_{award}") for row in rows)
    places = {number: whole_number(pair.text("PLACE").strip("= ")) for number, pair in pairs.items()}
    return Printed(
        {index: found for index, found in enumerate(awards) if found is not None},
        figures("PERCENTAGE"),
        figures("TOTAL_SCORE"),
        {number: place for number, place in places.items() if place},
    )


def _date(event: Element, doubts: list[Sentence]) -> datetime.date | None:
    if typed := event.text("DATE"):
        with suppress(Refusal):
            return read_date(typed, DAY_FIRST)
        cause = say("{typed} is no date such as 31/12/2026, and is not used.", typed=quoted(typed))
        doubts.append(event.all("DATE")[0].doubt(cause))
    return None
