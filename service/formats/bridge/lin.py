"""LIN, the format of Bridge Base Online: single boards, team matches and vugraph files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from events.games.bridge.calls import PASSED_OUT
from events.refusal import Refusal
from service.formats.bridge.annotations import call_name
from service.formats.bridge.game import MOST_CALLS, BridgeGame, Hands
from service.formats.bridge.words import (
    call_of,
    card_of,
    contract_of,
    in_order,
    plain_ranks,
    seat_of,
    tricks_of,
    vulnerability,
    whole_number,
    with_fourth_hand,
)

MOST_ENTRIES = 20_000  # in one board; an entry is a key with its value
SOUTH = 2  # names, hands and the dealer's number all count from South

_FIELD = re.compile(r"[^|]*+\||[^|]++")
_KNOWN_KEYS = frozenset(("vg", "rs", "pn", "qx", "md", "sv", "ah", "mb", "an", "pc", "mc", "nt", "pg", "ub", "up"))
_VALUELESS = ("pg", "st", "rh")
_CALL = re.compile(r"[1-7] ?(?:NT|[CDHSN])|PASS|A?P|RE?DBL|DBL|XX|[DRX]|[^-\s!*?,]++")
_CARD = re.compile(r"[SHDC](?:10|[2-9TJQKA])|\S++")
_SUIT = re.compile(r"([SHDC])([^SHDC]*+)")
_RESULT = re.compile(r"([1-7](?:NT|[CDHSN]))(X{0,2})([NESW])(X{0,2}) ?(=|[+-]?[0-9]{1,2})?")
_BOARD_WORDS = r"board|bd\.?|deal|hand|donne|[eé]tui|spel|spiel|spill?|bricka|mano|rozdanie|сдача"
_BOARD_TITLE = re.compile(rf"(?:^|(?:{_BOARD_WORDS}) ?#?)([0-9]{{1,6}})\b", re.IGNORECASE)
_CLOSED_ROOM = re.compile(r"qx\|c", re.IGNORECASE)
_ROOM = re.compile(r"([oc]?) ?([0-9]{1,6})", re.IGNORECASE)


@dataclass
class _Board:
    line: int
    said: dict[str, str]  # by key
    calls: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    annotations: dict[str, str] = field(default_factory=dict)
    entries: int = 0

    def note(self, key: str, value: str) -> None:
        if key == "mb":
            self.calls += ["pass"] if value == "-" else read_calls(value)
        elif key == "pc":
            self.cards += read_cards(value)
        elif key in ("ub", "up"):
            undone = self.calls if key == "ub" else self.cards
            del undone[max(0, len(undone) - (whole_number(value) or 1)) :]
        elif key == "an" and value and len(self.calls) <= MOST_CALLS:
            self.annotations[call_name(self.calls)] = value
        elif key == "nt":
            self.remarks.append(value)
        elif value or key == "sv":
            self.said[key] = value
        self.entries += 1
        if self.entries + len(self.calls) + len(self.cards) > MOST_ENTRIES:
            limit = {"line": self.line, "most": MOST_ENTRIES}
            raise Refusal("game_too_long", "Line {line}: a board may have at most {most} entries.", **limit)


@dataclass
class _Match:
    """What a file says once for all its boards."""

    has_two_rooms: bool
    heading: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    names: dict[str, list[str]] = field(default_factory=dict)  # by room
    first_board: int | None = None


def read_lin(text: str, first_line: int = 1) -> Iterator[BridgeGame]:
    has_two_rooms = _CLOSED_ROOM.search(text) is not None
    match, board = _Match(has_two_rooms), None
    ahead: dict[str, str] = {}  # names and titles often come before the board that they belong to
    for line, key, value in _entries(text, first_line):
        if board and _ends(board, key, value):
            yield _game(board, match)
            board = None
        if key == "vg":
            match = _Match(has_two_rooms, [part.strip() for part in value.split(",")])
        elif key == "rs":
            match.results = value.split(",")
        elif key == "pn" and value.count(",") >= 7 and value.strip(", "):
            names = value.split(",")
            match.names = {"open": names[:4], "closed": names[4:8]}
        elif key in ("pn", "ah", "sv") and (board is None or _is_for_next_board(board, key)):
            ahead[key] = value
        elif board or (key in ("qx", "md", "mb") and value):
            board = board or _Board(line, {})
            if ahead and key in ("qx", "md", "mb"):
                board.said, ahead = ahead | board.said, {}
            board.note(key, value)
    if board:
        board.said = ahead | board.said
        yield _game(board, match)


def _ends(board: _Board, key: str, value: str) -> bool:
    """Tell whether an entry begins another board."""
    if key == "md" and "md" in board.said and _SUIT.search(value.upper()):
        # A broadcast may send the deal again before anything has happened.
        return bool(board.calls) or value != board.said["md"] or "qx" not in board.said
    return key == "vg" or (key == "qx" and bool(value))


def _is_for_next_board(board: _Board, key: str) -> bool:
    return "md" in board.said and (key == "pn" or key in board.said)


def _entries(text: str, line: int) -> Iterator[tuple[int, str, str]]:
    """Yield each line number, key and value. Text where a key should be is skipped, so a stray pipe shifts nothing."""
    key, key_line = "", line
    for found in _FIELD.finditer(text):
        part = found[0].removesuffix("|")
        line += part.count("\n")
        before, newline, last = part.rpartition("\n")
        word = last.strip().lower()
        is_key = word in _KNOWN_KEYS and (bool(newline) or key not in _KNOWN_KEYS or key in _VALUELESS)
        if key in _KNOWN_KEYS:
            yield key_line, key, (before if is_key else part).strip()
        if is_key or not key:
            key, key_line = word if len(word) == 2 and word.isalpha() else "", line
        else:
            key = ""


def read_calls(text: str) -> list[str]:
    return [call_of(word) for word in _CALL.findall(text[:MOST_ENTRIES].upper())]


def read_cards(text: str) -> list[str]:
    return [card_of(word) for word in _CARD.findall(text[:MOST_ENTRIES].upper())]


def read_hand(text: str) -> list[str]:
    holdings = _SUIT.findall(plain_ranks(text[:200]))
    return in_order([rank + suit for suit, ranks in holdings for rank in "".join(ranks.split())])


def _game(board: _Board, match: _Match) -> BridgeGame:
    said = board.said
    place, title = _ROOM.match(said.get("qx", "")), _BOARD_TITLE.search(said.get("ah", ""))
    room = {"o": "open", "c": "closed"}.get(place[1].lower()) if place else None
    deal = said.get("md", "")
    heading = [*match.heading, *[""] * 8]
    game = BridgeGame(
        board.line,
        names=_names(said.get("pn"), match, room or "open"),
        board=int(title[1]) if title else int(place[2]) if place else None,
        dealer=(SOUTH + int(deal[0]) - 1) % 4 if deal[:1] in ("1", "2", "3", "4") else None,
        vulnerable=vulnerability(said["sv"] or "o") if "sv" in said else None,
        hands=_hands(deal),
        calls=board.calls,
        cards=board.cards,
        remarks=board.remarks,
        annotations=board.annotations,
        room=room,
        teams=(heading[5], heading[7]),
    ).settle()
    game.vulnerable = game.vulnerable or "None"
    read_claim(game, said.get("mc", ""))
    if place:
        _read_result(game, _listed_result(match, int(place[2]), room))
    return game


def read_claim(game: BridgeGame, text: str) -> None:
    game.claim = tricks_of(text, None)
    if text and game.claim is None:
        game.unread.append(text)


def _names(own: str | None, match: _Match, room: str) -> list[str]:
    names = (own or "").split(",")[:4]
    # Some editors repeat the open room's names before the closed room's board.
    is_copied = room == "closed" and names == match.names.get("open") and "closed" in match.names
    if own is not None and not is_copied and (own.strip(", ") or room not in match.names):
        match.names[room] = names
    names = [*match.names.get(room, []), "", "", "", ""]
    return [names[(seat - SOUTH) % 4] for seat in range(4)]


def _hands(deal: str) -> Hands:
    hands = {(SOUTH + place) % 4: read_hand(hand) for place, hand in enumerate(deal.split(",")[:4])}
    return with_fourth_hand({seat: cards for seat, cards in hands.items() if cards})


def _listed_result(match: _Match, number: int, room: str | None) -> str:
    """Look up a board's result in the match's list, which has two results a board unless there is only one room."""
    first, last = (whole_number(part) for part in [*match.heading[3:5], "", ""][:2])
    match.first_board = first or match.first_board or number
    offset = number - match.first_board
    is_single = not match.has_two_rooms and last is not None and len(match.results) <= last - match.first_board + 2
    slot = offset if is_single else 2 * offset + (room == "closed")
    return match.results[slot].strip().upper() if 0 <= slot < len(match.results) else ""


def _read_result(game: BridgeGame, listed: str) -> None:
    if found := _RESULT.fullmatch(listed):
        game.contract, game.declarer = contract_of(found[1] + (found[2] or found[4])), seat_of(found[3])
        if found[5]:
            # In a link, a plus sign arrives as a space.
            sign = "+" if " " in listed and found[5].isdigit() else ""
            game.tricks_won = tricks_of(sign + found[5], game.contract)
            if game.tricks_won is None:
                game.unread.append(listed)
    elif contract_of(listed) == PASSED_OUT or listed.startswith("PASS"):
        game.contract = PASSED_OUT
    elif listed.strip("-?"):
        game.remarks.append(listed)
