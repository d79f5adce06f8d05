"""A file's cards: its sets of hands, and the LIN of each table that was played online."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from events.duplicate.lines import Line
from events.duplicate.travellers import MOST_BOARDS
from events.games.bridge.calls import SEATS
from events.games.bridge.duplicate import standard_board
from events.refusal import Refusal
from events.wording import Json, Sentence, quoted, say
from service.formats.bridge.game import BridgeGame, Hands
from service.formats.bridge.lin import read_hand, read_lin
from service.formats.bridge.words import is_impossible, seat_of, whole_number, with_fourth_hand
from service.formats.usebio.document import Element
from service.formats.usebio.words import SUIT_TAGS


class PlayedTable(NamedTuple):
    """The auction and play behind a line of a traveller."""

    line: Line
    game: BridgeGame


def board_number(board: Element) -> int:
    typed = board.text("BOARD_NUMBER")
    if not 1 <= (number := whole_number(typed) or 0) <= MOST_BOARDS:
        cause = Refusal(
            "bad_board", "{typed} is no board number from 1 to {most}.", typed=quoted(typed), most=MOST_BOARDS
        )
        raise board.refusing(cause)
    return number


def handset_games(boards: Iterable[Element]) -> Iterator[BridgeGame]:
    """Yield each board of a hand set as a game that nobody has played."""
    for board in boards:
        hands: Hands = {}
        for hand in board.all("HAND"):
            cards = read_hand("".join(suit + hand.text(tag) for suit, tag in SUIT_TAGS.items()))
            if cards and (seat := seat_of(hand.text("DIRECTION"))) is not None:
                hands[seat] = cards
        if hands or any(hand.text(tag) for hand in board.all("HAND") for tag in SUIT_TAGS.values()):
            yield BridgeGame(board.line, board=board_number(board), hands=with_fourth_hand(hands)).settle()


def embedded_game(row: Element, line: Line, doubts: list[Sentence]) -> BridgeGame | None:
    """Read a line's LIN, if it has any. The line states the result, so play that gives another gets a finding."""
    text = unquote(row.text("LIN_DATA").rpartition("lin=")[2])
    game = next(read_lin(text, row.line), None)
    if game is None:
        if text:
            doubts.append(row.doubt(say("The record of the play cannot be read. The line keeps its score.")))
        return None
    if game.board != line.board:
        game = replace(game, board=line.board, vulnerable=None).settle()
    if line.contract and line.score_ns is not None:
        declarer = seat_of(line.declarer or "")
        return replace(game, contract=line.contract, declarer=declarer, tricks_won=line.tricks, score_ns=line.score_ns)
    return game


def deals_of(games: Iterable[BridgeGame], doubts: list[Sentence]) -> dict[int, Json]:
    """Give each board the first whole hands that a game shows for it."""
    deals: dict[int, Json] = {}
    doubted = set[int]()
    for game in games:
        number, cause = game.board or 0, None
        hands = {SEATS[seat]: cards for seat, cards in sorted(game.hands.items()) if len(cards) == 13}
        standard = standard_board(number)
        deal = {"dealer": SEATS[standard.dealer], "vulnerable": standard.vulnerable, "hands": hands}
        if is_impossible(game.hands) or not hands:
            cause = say("Line {line}: the deal is impossible or has no whole hand.", line=game.line)
        elif deals.setdefault(number, deal) != deal:
            cause = say(
                "Line {line}: board {board} had other cards before, which are kept.", line=game.line, board=number
            )
        if cause and number not in doubted and (game.hands or not game.calls):
            doubted.add(number)
            doubts.append(cause)
    return deals
