"""Shif-shof-shum: match the rank just played, and its player pays the bank. See docs/games/shif-shof-shum.md."""

from events.games.cards import CARD, PACKS
from events.games.dealing import shuffle_and_cut
from events.games.fields import PLAYER, Choice, Integer, ListOf, MapOf, Shape
from events.games.game import Game, Move, always
from events.games.shif_shof_shum import chain, dealing, ending, showing, statistics
from events.games.shif_shof_shum.state import Shif
from events.wording import Json

OPTIONS = Shape(
    optional={"pack": Choice(32, 52), "chips": Integer(2, 100), "after_pass": Choice("next_leads", "passer_leads")},
    defaults={"pack": 52, "chips": 5, "after_pass": "next_leads"},
)

MOVES: dict[str, Move[Shif]] = {
    **shuffle_and_cut(lambda game: game.deal is None, lambda game: len(game.pack)),
    "deal": Move(
        dealing.check_deal,
        dealing.apply_deal,
        {"by": PLAYER},
        {"hands": MapOf(PLAYER, ListOf(CARD))},
        irregularities=dealing.dealer_out_of_turn,
        secret=("hands",),
        deals=True,
    ),
    "misdeal": Move(dealing.check_misdeal, dealing.apply_misdeal, scraps=True),
    "play": Move(
        chain.check_play, chain.apply_play, {"by": PLAYER, "card": CARD}, irregularities=chain.out_of_turn, lays="card"
    ),
    "pass": Move(chain.check_pass, chain.apply_pass, {"by": PLAYER}, irregularities=chain.out_of_turn),
    "result": Move(ending.check_result, ending.apply_result, {"winner": PLAYER}, {"out": ListOf(PLAYER)}),
    "end": Move(always, ending.apply_end, scraps=True),
}


def start(players: tuple[str, ...], options: Json) -> Shif:
    chips: int = options["chips"]
    passer_leads = options["after_pass"] == "passer_leads"
    return Shif(players, PACKS[options["pack"]], chips, passer_leads, dict.fromkeys(players, chips))


VERSIONS = [
    Game(
        "shif-shof-shum",
        1,
        "chips",
        range(5, 17),
        OPTIONS,
        MOVES,
        start,
        showing.propose,
        showing.view,
        showing.narrate,
        statistics=statistics.STATISTICS,
        count=statistics.count,
    )
]
