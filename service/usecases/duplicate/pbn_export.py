"""Exporting bridge as PBN: every scored hand as corrected, then the nights' other boards. No card is hidden."""

from collections.abc import Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from events.duplicate.adjustments import Adjustments
from events.duplicate.events import BOARD_ANNOTATED
from events.duplicate.formula import usual_formula
from events.duplicate.lines import Line
from events.duplicate.projections import DuplicateNight, NightBoard, Pair
from events.duplicate.travellers import conditions_of, traveller
from events.games.bridge.calls import SEATS
from events.games.bridge.state import DUPLICATE, Bridge, Hand, Scored
from events.games.game import Action
from events.games.play import advance
from events.nights.nights import find_night
from events.roster.projections import PLACEHOLDER, Player
from events.tables.projections import TableRow
from events.tables.table import Table, fold_table
from service.formats.bridge.annotations import Annotations, annotations_in
from service.formats.bridge.director_table import CONVENTION, WEIGHTED, WINNERS, DirectorRow, adjustment_rows
from service.formats.bridge.game import Hands
from service.formats.bridge.pbn_writing import HEADER, Tags, director_lines, game_text, table_lines
from service.formats.bridge.words import in_order
from service.storage.read import Read
from service.usecases.callers import AUDITOR
from service.usecases.context import Context, Progress, query
from service.usecases.duplicate.pair_ranking import formula_of, pinned_or_usual
from service.usecases.files.export import Selection
from service.usecases.roster.names import PlayerNames

# The standard's plain `Butler` keeps the best and worst score in its datum, and its plain `Cross` is a sum.
_SCORINGS = {"matchpoints": "MP", "butler": "IMP;Butler-2", "cross-imps": "IMP;Cross2"}


class PlayedHand(NamedTuple):
    """A scored hand with what was recorded of it."""

    seats: Sequence[str]
    scored: Scored
    hand: Hand | None
    opening: Action  # the deal, or the result that stands for the whole hand
    is_reported: bool
    scoring: str

    @property
    def hands(self) -> Hands:
        hands: Hands = {}
        for card, player in self.hand.hands.owners.items() if self.hand else ():
            hands.setdefault(self.seats.index(player), []).append(card)
        return {seat: in_order(cards) for seat, cards in hands.items()}


@query(AUDITOR)
def write_pbn(_context: Context, log: Read, out: IO[bytes], selection: Selection, progress: Progress) -> None:
    only = {"night": find_night(log, selection.night).id} if selection.night else {}
    rows, boards = log.find(TableRow, game="bridge", **only), _PreparedBoards(log)
    out.write(HEADER.encode())
    for done, row in enumerate(rows, start=1):
        out.write("".join(_games(log, row, boards)).encode())
        progress(done, len(rows))
    for night in log.find(DuplicateNight, **only):
        out.write("".join(boards.remaining(night.night)).encode())


class _PreparedBoards:
    """Writes what belongs to a night and not to a table: its boards, their travellers, and its director's table."""

    def __init__(self, log: Read) -> None:
        self._log = log
        self._shown: set[tuple[str, int]] = set()
        self._notes: dict[str, dict[int, str | None]] = {}
        self._asked: set[tuple[str, bool]] = set()

    def lend(self, board: NightBoard) -> tuple[Hands, Annotations]:
        """Give a board's cards and their analysis to a table that wrote down none."""
        self._shown.add((board.night, board.number))
        return by_seat(board.hands), self._annotations(board)

    def director_table(self, night: str, *, with_scores: bool) -> list[str]:
        """Write a night's director's table once: with its first score table, or with its first game if it has none."""
        if (night, with_scores) in self._asked:
            return []
        self._asked.add((night, with_scores))
        lines = [line for board in self._log.find(NightBoard, night=night) for line in traveller(board) if line.counts]
        return director_lines(list(_director_rows(self._log, night, lines))) if with_scores == bool(lines) else []

    def remaining(self, night: str) -> Iterator[str]:
        """Write the boards of a night that have a traveller, or whose cards no table's game has shown."""
        log = self._log
        heading, names = night_tags(log, night), PlayerNames(log)
        pairs = {pair.pair: [names[player] for player in pair.players] for pair in log.find(Pair, night=night)}
        for board in log.find(NightBoard, night=night):
            if board.lines or (board.hands and (night, board.number) not in self._shown):
                dealer, vulnerable = conditions_of(board)
                tags = heading | {"Board": board.number, "Dealer": dealer, "Vulnerable": vulnerable}
                tables = table_lines(traveller(board), pairs)
                if any(line.counts for line in traveller(board)):
                    tables += self.director_table(night, with_scores=True)
                yield game_text(tags, by_seat(board.hands), self._annotations(board), tables=tables)
                pairs = {}

    def _annotations(self, board: NightBoard) -> Annotations:
        if board.night not in self._notes:
            events = BOARD_ANNOTATED.among(self._log.stream(board.night))
            self._notes[board.night] = {event.data["board"]: event.texts.get("notes") for event in events}
        return annotations_in(self._log.text(self._notes[board.night].get(board.number)))


