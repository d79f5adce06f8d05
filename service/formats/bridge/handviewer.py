"""Links to Bridge Base Online's hand viewer, one a line. The game is in the link, and nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus, urlencode

from events.games.bridge.calls import SEATS
from events.games.bridge.state import Hand, Scored
from events.games.bridge.tricks import TRICKS, trick_winner
from events.refusal import Refusal
from service.formats.bridge.game import BridgeGame, Hands
from service.formats.bridge.lin import read_calls, read_cards, read_claim, read_hand, read_lin
from service.formats.bridge.words import contract_of, seat_of, vulnerability, whole_number, with_fourth_hand

VIEWER = "https://www.bridgebase.com/tools/handviewer.html"

_VULNERABILITIES = {"None": "-", "NS": "n", "EW": "e", "All": "b"}
_CALLS = {"pass": "p", "X": "d", "XX": "r"}
_LINE = re.compile(r"^.++", re.MULTILINE)
_LIN = re.compile(r"[?&;]lin=(.*)", re.IGNORECASE)
_PARAMETER = re.compile(r"[?&;](\w{1,2})=([^&]*+)")
_ENCLOSED = re.compile(r'"((?:https?:)?//[^"?]*+\?[^"]*+)"(?:[\s,;>]|$)')  # in a web page or a spreadsheet's row
_SCRIPT_ESCAPE = re.compile(r"%u((?!d[89a-f])[0-9a-f]{4})", re.IGNORECASE)
_REMARK = re.compile(r"\((?:[^()]++|\([^()]*+\))*+\)|\{[^{}]*+\}")
_CONTRACT_ONLY = re.compile(r"-([1-7](?:NT|[CDHSN])X{0,2})([NESW])", re.IGNORECASE)


def viewer_link(
    hands: Hands, board: int, dealer: int, vulnerable: str, scored: Scored | None = None, hand: Hand | None = None
) -> str:
    """Write a link to a deal, with as much of its auction and play as the viewer can follow. It names nobody."""
    given: dict[str, object] = {"b": board, "d": SEATS[dealer].lower(), "v": _VULNERABILITIES[vulnerable]}
    for seat, cards in sorted(hands.items()):
        held = (suit.lower() + "".join(card[0] for card in cards if card[1] == suit) for suit in "SHDC")
        given[SEATS[seat].lower()] = "".join(held)
    # The viewer takes calls and cards in turn, so any that were made out of turn are left out.
    calls = hand.auction.calls if hand and hand.auction.is_over else ()
    if calls and all(seat == (dealer + turn) % 4 for turn, (seat, _) in enumerate(calls)):
        given["a"] = "".join(_CALLS.get(call, call[:2]) for _, call in calls)
    elif scored and scored.contract and scored.declarer is not None:
        given["a"] = f"-{scored.contract.replace('NT', 'N')}{SEATS[scored.declarer]}"
    if "a" in given and hand and (laid := list(_cards_in_turn(hand))):
        given["p"] = "".join(card[::-1] for card in laid)
        if len(laid) < 4 * TRICKS and scored and scored.tricks is not None:
            given["c"] = scored.tricks
    return f"{VIEWER}?{urlencode(given)}"


def _cards_in_turn(hand: Hand) -> Iterator[str]:
    if play := hand.tricks:
        leader = (play.declarer + 1) % 4
        for trick in filter(None, (*play.completed, play.current)):
            if trick[0][0] != leader:
                return
            yield from (card for _, card in trick)
            leader = trick_winner(trick, play.trumps)


def read_links(text: str) -> Iterator[BridgeGame]:
    """Read the game in each link. A line that is no link, such as a title, is skipped."""
    line, counted = 1, 0
    for found in _LINE.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        enclosed = _ENCLOSED.search(found[0])
        link = enclosed[1] if enclosed else found[0].strip().strip("\"'<>")
        if lin := _LIN.search(link):
            games = list(read_lin(_unquoted(lin[1]).replace("\n", " "), line))
        elif "://" in link or "handviewer" in link.lower():
            games = _from_parameters({name.lower(): _unquoted(value) for name, value in _PARAMETER.findall(link)}, line)
        else:
            continue
        if not games:
            raise Refusal(
                "empty_link", "Line {line}: the link holds no game. Open it, and save the game as LIN.", line=line
            )
        yield from games


def _unquoted(text: str) -> str:
    """Decode a link's escapes, twice if a mail program has encoded it a second time."""
    text = _decoded(text)
    return _decoded(text) if "%7c" in text.lower() and "|" not in text else text


def _decoded(text: str) -> str:
    """Decode one layer of escapes. Older pages escape a letter as Latin-1, or as `%u` and its number."""
    try:
        text = unquote_plus(text, errors="strict")
    except UnicodeDecodeError:
        text = unquote_plus(text, "latin-1")
    return _SCRIPT_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def _from_parameters(given: dict[str, str], line: int) -> list[BridgeGame]:
    hands = {seat: cards for seat, letter in enumerate("nesw") if (cards := read_hand(given.get(letter, "")))}
    auction, play = given.get("a", ""), given.get("p", "")
    if not hands and not auction:
        return []
    game = BridgeGame(
        line,
        names=[given.get(letter + "n", "") for letter in "nesw"],
        board=whole_number(given.get("b", "")),
        dealer=seat_of(given.get("d", "")),
        vulnerable=vulnerability(given.get("v", "")),
        hands=with_fourth_hand(hands),
        cards=read_cards(_REMARK.sub(" ", play)),
        remarks=[remark[1:-1] for remark in _REMARK.findall(auction + play)],
    ).settle()
    game.vulnerable = game.vulnerable or "None"
    if stated := _CONTRACT_ONLY.fullmatch(auction):
        game.contract, game.declarer = contract_of(stated[1]), seat_of(stated[2])
    else:
        game.calls = read_calls(_REMARK.sub(" ", auction))
    read_claim(game, given.get("c", ""))
    return [game]
