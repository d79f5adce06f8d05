"""Writing PBN 2.1 in its export format."""

from collections.abc import Iterable, Mapping, Sequence

from events.batches import in_batches
from events.duplicate.lines import Line
from events.games.bridge.auction import Auction
from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.state import Hand
from events.games.bridge.tricks import TRICKS, trick_winner
from service.formats.bridge.annotations import ANALYSED_DEAL, ANALYSIS_TABLE, ANALYSIS_TAGS, Annotations, call_name
from service.formats.bridge.director_table import DIRECTOR_COLUMNS, DIRECTOR_TABLE, DirectorRow
from service.formats.bridge.game import SKIPPED, Hands, SectionTable
from service.formats.bridge.score_tables import rows_of
from service.formats.bridge.words import deal_from, deal_text, seat_of

HEADER = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n"
MOST_NOTES, LONGEST_NOTE = 32, 230  # in one auction; a line of PBN has at most 255 characters
_MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_SCORE_COLUMNS = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"
_ANALYSIS_COLUMNS = "Declarer;Denomination;Result"

Tags = dict[str, object]


def game_text(
    tags: Tags, hands: Hands, notes: Annotations, hand: Hand | None = None, tables: Sequence[str] = ()
) -> str:
    """Write a game: its tags, any auction and play, and its tables. A mandatory tag with no value is unknown."""
    # An analysis is of the cards that came with it, which a correction may since have changed.
    analysis = notes if notes.get(ANALYSED_DEAL) == str(deal_text(hands)) else {}
    tags = {name: value for name, value in tags.items() if value not in (None, "")}
    tags |= {name: analysis[name] for name in ANALYSIS_TAGS if name in analysis}
    tags["Deal"] = deal_from(seat_of(str(tags.get("Dealer"))) or 0, hands)
    if tags.get("Contract") == PASSED_OUT:
        tags |= {"Declarer": "", "Result": ""}
    lines = [_tag(name, tags.get(name, "?")) for name in (*_MANDATORY, *sorted(tags.keys() - _MANDATORY))]
    if hand:
        lines += _auction_lines(hand, notes) + (_play_lines(hand) if tags.get("Contract") != PASSED_OUT else [])
    header, _, body = analysis.get(ANALYSIS_TABLE, "").upper().partition("|")
    if rows := [row.cells for row in rows_of(SectionTable(header, body, 0))]:
        columns = _ANALYSIS_COLUMNS.lower().split(";")
        lines += [_tag(ANALYSIS_TABLE, _ANALYSIS_COLUMNS), *(_row(map(cells.get, columns)) for cells in rows)]
    return "\r\n".join([*lines, *tables, "", ""])


def table_lines(traveller: Sequence[Line], pairs: Mapping[str, Sequence[str]]) -> list[str]:
    """Write a board's results and the players of each pair, as far as there are any."""
    traveller = [line for line in traveller if line.counts]
    has_awards = any(line.percentages for line in traveller)
    columns = _SCORE_COLUMNS + ";Percentage_NS;Percentage_EW" * has_awards
    scores = [_tag("ScoreTable", columns), *(_score_row(line, has_awards) for line in traveller)]
    names = [f"{_string(pair)} {_string(';'.join(players))}" for pair, players in pairs.items()]
    return [*(scores if traveller else ()), *([_tag("TotalScoreTable", "PairId;Names"), *names] if pairs else ())]


def director_lines(rows: Sequence[DirectorRow]) -> list[str]:
    return [_tag(DIRECTOR_TABLE, DIRECTOR_COLUMNS), *map(_row, rows)] if rows else []


def _score_row(line: Line, has_awards: bool) -> str:
    """Write a row of a score table. A caret marks what a director adjusted."""
    scores = [line.score_ns, None] if line.score_ew is None else [f"^{line.score_ns}", f"^{line.score_ew}"]
    cells: Sequence[object] = [f"^{line.likeliest_score}", None] if line.weighted else scores
    awards = [f"^{share}" for share in line.percentages] if line.percentages else [None, None] * has_awards
    return _row([line.ns, line.ew, line.contract, line.declarer, line.tricks, *cells, *awards])


def _row(cells: Iterable[object]) -> str:
    texts = ("-" if cell in (None, "") else str(cell) for cell in cells)
    return " ".join(_string(text) if set(text) & set(' "%;[]{}') else text for text in texts)


def _tag(name: str, value: object) -> str:
    return f"[{name} {_string(value)}]"


def _string(value: object) -> str:
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _auction_lines(hand: Hand, notes: Annotations) -> list[str]:
    """Write the auction with its notes, marking each insufficient bid and each player who was skipped."""
    so_far, words, numbers = Auction(hand.board.dealer), list[str](), dict[str, int]()
    for seat, call in hand.auction.calls:
        words += [SKIPPED] * ((seat - so_far.turn) % 4)
        words.append("^I " * so_far.is_insufficient(call) + call.replace("pass", "Pass"))
        so_far = so_far.after(seat, call)
        note = notes.get(call_name([made for _, made in so_far.calls]), "")[:LONGEST_NOTE]
        if note and (note in numbers or len(numbers) < MOST_NOTES):
            words[-1] += f" ={numbers.setdefault(note, len(numbers) + 1)}="
    rows = [*map(" ".join, in_batches(words, 4)), *([] if so_far.is_over else ["*"])]
    explained = [_tag("Note", f"{number}:{note}") for note, number in numbers.items()]
    return [_tag("Auction", SEATS[hand.board.dealer]), *rows, *explained] if words else []


def _play_lines(hand: Hand) -> list[str]:
    """Write the play, marking each revoke and each lead out of turn."""
    if not (play := hand.tricks):
        return []
    first = due = (play.declarer + 1) % 4
    rows, revoked = [], {revoke.card for revoke in hand.revokes}
    for trick in filter(None, (*play.completed, play.current)):
        words = {seat: "^R " * (card in revoked) + card[::-1] for seat, card in trick}
        if (leader := trick[0][0]) != due:
            words[leader] = f"^L {words[leader]}"
        rows.append(" ".join(words.get((first + column) % 4, "-") for column in range(4)))
        due = trick_winner(trick, play.trumps)
    return [_tag("Play", SEATS[first]), *rows, *([] if len(play.completed) == TRICKS else ["*"])] if rows else []
