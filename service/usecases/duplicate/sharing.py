"""Hands of bridge for a member to pass on. A table given here has been redacted by its `TableView`."""

from collections.abc import Sequence
from typing import TypedDict

from events.duplicate.projections import NightBoard
from events.games.bridge.calls import SEATS
from events.games.bridge.state import DUPLICATE, Bridge
from events.refusal import NotFound
from events.tables.table import Table
from service.formats.bridge.game import Hands
from service.formats.bridge.handviewer import viewer_link
from service.formats.bridge.pbn_writing import HEADER, game_text
from service.storage.read import Read
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.pbn_export import PlayedHand, by_seat, hand_tags, night_tags, played_hands
from service.usecases.duplicate.replies import PublishedBoard
from service.usecases.roster.names import PlayerNames


class SharedHand(TypedDict):
    number: int  # among the table's scored hands, from 1
    board: int | None
    contract: str | None
    declarer: str | None
    link: str  # to Bridge Base Online's hand viewer; it names nobody


def is_shareable(log: Read, table: Table) -> bool:
    """Tell whether no other table has still to play this one's boards."""
    boards = table.play.boards
    dealt = [step.action["board"] for step in table.steps() if "board" in step.action]
    return boards is None or all(is_released(log, table.night, number) for number in {*boards.finished, *dealt})


def shared_hands(log: Read, table: Table) -> list[SharedHand]:
    """List the hands whose cards are known. Other games have none."""
    found = []
    for number, played in enumerate(_played(table), start=1):
        board, contract, declarer, *_ = played.scored
        if hands := _cards(log, table, played):
            link = viewer_link(
                hands, board.number or number, board.dealer, board.vulnerable, played.scored, played.hand
            )
            player = None if declarer is None else played.seats[declarer]
            found.append(SharedHand(number=number, board=board.number, contract=contract, declarer=player, link=link))
    return found


def hand_as_pbn(log: Read, table: Table, number: int) -> str:
    hands = _played(table)
    if not 1 <= number <= len(hands):
        raise NotFound("unknown_hand", "This table has no hand {number}.", number=number)
    played, known = hands[number - 1], PlayerNames(log)
    tags = night_tags(log, table.night) | hand_tags(played, number, {seat: known[seat] for seat in played.seats})
    return HEADER + game_text(tags, _cards(log, table, played), {}, played.hand)


def board_link(board: PublishedBoard) -> str:
    """Give a link that shows a released board's deal."""
    return viewer_link(by_seat(board["hands"] or {}), board["board"], SEATS.index(board["dealer"]), board["vulnerable"])


def board_as_pbn(board: PublishedBoard, date: str) -> str:
    tags: dict[str, object] = {"Board": board["board"], "Dealer": board["dealer"], "Vulnerable": board["vulnerable"]}
    return HEADER + game_text(tags | {"Date": date.replace("-", ".")}, by_seat(board["hands"] or {}), {})


def _played(table: Table) -> Sequence[PlayedHand]:
    return played_hands(table) if isinstance(table.play.state, Bridge) else []


def _cards(log: Read, table: Table, played: PlayedHand) -> Hands:
    """Give the cards that the table wrote down, or else those of the night's board."""
    if played.hands or played.scoring != DUPLICATE or played.is_reported:
        return played.hands
    board = log.get(NightBoard, table.night, played.scored.board.number)
    return by_seat(board.hands) if board and is_released(log, table.night, board.number) else {}
