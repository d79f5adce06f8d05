"""Writing PBN 2.1 in export form."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.batches import in_batches
from events.duplicate.lines import Line
from events.games.bridge.auction import Auction
from events.games.bridge.calls import PASSED_OUT, SEATS
from events.games.bridge.state import DUPLICATE, Bridge, Hand, Scored
from events.games.bridge.tricks import TRICKS, Tricks, trick_winner
from events.games.game import Action
from events.games.play import advance
from events.tables.table import Table
from service.formats.bridge.game import Hands
from service.formats.bridge.words import deal_text, in_order

HEADER = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
_MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_SCORE_COLUMNS = "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"

Tags = dict[str, object]


class Played(NamedTuple):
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


def played_hands(table: Table) -> list[Played]:
    play, found, opening = table.opening(), list[Played](), Action()
    for step in table.steps():
        before = play.state_as(Bridge)
        play, _ = advance(play, step.action)
        state, is_reported = play.state_as(Bridge), step.action["type"] == "reported"
        if len(state.scored) > len(before.scored):
            opening = opening if before.hand else step.action
            found.append(Played(state.seats, state.scored[-1], state.last_hand, opening, is_reported, state.scoring))
        elif is_reported:
            found[-1] = found[-1]._replace(scored=state.scored[-1], is_reported=True)
        elif step.action["type"] == "deal":
            opening = step.action
    return found


def game_text(heading: Tags, played: Played, number: int, names: Mapping[str, str], hands: Hands) -> str:
    """Write one played hand as a PBN game. `number` serves as the board of a hand of rubber or Chicago."""
    board, contract, declarer, tricks, ns, ew = played.scored
    tags = heading | {
        seat: names[player] for seat, player in zip(("North", "East", "South", "West"), played.seats, strict=True)
    }
    tags |= {"Board": board.number or number, "Dealer": SEATS[board.dealer], "Vulnerable": board.vulnerable}
    if played.is_reported and "board" not in played.opening:
        # What an imported file left unsaid stays unsaid.
        unsaid = {"Board": "board", "Dealer": "by", "Vulnerable": "vulnerable"}
        tags |= {tag: None for tag, field in unsaid.items() if field not in played.opening}
    tags |= {"Deal": deal_text(hands), "Contract": contract, "Result": tricks}
    tags["Declarer"] = None if declarer is None else SEATS[declarer]
    if played.scoring != DUPLICATE:
        tags["Scoring"] = played.scoring.capitalize()
    elif ns is not None and ew is not None:
        tags["Score"] = f"NS {ns - ew}"
    lines = _tag_lines(tags)
    if hand := played.hand:
        lines += _auction_lines(hand.auction, board.dealer)
        if hand.tricks and contract != PASSED_OUT:
            lines += _play_lines(hand.tricks)
    return "\n".join([*lines, "", ""])


def board_text(tags: Tags, hands: Hands, traveller: Sequence[Line], pairs: Mapping[str, Sequence[str]]) -> str:
    """Write a prepared board as a PBN game, with its results if it has any."""
    lines = _tag_lines(tags | {"Deal": deal_text(hands)})
    if traveller:
        lines += [_tag("ScoreTable", _SCORE_COLUMNS), *map(_score_row, traveller)]
    if pairs:
        lines.append(_tag("TotalScoreTable", "PairId;Names"))
        lines += [f"{_string(pair)} {_string(';'.join(names))}" for pair, names in pairs.items()]
    return "\n".join([*lines, "", ""])


def _score_row(line: Line) -> str:
    scores = [f"{share}%" for share in line.percentages] if line.percentages else [line.score_ns, line.score_ew]
    cells = [line.ns, line.ew, line.contract, line.declarer, line.tricks, *scores]
    return " ".join("-" if cell is None else _string(cell) if " " in str(cell) else str(cell) for cell in cells)


def _tag_lines(tags: Tags) -> list[str]:
    """Write a game's tags, the mandatory ones first.

    An unknown contract is `?`, since some readers take an empty one for a pass. An unknown board is left out, since
    some accept only a number.
    """
    unknown: Tags = {"Deal": "N:- - - -"} | dict.fromkeys(("Declarer", "Contract", "Result"), "?")
    if tags.get("Contract") == PASSED_OUT:
        unknown |= {"Declarer": "", "Result": ""}
    known = unknown | {name: value for name, value in tags.items() if value is not None}
    return [
        _tag(name, known.get(name)) for name in dict.fromkeys([*_MANDATORY, *known]) if name != "Board" or name in known
    ]


def _tag(name: str, value: object) -> str:
    return f"[{name} {_string('' if value is None else value)}]"


def _string(value: object) -> str:
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _auction_lines(auction: Auction, dealer: int) -> list[str]:
    """Write the auction. One with a call out of turn becomes a comment, as few programs read PBN's marks for that."""
    words = [call.replace("pass", "Pass") for _, call in auction.calls]
    if any(seat != (dealer + place) % 4 for place, (seat, _) in enumerate(auction.calls)):
        calls = (f"{SEATS[seat]}:{word}" for (seat, _), word in zip(auction.calls, words, strict=True))
        return ["{Auction, with calls out of turn: " + " ".join(calls) + "}"]
    rows = [" ".join(row) for row in in_batches(words, 4)]
    return [_tag("Auction", SEATS[dealer]), *rows, *([] if auction.is_over else ["*"])] if words else []


def _play_lines(play: Tricks) -> list[str]:
    """Write the play up to any lead out of turn, as few programs read PBN's marks for that."""
    first = due = (play.declarer + 1) % 4
    rows = []
    for trick in (*play.completed, play.current):
        if not trick or trick[0][0] != due:
            break
        words = {seat: card[::-1] for seat, card in trick}
        rows.append(" ".join(words.get((first + column) % 4, "-") for column in range(4)))
        due = trick_winner(trick, play.trumps)
    is_whole = len(rows) == len(play.completed) == TRICKS
    return [_tag("Play", SEATS[first]), *rows, *([] if is_whole else ["*"])] if rows else []