def _director_rows(log: Read, night: str, lines: Sequence[Line]) -> Iterator[DirectorRow]:
    """List a night's adjustments, and whatever else PBN's own tags cannot say of its travellers."""
    yield from adjustment_rows(log.get(Adjustments, night))
    yield from (DirectorRow(WEIGHTED, line.board, line.ns) for line in lines if line.weighted)
    if lines:
        pinned = pinned_or_usual(log, night)
        if pinned.fields == 2:
            yield DirectorRow(WINNERS, value=2)
        if formula_of(pinned) != usual_formula(pinned.method):
            yield DirectorRow(CONVENTION)


def _games(log: Read, row: TableRow, boards: _PreparedBoards) -> Iterator[str]:
    heading, known, events = night_tags(log, row.night), PlayerNames(log), log.stream(row.id)
    names = {player: "" if _is_placeholder(log, player) else known[player] for player in row.players}
    from_file = annotations_in(log.text(events[0].texts.get("notes")))
    for number, played in enumerate(played_hands(fold_table(events)), start=1):
        board = log.get(NightBoard, row.night, played.scored.board.number) if played.scoring == DUPLICATE else None
        # A file's table has one hand.
        hands, notes = played.hands, from_file if number == 1 else {}
        if board and not hands and not played.is_reported:
            hands, notes = boards.lend(board)
        tables = boards.director_table(row.night, with_scores=False) if played.scoring == DUPLICATE else []
        yield game_text(heading | hand_tags(played, number, names), hands, notes, played.hand, tables)


def played_hands(table: Table) -> list[PlayedHand]:
    play, found, opening = table.opening(), list[PlayedHand](), Action()
    for step in table.steps():
        before = play.state_as(Bridge)
        play, _ = advance(play, step.action)
        state, is_reported = play.state_as(Bridge), step.action["type"] == "reported"
        if len(state.scored) > len(before.scored):
            opening = opening if before.hand else step.action
            found.append(
                PlayedHand(state.seats, state.scored[-1], state.last_hand, opening, is_reported, state.scoring)
            )
        elif is_reported:
            found[-1] = found[-1]._replace(scored=state.scored[-1], is_reported=True)
        elif step.action["type"] == "deal":
            opening = step.action
    return found


def hand_tags(played: PlayedHand, number: int, names: Mapping[str, str]) -> Tags:
    """Give a hand's players, board and result. `number` serves as the board of a hand of rubber or Chicago."""
    board, contract, declarer, tricks, ns, ew = played.scored
    tags: Tags = dict(zip(("North", "East", "South", "West"), map(names.get, played.seats), strict=True))
    tags |= {"Board": board.number or number, "Dealer": SEATS[board.dealer], "Vulnerable": board.vulnerable}
    if played.is_reported and "board" not in played.opening:
        # What an imported file left unsaid stays unsaid.
        unsaid = {"Board": "board", "Dealer": "by", "Vulnerable": "vulnerable"}
        tags |= {tag: None for tag, field in unsaid.items() if field not in played.opening}
    tags |= {"Contract": contract, "Declarer": None if declarer is None else SEATS[declarer], "Result": tricks}
    if played.scoring != DUPLICATE:
        tags["Scoring"] = played.scoring.capitalize()
    elif ns is not None and ew is not None:
        tags["Score"] = f"NS {ns - ew}"
    return tags


def night_tags(log: Read, night_id: str) -> Tags:
    night, pinned = find_night(log, night_id), log.get(DuplicateNight, night_id)
    scoring = _SCORINGS[pinned.method] if pinned else None
    return {"Event": log.text(night.name), "Date": night.date.replace("-", "."), "Scoring": scoring}


def _is_placeholder(log: Read, player_id: str) -> bool:
    player = log.get(Player, player_id)
    return player is None or player.status == PLACEHOLDER


def by_seat(hands: Mapping[str, list[str]]) -> Hands:
    return {SEATS.index(seat): cards for seat, cards in hands.items()}
