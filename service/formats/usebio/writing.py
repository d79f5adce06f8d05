"""Writing one session of pairs as USEBIO 1.2."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from importlib.metadata import version
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from events.duplicate.adjustments import Adjustments
from events.duplicate.lines import Line
from events.duplicate.publishing import two_decimals
from events.duplicate.ranking import Ranking, Standing
from events.games.bridge.calls import SEATS
from service.formats.bridge.director_table import DIRECTOR_TABLE, adjustment_rows
from service.formats.usebio.pairs import Member
from service.formats.usebio.words import FOULED_BOARD, METHOD_WORDS, SEAT_NAMES, SPLIT_SCORE, SUIT_TAGS, WEIGHTED_SCORE

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE USEBIO SYSTEM "usebio_v1_2.dtd">\n'
_NOT_XML = re.compile("[\ufffe\uffff]")  # the only such characters that a name may hold


class RankedSession(NamedTuple):
    club: str
    name: str
    date: datetime.date
    method: str
    fields: int
    lines: Sequence[Line]  # by board
    ranking: Ranking
    adjustments: Adjustments | None  # None if the night never had any
    numbers: Mapping[str, str]  # for the pairs that the ranking knows by something else
    players: Mapping[str, Sequence[Member]]
    hands: Mapping[int, Mapping[str, Sequence[str]]]  # by board and seat

    def number(self, pair: str) -> str:
        return self.numbers.get(pair, pair).replace(" ", "")


def usebio_bytes(session: RankedSession) -> bytes:
    root, standings = Element("USEBIO", Version="1.2"), session.ranking.standings
    _add(root, "CLUB", CLUB_NAME=session.club)
    event = _add(
        root,
        "EVENT",
        PROGRAM_NAME="Cardnight",
        PROGRAM_VERSION=version("cardnight"),
        EVENT_DESCRIPTION=session.name,
        DATE=f"{session.date:%d/%m}/{session.date.year:04}",
        BOARD_SCORING_METHOD=METHOD_WORDS[session.method].scoring,
        SESSION_COUNT=1,
        SECTION_COUNT=1,
        PAIRS=len(standings),
        WINNER_TYPE=session.fields,
        BOARDS_PLAYED=max((one.boards for one in standings), default=0),
    )
    event.set("EVENT_TYPE", "PAIRS")
    _add_pairs(_add(event, "PARTICIPANTS"), session)
    awarded = (found for found in zip(session.lines, session.ranking.awards, strict=True) if found[0].counts)
    for number, traveller in groupby(awarded, key=lambda found: found[0].board):
        board = _add(event, "BOARD", BOARD_NUMBER=number)
        for line, awards in traveller:
            _add_line(board, session, line, awards)
    if session.hands:
        _add_hands(_add(root, "HANDSET"), session.hands)
    _add_director_table(root, session)
    indent(root)
    return _NOT_XML.sub("\ufffd", _PROLOGUE + tostring(root, encoding="unicode") + "\n").encode()


def _add(parent: Element, tag: str, **texts: object) -> Element:
    """Add an element, with a child for each text that is not None."""
    element = SubElement(parent, tag)
    for name, text in texts.items():
        if text is not None:
            SubElement(element, name).text = str(text)
    return element


def _add_director_table(root: Element, session: RankedSession) -> None:
    """Add the adjustments as a comment, which is the one addition that every reader of USEBIO accepts."""
    rows = [row._replace(pair=row.pair and session.number(row.pair)) for row in adjustment_rows(session.adjustments)]
    if rows:
        written = (" ".join("?" if cell is None else str(cell) for cell in row) for row in rows)
        root.append(Comment("\n".join([DIRECTOR_TABLE, *written, ""])))


def _add_pairs(participants: Element, session: RankedSession) -> None:
    sharing = Counter((one.field, one.place) for one in session.ranking.standings)
    for one in session.ranking.standings:
        pair = _add(
            participants,
            "PAIR",
            PAIR_NUMBER=session.number(one.pair),
            DIRECTION=one.field,
            PLACE=f"{one.place}{'=' * (sharing[one.field, one.place] > 1)}" if one.is_ranked else None,
            BOARDS_PLAYED=one.boards,
            **_merit(one),
        )
        players = session.players.get(one.pair, ())
        for player in [*players, *[Member("")] * (2 - len(players))]:
            _add(pair, "PLAYER", PLAYER_NAME=player.name, NATIONAL_ID_NUMBER=player.number)


def _merit(one: Standing) -> dict[str, str]:
    return {"TOTAL_SCORE" if one.percentage is None else "PERCENTAGE": two_decimals(one.merit)}


def _add_line(board: Element, session: RankedSession, line: Line, awards: Iterable[Fraction]) -> None:
    award = METHOD_WORDS[session.method].award
    _add(
        board,
        "TRAVELLER_LINE",
        NS_PAIR_NUMBER=session.number(line.ns),
        EW_PAIR_NUMBER=session.number(line.ew),
        CONTRACT=line.contract and line.contract.upper(),
        PLAYED_BY=line.declarer,
        LEAD=line.lead and line.lead[::-1],
        TRICKS=line.tricks,
        SCORE="A{:02}{:02}".format(*line.percentages) if line.percentages else line.likeliest_score,
        **dict(zip((f"NS_{award}", f"EW_{award}"), map(two_decimals, awards), strict=True)),
        NOTES=". ".join(_notes(line)) or None,
    )


def _notes(line: Line) -> Iterator[str]:
    if line.score_ew is not None:
        yield f"{SPLIT_SCORE}{line.score_ew}"
    if line.weighted:
        yield WEIGHTED_SCORE + ", ".join(f"{weight}% of {score}" for weight, score in line.weighted)
    if line.group:
        yield f"{FOULED_BOARD}{line.group}"


def _add_hands(handset: Element, boards: Mapping[int, Mapping[str, Sequence[str]]]) -> None:
    for number, hands in boards.items():
        board = _add(handset, "BOARD", BOARD_NUMBER=number)
        for seat, name in zip(SEATS, SEAT_NAMES, strict=True):
            if cards := hands.get(seat):
                suits = {tag: "".join(card[0] for card in cards if card[1] == suit) for suit, tag in SUIT_TAGS.items()}
                _add(board, "HAND", DIRECTION=name, **{tag: ranks or "-" for tag, ranks in suits.items()})
