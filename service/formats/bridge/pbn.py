"""Reading the games of a PBN file, from version 1.0 to 2.1."""

import datetime
import re
from collections.abc import Iterator

from events.games.bridge.calls import PASSED_OUT
from events.games.cards import PACKS, SUITS
from events.wording import Sentence, quoted, say
from service.formats.bridge.annotations import ANALYSIS_TABLE, ANALYSIS_TAGS, call_name
from service.formats.bridge.director_table import DIRECTOR_TABLE
from service.formats.bridge.game import MOST_CALLS, BridgeGame, FileTrick, Hands, SectionTable
from service.formats.bridge.pbn_syntax import Block, read_blocks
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
)
from service.formats.stated_dates import stated_date

_MARK = re.compile(r"(=\d*+=|\^[SL]|\+)|\$\d++|[!?]++|\^[IR]", re.IGNORECASE)  # only the first kinds are read
_ANY_MARK = re.compile(r"[=$!?^+]")
_NOTHING_STATED = re.compile(r"(?:[NESW]:)?[-?*./ ]*+")
_BY_SIDE = re.compile(r"(N-?S|E-?W)[ :]*+([+-]?[0-9]{1,5})\b", re.IGNORECASE)
_SIDE_LAST = re.compile(r"([+-]?[0-9]{1,5}) *+(N-?S|E-?W)", re.IGNORECASE)
_LONG_CONTRACT = re.compile(r"([1-7] ?(?:NT|[CDHSN]) ?X{0,2}) ?(?:by |-)?([NESW])? ?(=|[+-]\d\d?)?", re.IGNORECASE)
_CARDS = {card[::-1]: card for card in PACKS[52]}
_UNSAID = ("", "?", "-", "--", "*")
# A contract of a strain alone gives the trumps of an end position.
_NO_CONTRACT = (*_UNSAID, "S", "H", "D", "C", "NT", "NONE", "NP")
_SHARED_BY_TABLES = ("board", "dealer", "vulnerable", "deal", "date", "hometeam", "visitteam")


def read_pbn(text: str) -> Iterator[BridgeGame]:
    """Yield each game. One with no date takes that of the game before it in its event, or else the file's heading."""
    previous: dict[str, str] = {}
    latest = heading = None
    for block in read_blocks(text):
        if _is_second_table(block.tags, previous):
            block.tags = {name: previous[name] for name in _SHARED_BY_TABLES if name in previous} | block.tags
        tags, game = block.tags, _game(block)
        game.date = _date(block, "date", previous)
        if "title date" in tags:
            latest = heading = _date(block, "title date", previous)
        if _NOTHING_STATED.fullmatch(tags.get("date", "")):
            goes_on = not tags.get("date") and tags.get("event", "") in ("", previous.get("event"))
            game.date = (latest if goes_on else None) or heading or _date(block, "eventdate", previous)
            game.is_date_borrowed = game.date is not None
        if not (game.board or game.hands or game.is_played or game.score_table):
            heading = game.date
        previous, latest = tags, game.date
        yield game


def _date(block: Block, name: str, previous: dict[str, str]) -> datetime.date | None:
    """Read a date. One that cannot be read is doubted, unless the game before had it too."""
    text = block.tags.get(name, "")
    try:
        return stated_date(text)
    except ValueError:
        # BridgeComposer writes 0 for no date.
        if text not in ("0", previous.get(name)) and not _NOTHING_STATED.fullmatch(text):
            _doubt(block, name, say("It is not clearly one date, such as 2026.03.14."))
        return None


def _doubt(block: Block, name: str, cause: Sentence) -> None:
    line, typed = block.lines.get(name, block.line), quoted(f"{name.capitalize()} {block.tags[name]}")
    block.doubts.append(say("Line {line}: {typed} is not used. {cause}", line=line, typed=typed, cause=cause))


def _is_second_table(tags: dict[str, str], previous: dict[str, str]) -> bool:
    """Tell whether a game is the previous board played in the other room. Match records often give a board once."""
    is_played = tags.get("contract") or "auction" in tags
    if not is_played or not previous.get("deal") or ("deal" in tags and "board" in tags):
        return False
    return all(tags[name] == previous.get(name) for name in ("deal", "board", "dealer", "vulnerable") if name in tags)


def _game(block: Block) -> BridgeGame:
    tags, sections = block.tags, block.sections
    game = BridgeGame(
        block.line,
        names=[tags.get(seat, "") for seat in ("north", "east", "south", "west")],
        board=whole_number(tags.get("board", "")),
        dealer=seat_of(tags.get("dealer", "")),
        vulnerable=vulnerability(tags.get("vulnerable", "")),
        hands=_hands(tags.get("deal", ""), seat_of(tags.get("dealer", ""))),
        remarks=[*block.notes, *block.remarks],
        annotations={name: tags[name.lower()] for name in ANALYSIS_TAGS if tags.get(name.lower())},
        doubts=block.doubts,
        section=tags.get("section", ""),
        room={"o": "open", "c": "closed"}.get(tags.get("room", "")[:1].lower()),
        teams=(tags.get("hometeam", ""), tags.get("visitteam", "")),
        pairs=(tags.get("pairns", ""), tags.get("pairew", "")),
        scoring=tags.get("scoring", ""),
        score_table=_table(block, "scoretable"),
        total_table=_table(block, "totalscoretable"),
        director_table=_table(block, DIRECTOR_TABLE.lower()),
    )
    read = {"board": game.board, "dealer": game.dealer, "vulnerable": game.vulnerable, "deal": game.hands or None}
    for name, found in read.items():
        if found is None and not _NOTHING_STATED.fullmatch(tags.get(name, "")):
            _doubt(block, name, say("It cannot be read."))
    if table := _table(block, ANALYSIS_TABLE.lower()):
        game.annotations[ANALYSIS_TABLE] = f"{table.header} | {table.body}"
    _read_auction(game, block)
    game.settle()
    _read_result(game, tags)
    first_column = seat_of(tags.get("play", ""))
    if first_column is None and game.declarer is not None:
        first_column = (game.declarer + 1) % 4
    if first_column is not None:
        game.tricks = _tricks(first_column, sections.get("play", ""))
    return game


