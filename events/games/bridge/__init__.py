"""Bridge: rubber, Chicago and duplicate, by its public laws. See docs/games/bridge.md."""

from dataclasses import replace

from events.games.bridge import (
    dealing,
    duplicate,
    hand,
    narration,
    reported,
    revokes,
    rubber,
    seating,
    showing,
    statistics,
    voiding,
)
from events.games.bridge.calls import CALL, CONTRACT, FINAL_CONTRACT, SEATS
from events.games.bridge.lineup import Lineup
from events.games.bridge.state import CHICAGO, DUPLICATE, RUBBER, VULNERABILITIES, Bridge
from events.games.cards import CARD
from events.games.fields import FLAG, NEWCOMER, PLAYER, Choice, Field, Integer, ListOf, MapOf, Shape
from events.games.game import Game, Move, always
from events.refusal import Refusal
from events.wording import Json

FIXED = "fixed"

OPTIONS = Shape(
    optional={
        "scoring": Choice(RUBBER, CHICAGO, DUPLICATE),
        "dealing": Choice("clockwise", "counter-clockwise"),
        "partners": Choice(FIXED),
    },
    defaults={"scoring": RUBBER, "dealing": "clockwise"},
)

BY: dict[str, Field] = {"by": PLAYER}
BOARD: dict[str, Field] = {**BY, "board": Integer(1, 1_000_000), "vulnerable": Choice(*VULNERABILITIES)}
PACK, TRICKS = Choice(1, 2), Integer(0, 13)

MOVES: dict[str, Move[Bridge]] = {
    "draw": Move(
        seating.check_draw,
        seating.apply_draw,
        {**BY, "cards": ListOf(CARD, 1, 52)},
        {"position": Integer(1, 52), "shown": FLAG},
        irregularities=seating.irregular_draw,
    ),
    "seat": Move(
        seating.check_seat,
        seating.apply_seat,
        {"seats": Shape(dict.fromkeys(SEATS, PLAYER))},
        {"dealer": PLAYER, "pack": PACK},
        irregularities=seating.irregular_seating,
    ),
    "shuffle": Move(dealing.check_deal_due, dealing.apply_preparation, BY, irregularities=dealing.irregular_shuffle),
    "cut": Move(
        dealing.check_deal_due, dealing.apply_preparation, BY, {"cards": Integer(1, 51)}, dealing.irregular_cut
    ),
    "deal": Move(
        dealing.check_deal,
        dealing.apply_deal,
        optional={**BOARD, "hands": MapOf(PLAYER, ListOf(CARD)), "order": ListOf(CARD, 52, 52), "pack": PACK},
        irregularities=dealing.irregular_deal,
        secret=("hands",),
        secret_from_all=("order",),
        deals=True,
    ),
    "redeal": Move(dealing.check_redeal, dealing.apply_redeal, scraps=True),
    "misdeal": Move(dealing.check_redeal, dealing.apply_redeal, scraps=True),
    "call": Move(hand.check_call, hand.apply_call, {**BY, "call": CALL}, irregularities=hand.irregular_call),
    "contract": Move(hand.check_contract, hand.apply_contract, {"contract": CONTRACT, "declarer": PLAYER}),
    "play": Move(
        hand.check_play, hand.apply_play, {**BY, "card": CARD}, irregularities=hand.lead_out_of_turn, lays="card"
    ),
    "claim": Move(hand.check_claim, hand.apply_claim, {**BY, "tricks": TRICKS}),
    "result": Move(
        hand.check_result,
        hand.apply_result,
        {"contract": FINAL_CONTRACT},
        {**BOARD, "declarer": PLAYER, "tricks": TRICKS},
    ),
    "honours": Move(rubber.check_honours, rubber.apply_honours, {**BY, "points": Choice(100, 150)}, adds_to_round=True),
    "reported": replace(reported.REPORTED, check=duplicate.only_at_duplicate(reported.REPORTED.check)),
    "join": Move(seating.check_join, seating.apply_join, {"player": NEWCOMER}),
    "leave": Move(seating.check_leave, seating.apply_leave, {"player": PLAYER}),
    "substitute": Move(seating.check_substitute, seating.apply_substitute, {"player": NEWCOMER, "for": PLAYER}),
    "close_rubber": Move(rubber.check_close, rubber.apply_close, scraps=True),
    "end": Move(always, rubber.apply_end, scraps=True),
}


def start(players: tuple[str, ...], options: Json) -> Bridge:
    is_duplicate = options["scoring"] == DUPLICATE
    if is_duplicate and len(players) != len(SEATS):
        raise Refusal("table_size", "Duplicate takes four players: North, East, South and West.")
    has_fixed_partners = options.get("partners") == FIXED
    if has_fixed_partners and len(players) != len(SEATS):
        raise Refusal("table_size", "A table with fixed partners takes four players.")
    counter_clockwise = options["dealing"] == "counter-clockwise"
    seats = players if is_duplicate else ()
    return Bridge(options["scoring"], counter_clockwise, Lineup(players), seats, has_fixed_partners=has_fixed_partners)


VERSIONS = [
    Game(
        "bridge",
        1,
        "points",
        seating.TABLE_SIZES,
        OPTIONS,
        MOVES,
        start,
        showing.propose,
        showing.view,
        narration.narrate,
        showing.scored_hands,
        revokes.remedy,
        duplicate.boards,
        voiding.without_void_hands,
        {"partners": FIXED},
        statistics=statistics.STATISTICS,
        count=statistics.count,
        partners=statistics.partners,
    )
]
