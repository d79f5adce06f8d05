"""Dealing a night's boards, and who may have their cards before they are released."""

from collections.abc import Callable, Sequence
from secrets import randbelow
from typing import IO, TypedDict

from events.duplicate.deals import DEALS, Deal, numbered_deal
from events.duplicate.evening import last_set
from events.duplicate.evening_projections import NightMovement
from events.duplicate.events import BOARD_PREPARED, BoardPrepared
from events.duplicate.projections import NightBoard, board_of
from events.duplicate.travellers import BOARD_NUMBER, conditions_of
from events.games.bridge.calls import SEATS
from events.games.fields import ListOf, Shape
from events.nights.nights import find_night, find_open_night, tables_in_play
from events.refusal import Forbidden, Refusal
from events.wording import say
from service.formats.bridge.pbn_writing import HEADER, game_text
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, STAFF
from service.usecases.context import Context, Progress, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.duplicate.analysis import Analysis, analyse
from service.usecases.duplicate.embargo import is_released
from service.usecases.duplicate.scoring import open_for_entries
from service.usecases.duplicate.showing import visible_hands
from service.usecases.files.export import Selection
from service.usecases.tables.loading import load_table

MOST_DEALT = 64
_LIMITS = Shape(optional={"boards": ListOf(BOARD_NUMBER, 1, MOST_DEALT)})


class BoardsChanged(WarnedAppended):
    boards: list[int]


class DealtBoard(TypedDict):
    board: int
    dealer: str
    vulnerable: str
    released: bool
    hands: Deal | None  # None while they are hidden from the caller
    analysis: Analysis | None


class NightDeals(TypedDict):
    boards: list[DealtBoard]
    in_play: int  # how many boards the night's movement has, or 0 without one


def shuffled_deal() -> Deal:
    """Draw one of all possible deals from the operating system's random source, which has no seed to guess."""
    return numbered_deal(randbelow(DEALS))


@command(DIRECTOR)
def deal_boards(
    context: Context,
    log: Write,
    night_id: str,
    boards: Sequence[int],
    again: bool = False,
    shuffle: Callable[[], Deal] = shuffled_deal,
) -> BoardsChanged:
    """Deal those of the boards that have no cards yet, or with `again` all of them. Only the demo gives a `shuffle`."""
    open_for_entries(log, night_id)  # only a duplicate night hides its boards
    _LIMITS.read({"boards": list(boards)})
    stored = [board_of(log, night_id, number) for number in sorted(set(boards))]
    due = [board for board in stored if again or not board.hands]
    if not due:
        raise Refusal("already_dealt", "These boards have their cards already.").adding(field="boards")
    begun = _begun_at_tables(context, log, night_id)
    for board in due:
        if board.lines or board.released or board.number in begun:
            raise Refusal(
                "board_in_play",
                "Board {board} has been played or shown, so it cannot be dealt now.",
                board=board.number,
            ).adding(field="boards")
    replaced = [board.number for board in due if board.hands]
    words = say(
        "These boards will get new cards, so any that are made up must be made up again: {boards}.", boards=replaced
    )
    warned = heed(context, [Doubt("deals_replaced", words)] if replaced else [])
    return {**_prepare(log, [board._replace(hands=shuffle()) for board in due]), **warned}


@command(DIRECTOR)
def discard_deals(context: Context, log: Write, night_id: str, boards: Sequence[int]) -> BoardsChanged:
    """Take boards' cards off the record, because other cards were played. Their scores stay."""
    find_open_night(log, night_id)
    _LIMITS.read({"boards": list(boards)})
    dealt = [board for number in sorted(set(boards)) if (board := board_of(log, night_id, number)).hands]
    if not dealt:
        raise Refusal("not_dealt", "These boards have no cards on the record.").adding(field="boards")
    words = say("These boards will have no hand record: {boards}.", boards=[board.number for board in dealt])
    warned = heed(context, [Doubt("deals_discarded", words)])
    return {**_prepare(log, [board._replace(hands={}) for board in dealt]), **warned}


@query(*STAFF)
def list_deals(context: Context, log: Read, night_id: str) -> NightDeals:
    """List the boards that have cards. Hidden ones are analysed too, so as to be ready when they are released."""
    boards: list[DealtBoard] = []
    for board in _dealt(log, night_id):
        dealer, vulnerable = conditions_of(board)
        hands, analysis = visible_hands(context, log, board), analyse(context, board.hands, dealer, vulnerable)
        boards.append(
            {
                "board": board.number,
                "dealer": dealer,
                "vulnerable": vulnerable,
                "released": is_released(log, night_id, board.number),
                "hands": hands,
                "analysis": analysis if hands else None,
            }
        )
    movement = log.get(NightMovement, night_id)
    return {"boards": boards, "in_play": last_set(movement) * movement.boards_per_round if movement else 0}


@query(*STAFF)
def write_deals(context: Context, log: Read, out: IO[bytes], selection: Selection, _progress: Progress) -> None:
    """Write a night's deals as PBN for a dealing machine: every board in order, and no names or scores."""
    if selection.night is None:
        raise Refusal("night_needed", "Choose the night whose deals you want.")
    night, boards = find_night(log, selection.night), _dealt(log, selection.night)
    if not boards:
        raise Refusal("not_dealt", "This night has no deals.")
    if not all(visible_hands(context, log, board) for board in boards):
        raise Forbidden(
            "hidden_cards", "Until every board has been shown, only an auditor who is not playing gets the deals."
        )
    out.write(HEADER.encode())
    for board in boards:
        dealer, vulnerable = conditions_of(board)
        tags = {"Date": night.date.replace("-", "."), "Board": board.number, "Dealer": dealer, "Vulnerable": vulnerable}
        out.write(game_text(tags, {SEATS.index(seat): cards for seat, cards in board.hands.items()}, {}).encode())


def _dealt(log: Read, night_id: str) -> list[NightBoard]:
    boards = log.find(NightBoard, night=find_night(log, night_id).id)
    return sorted((board for board in boards if board.hands), key=lambda board: board.number)


def _begun_at_tables(context: Context, log: Read, night_id: str) -> set[int | None]:
    played = (load_table(context, log, row.id).play.boards for row in tables_in_play(log, night_id))
    return {number for boards in played if boards for number in (*boards.finished, boards.current)}


def _prepare(log: Write, boards: Sequence[NightBoard]) -> BoardsChanged:
    for board in boards:
        data = BoardPrepared(board=board.number, dealer=board.dealer, vulnerable=board.vulnerable, hands=board.hands)
        position = log.append(board.night, BOARD_PREPARED, data).position
    return {"position": position, "boards": [board.number for board in boards]}
