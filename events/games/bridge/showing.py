"""What a viewer sees of a bridge table, and what could be recorded next."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from events.games.bridge.calls import CALLS, CONTRACTS, PASSED_OUT, SEATS, SIDES
from events.games.bridge.dealing import board_for
from events.games.bridge.rubber import totals
from events.games.bridge.state import Bridge, Hand, Rubber, Scored, Sides
from events.games.bridge.tricks import TRICKS, Trick, Tricks
from events.games.cards import PACKS
from events.games.game import GameView, Offer, Sees, VerdictExtras

SOMEONE_NEW = {"player": "?"}


class ScoredHand(TypedDict):
    contract: str | None
    declarer: str | None
    tricks: int | None
    ns: int | None
    ew: int | None
    board: int | None
    dealer: str
    vulnerable: str


class ScoredHands(VerdictExtras):
    hands: list[ScoredHand]


class SheetEntry(TypedDict):
    hand: int | None
    side: str
    kind: str
    points: int
    ends_game: bool


class RubberView(TypedDict):
    games: dict[str, int]
    part_scores: dict[str, int]
    totals: dict[str, int]
    pack: int
    is_over: bool
    sheet: list[SheetEntry]


class SeatCall(TypedDict):
    seat: str
    call: str


class SeatCard(TypedDict):
    seat: str
    card: str


class BridgeView(GameView):
    phase: str
    seats: dict[str, str]
    due: Sequence[str]
    proposed: dict[str, str]
    draw: dict[str, str]
    drawn: list[str]  # every card that has left the spread, in void draws too
    rubber: RubberView | None
    turn: str | None
    dealer: str | None
    # Once four are seated:
    board: NotRequired[int | None]
    vulnerable: NotRequired[str]
    # Once the cards are dealt:
    auction: NotRequired[list[SeatCall]]
    # Once the contract is settled:
    contract: NotRequired[str]
    declarer: NotRequired[str]
    trick: NotRequired[list[SeatCard]]
    tricks: NotRequired[list[list[SeatCard]]]
    tricks_won: NotRequired[int]


def scored_hands(game: Bridge) -> ScoredHands:
    return {"hands": [scored_hand(hand) for hand in game.scored]}


def scored_hand(hand: Scored) -> ScoredHand:
    board, contract, declarer, tricks, ns, ew = hand
    return {
        "contract": contract,
        "declarer": _seat(declarer),
        "tricks": tricks,
        "ns": ns,
        "ew": ew,
        "board": board.number,
        "dealer": SEATS[board.dealer],
        "vulnerable": board.vulnerable,
    }


def view(game: Bridge, sees: Sees) -> BridgeView:
    lineup = game.lineup
    shown: BridgeView = {
        "phase": "deal" if game.is_seated else "seat",
        "players": list(lineup.players),
        "seats": dict(zip(SEATS, game.seats, strict=False)),
        "due": lineup.due,
        "proposed": _proposed_seats(game),
        "draw": dict(lineup.draw.cards) if lineup.draw else {},
        "drawn": sorted(lineup.draw.taken) if lineup.draw else [],
        "rubber": rubber_view(game.rubber) if game.rubber else None,
        "turn": None,
        "dealer": None,
        "hands": {},
    }
    if game.is_seated:
        board = game.hand.board if game.hand else board_for(game, {})
        shown |= {"board": board.number, "dealer": game.seats[board.dealer], "vulnerable": board.vulnerable}
    return _with_hand(shown, game, game.hand, sees) if game.hand else shown


def rubber_view(rubber: Rubber) -> RubberView:
    return {
        "games": _by_side(rubber.games),
        "part_scores": _by_side(rubber.part_scores),
        "totals": _by_side(totals(rubber.sheet)),
        "pack": rubber.pack,
        "is_over": rubber.is_over,
        "sheet": [
            SheetEntry(hand=hand, side=SIDES[side], kind=kind, points=points, ends_game=ends_game)
            for hand, side, kind, points, ends_game in rubber.sheet
        ],
    }


def _by_side(figures: Sides) -> dict[str, int]:
    return dict(zip(SIDES, figures, strict=True))


def _with_hand(table: BridgeView, game: Bridge, hand: Hand, sees: Sees) -> BridgeView:
    auction, play = hand.auction, hand.tricks
    shown: BridgeView = {
        **table,
        "phase": "play" if play else "auction",
        "turn": game.seats[(play or auction).turn],
        "auction": [{"seat": SEATS[seat], "call": call} for seat, call in auction.calls],
        "hands": hand.hands.view(_with_dummy(game, play, sees)),
    }
    if play:
        shown |= {"contract": play.contract, "declarer": SEATS[play.declarer], "trick": _trick(play.current)}
        shown |= {"tricks": [_trick(trick) for trick in play.completed], "tricks_won": play.won}
    return shown


def propose(game: Bridge, sees: Sees) -> Iterator[Offer]:
    if game.hand and game.hand.tricks:
        yield from _during_play(game, game.hand, game.hand.tricks, sees)
    elif game.is_seated:
        yield from _before_play(game)
    else:
        yield from _between_rubbers(game)
    if game.scored_at is not None:
        yield from (Offer({"type": "honours", "by": player}, choices={"points": (100, 150)}) for player in game.seats)
    yield Offer({"type": "misdeal"})
    yield Offer({"type": "join"}, needs=SOMEONE_NEW)
    yield Offer({"type": "substitute"}, choices={"for": game.seats}, needs=SOMEONE_NEW)
    yield Offer({"type": "leave"}, choices={"player": game.lineup.players})
    yield Offer({"type": "close_rubber"})
    yield Offer({"type": "end"})


def _between_rubbers(game: Bridge) -> Iterator[Offer]:
    lineup = game.lineup
    spread = [card for card in PACKS[52] if not lineup.draw or card not in lineup.draw.taken]
    yield Offer({"type": "draw"}, choices={"by": lineup.players}, needs={"cards": spread[:1]})
    seats = _proposed_seats(game)
    seating = {"seats": seats, "dealer": seats["N"]}
    yield Offer({"type": "seat"}, needs=seating, usual=seating)


def _proposed_seats(game: Bridge) -> dict[str, str]:
    """Propose seats for the coming rubber. The two highest of a draw are partners; with no draw, four sit as listed."""
    lineup = game.lineup
    if lineup.yet_to_draw:
        return dict(zip(SEATS, lineup.due, strict=True))
    if game.has_fixed_partners:  # the draw only says who deals, and that player sits North
        dealer = lineup.players.index(lineup.drawn_order[0])
        return dict(zip(SEATS, (*lineup.players[dealer:], *lineup.players[:dealer]), strict=True))
    highest, second, third, fourth = lineup.drawn_order[:4]
    return dict(zip(SEATS, (highest, third, second, fourth), strict=True))


def _before_play(game: Bridge) -> Iterator[Offer]:
    any_contract = {"contract": CONTRACTS[0]}
    if game.hand:
        yield Offer({"type": "call", "by": game.seats[game.hand.auction.turn]}, choices={"call": CALLS})
        yield Offer({"type": "contract"}, choices={"declarer": game.seats}, needs=any_contract)
    else:
        yield Offer({"type": "deal"}, choices={"by": [game.seats[board_for(game, {}).dealer]]})
        yield from (Offer({"type": kind}, choices={"by": game.seats}) for kind in ("shuffle", "cut"))
    yield Offer({"type": "result"}, {"declarer": game.seats}, {"tricks": (0, TRICKS)}, any_contract)
    yield Offer({"type": "result", "contract": PASSED_OUT})


def _during_play(game: Bridge, hand: Hand, play: Tricks, sees: Sees) -> Iterator[Offer]:
    tricks = {"tricks": play.possible}
    yield hand.hands.offer({"type": "play", "by": game.seats[play.turn]}, PACKS[52], _with_dummy(game, play, sees))
    yield Offer({"type": "claim"}, choices={"by": game.seats}, ranges=tricks)
    yield Offer({"type": "result", "contract": play.contract, "declarer": game.seats[play.declarer]}, ranges=tricks)


def _with_dummy(game: Bridge, play: Tricks | None, sees: Sees) -> list[str]:
    """List the players whose hands the viewer sees, with dummy's from the opening lead on."""
    dummy = game.seats[play.declarer - 2] if play and (play.current or play.completed) else None
    return [player for player in game.seats if player in sees or player == dummy]


def _seat(seat: int | None) -> str | None:
    return None if seat is None else SEATS[seat]


def _trick(trick: Trick) -> list[SeatCard]:
    return [{"seat": SEATS[seat], "card": card} for seat, card in trick]