def _table(block: Block, name: str) -> SectionTable | None:
    body = block.sections.get(name, "")
    return SectionTable(block.tags[name], body, block.lines[name]) if body.strip() else None


def _words(section: str) -> list[str]:
    if _ANY_MARK.search(section):
        section = " ".join(filter(None, _MARK.split(section)))
    return section.upper().replace("ALL PASS", "AP").replace("*", " * ").split()


def _read_auction(game: BridgeGame, block: Block) -> None:
    """Read an auction's first caller, its calls and their notes.

    Dashes fill the columns before the dealer's. A later dash is a call that nobody noted, and ends what is known.
    """
    first, calls = seat_of(block.tags.get("auction", "")), list[str]()
    # The play's notes come later, and may use the same numbers.
    notes = {number.strip(): text for number, _, text in (note.partition(":") for note in reversed(block.notes))}
    for word in _words(block.sections.get("auction", "")):
        if word[0] not in "+-=*":
            calls.append(call_of(word))
        elif word == "+" or (calls and word[0] == "-"):
            break
        elif word[0] == "=":
            if len(calls) <= MOST_CALLS and (note := notes.get(word.strip("="))):
                game.annotations.setdefault(call_name(calls), note)
        elif word[0] == "-":
            first = None if first is None else (first + 1) % 4
    game.first_caller, game.calls = first if calls else None, calls


def _tricks(first_column: int, section: str) -> list[FileTrick]:
    """Read the tricks of a Play section, whose columns are fixed by seat, whoever led."""
    tricks: list[FileTrick] = []
    cards: dict[int, str] = {}
    seat, leader = first_column, None
    for word in _words(section):
        if word in _CARDS:
            cards[seat] = _CARDS[word]
        elif word == "*":
            break
        elif word == "^L" or word[0] == "=":
            leader = seat if word == "^L" else leader
            continue
        elif word[0] not in "-+":
            cards[seat] = card_of(word)
        seat = (seat + 1) % 4
        if seat == first_column:
            tricks.append(FileTrick(cards, leader))
            cards, leader = {}, None
    return [*tricks, FileTrick(cards, leader)] if cards else tricks


def _hands(deal: str, dealer: int | None) -> Hands:
    start, _, rest = deal.rpartition(":")
    first = seat_of(start) if start else dealer
    hands = {}
    for place, hand in enumerate(rest.split()[:4]):
        suits = plain_ranks(hand[:200]).split(".")
        cards = [rank + suit for suit, ranks in zip(SUITS, suits, strict=False) for rank in ranks]
        if cards and len(suits) > 1:
            hands[((first or 0) + place) % 4] = in_order(cards)
    return hands


def _read_result(game: BridgeGame, tags: dict[str, str]) -> None:
    contract, result = tags.get("contract", ""), tags.get("result", "").lstrip("^").strip()
    game.contract, game.declarer = contract_of(contract), seat_of(tags.get("declarer", ""))
    if game.contract is None and (long := _LONG_CONTRACT.fullmatch(contract)):
        game.contract, result = contract_of(long[1]), result or long[3] or ""
        game.declarer = seat_of(long[2] or "") if game.declarer is None else game.declarer
    if game.contract is None and contract.upper() not in _NO_CONTRACT:
        game.unread.append(contract)
    played = _complete_from_auction(game, seat_of(tags.get("play", "")))
    if played != PASSED_OUT and result not in _UNSAID:
        game.tricks_won = _tricks_won(result, played, game.declarer)
        if game.tricks_won is None and played and game.declarer is not None:
            game.unread.append(result)
    game.score_ns = _score_ns(tags.get("score", "").lstrip("^"), game.declarer)


def _complete_from_auction(game: BridgeGame, leader: int | None) -> str | None:
    """Fill in a declarer that the file omits, and return the contract.

    Results and scores are given from declarer's side, so they cannot be read without one.
    """
    if game.contract and game.declarer is not None:
        return game.contract
    auction = game.auction()
    if game.declarer is None and auction.is_over:
        game.declarer = auction.declarer
    elif game.declarer is None and game.contract and leader is not None:
        game.declarer = (leader - 1) % 4
    return game.contract or (auction.contract if auction.is_over else None)


def _by_side(text: str) -> dict[int, int]:
    if text.isdigit():
        return {}
    found = _BY_SIDE.findall(text) or [(side, number) for number, side in _SIDE_LAST.findall(text)]
    return {int(side[0] in "Ee"): int(number) for side, number in found}


def _tricks_won(result: str, contract: str | None, declarer: int | None) -> int | None:
    sides = _by_side(result)
    if not sides:
        return tricks_of(result, contract)
    if declarer is None:
        return None
    side = declarer % 2
    return tricks_of(str(sides[side] if side in sides else 13 - sides[1 - side]), None)


def _score_ns(text: str, declarer: int | None) -> int | None:
    """Read a Score tag as North-South's score. One that names no side is declarer's."""
    if sides := _by_side(text):
        return sides.get(0) or -sides.get(1, 0)
    if not re.fullmatch(r"[+-]?[0-9]{1,5}", text) or (declarer is None and int(text)):
        return None
    return -int(text) if declarer in (1, 3) else int(text)
