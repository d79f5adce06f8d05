"""Card lotto: whoever holds the twin of a hidden prize card wins the chips on it. See docs/games/card-lotto.md."""

from events.games.cards import CARD, PACKS
from events.games.company import Company
from events.games.dealing import shuffle_and_cut
from events.games.fields import NEWCOMER, PLAYER, Choice, Field, Integer, ListOf, MapOf, Shape
from events.games.game import Game, Move, always
from events.games.lotto import calling, closing, narration, seating, showing, statistics, trading
from events.games.lotto.state import Lotto, Rules
from events.wording import Json

OPTIONS = Shape(
    {"caller": PLAYER},
    {
        "pack": Choice(32, 36, 52),
        "cover_prize": Integer(0, 15),
        "last_price": Integer(1),
        "forfeit": Choice("missed", "any_open"),
    },
    {"pack": 52, "cover_prize": 5, "last_price": 1, "forfeit": "missed"},
)

BY: dict[str, Field] = {"by": PLAYER}
ONE_CARD: dict[str, Field] = {"card": CARD}
AMOUNTS = MapOf(PLAYER, Integer(1))

MOVES: dict[str, Move[Lotto]] = {
    **shuffle_and_cut(lambda game: game.round is None, lambda game: len(game.rules.pack), lambda game: game.company),
    "deal": Move(
        trading.check_deal,
        trading.apply_deal,
        BY,
        {"hands": MapOf(PLAYER, ListOf(CARD))},
        secret=("hands",),
        deals=True,
    ),
    "misdeal": Move(closing.check_misdeal, closing.apply_misdeal, scraps=True),
    "sell": Move(trading.check_sell, trading.apply_sell, BY, ONE_CARD, secret=("card",)),
    "buy": Move(trading.check_buy, trading.apply_buy, BY, ONE_CARD, secret=("card",)),
    "basta": Move(trading.check_basta, trading.apply_basta, {**BY, "piles": ListOf(Integer(1), 4, 5)}),
    "call": Move(calling.check_call, calling.apply_call, BY | ONE_CARD),
    "cover": Move(calling.check_cover, calling.apply_cover, BY | ONE_CARD, points_at_card=True),
    "claim": Move(calling.check_claim, calling.apply_claim, BY),
    "buy_last": Move(calling.check_buy_last, calling.apply_buy_last, BY | ONE_CARD),
    "reveal": Move(closing.check_reveal, closing.apply_reveal, {**BY, "cards": ListOf(CARD, 4, 5)}),
    "result": Move(closing.check_result, closing.apply_result, {"won": AMOUNTS}, {"fined": AMOUNTS, "claimed": PLAYER}),
    "join": Move(seating.check_join, seating.apply_join, {"player": NEWCOMER}),
    "leave": Move(seating.check_leave, seating.apply_leave, {"player": PLAYER}),
    "end": Move(always, closing.apply_end, scraps=True),
}


def start(players: tuple[str, ...], options: Json) -> Lotto:
    any_open = options["forfeit"] == "any_open"
    rules = Rules(options["caller"], PACKS[options["pack"]], options["cover_prize"], options["last_price"], any_open)
    return Lotto(rules, Company(players))


VERSIONS = [
    Game(
        "card-lotto",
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
