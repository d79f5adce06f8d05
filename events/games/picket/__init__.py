"""Picket: six cards, a blind exchange and betting, and the best hand takes the pot. See docs/games/picket.md."""

from events.games.company import Company
from events.games.dealing import shuffle_and_cut
from events.games.fields import MOST_CHIPS, NEWCOMER, PLAYER, Field, Integer, ListOf, MapOf, Shape
from events.games.game import Game, Move, always
from events.games.picket import betting, dealing, narration, seating, settling, showing, statistics
from events.games.picket.pack import CARD, HAND_SIZE, MOST_EXCHANGED, read_pack
from events.games.picket.state import Picket, Rules
from events.wording import Json

BY: dict[str, Field] = {"by": PLAYER}
CHIPS = Integer(1)
SIX_CARDS, EXCHANGED = ListOf(CARD, HAND_SIZE, HAND_SIZE), ListOf(CARD, 1, MOST_EXCHANGED)

OPTIONS = Shape(
    optional={
        "stack": CHIPS,
        "ante": Integer(),
        "pack": ListOf(Shape({"card": CARD, "value": Integer(0, 1000)})),
        "picket": SIX_CARDS,
    },
    defaults={"stack": 100, "ante": 0},
)

MOVES: dict[str, Move[Picket]] = {
    **shuffle_and_cut(lambda game: game.hand is None, lambda game: len(game.pack.cards), lambda game: game.company),
    "top_up": Move(seating.check_top_up, seating.apply_top_up, {**BY, "chips": CHIPS}),
    "deal": Move(
        dealing.check_deal,
        dealing.apply_deal,
        BY,
        {"hands": MapOf(PLAYER, ListOf(CARD))},
        irregularities=dealing.dealer_out_of_turn,
        secret=("hands",),
        deals=True,
    ),
    "misdeal": Move(settling.check_misdeal, settling.apply_misdeal, scraps=True),
    "exchange": Move(
        dealing.check_exchange,
        dealing.apply_exchange,
        BY,
        {"count": Integer(1, MOST_EXCHANGED), "discard": EXCHANGED, "draw": EXCHANGED},
        secret=("discard", "draw"),
        changes_hand=True,
        count_field="count",
    ),
    "bet": Move(betting.check_bet, betting.apply_bet, {**BY, "chips": CHIPS}),
    "call": Move(betting.check_call, betting.apply_call, BY),
    "raise": Move(betting.check_raise, betting.apply_raise, {**BY, "to": CHIPS}),
    "fold": Move(betting.check_fold, betting.apply_fold, BY),
    "show": Move(betting.check_show, betting.apply_show, {**BY, "cards": SIX_CARDS}, lays="cards"),
    "result": Move(settling.check_result, settling.apply_result, {"chips": MapOf(PLAYER, Integer(-MOST_CHIPS))}),
    "join": Move(seating.check_join, seating.apply_join, {"player": NEWCOMER}, {"chips": CHIPS, "left_of": PLAYER}),
    "leave": Move(seating.check_leave, seating.apply_leave, {"player": PLAYER}),
    "end": Move(always, settling.apply_end, scraps=True),
}


def start(players: tuple[str, ...], options: Json) -> Picket:
    pack = read_pack(options)
    pack.must_serve(len(players))
    rules = Rules(options["stack"], options["ante"])
    return Picket(rules, pack, Company(players), dict.fromkeys(players, rules.stack))


VERSIONS = [
    Game(
        "picket",
        1,
        "chips",
        seating.TABLE_SIZES,
        OPTIONS,
        MOVES,
        start,
        showing.propose,
        showing.view,
        narration.narrate,
        statistics=statistics.STATISTICS,
        count=statistics.count,
    )
]
