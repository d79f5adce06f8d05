"""Members Only: lay cards in five categories and bet on their counts. See docs/games/members-only.md."""

from events.games.dealing import shuffle_and_cut
from events.games.fields import FLAG, PLAYER, Choice, Integer, ListOf, MapOf, Shape
from events.games.game import Game, Move, always
from events.games.members_only import narration, scoring, showing, statistics, turns
from events.games.members_only.pack import CATEGORIES, COPIES
from events.games.members_only.state import ALL_TOKENS, PAYS, QUALIFYING, Members, Rules
from events.wording import Json

OPTIONS = Shape(
    optional={
        "spaces": Choice("shared", "exclusive"),
        "ends_when": Choice("any_player", "one_player"),
        "first_four": Choice("count", "dropped"),
        "cap": Integer(QUALIFYING),
    },
    defaults={"spaces": "shared", "ends_when": "any_player", "first_four": "count"},
)

CARD, CATEGORY = Choice(*COPIES), Choice(*CATEGORIES)
TWO_CARDS = ListOf(CARD, 2, 2)

MOVES: dict[str, Move[Members]] = {
    **shuffle_and_cut(lambda game: game.round is None, lambda _game: sum(COPIES.values())),
    "deal": Move(
        turns.check_deal,
        turns.apply_deal,
        {"by": PLAYER, "up": TWO_CARDS},
        {"hands": MapOf(PLAYER, ListOf(CARD))},
        irregularities=turns.dealer_out_of_turn,
        secret=("hands",),
        deals=True,
    ),
    "misdeal": Move(turns.check_misdeal, turns.apply_misdeal, scraps=True),
    "play": Move(turns.check_play, turns.apply_play, {"by": PLAYER, "cards": TWO_CARDS}, lays="cards"),
    "bet": Move(
        turns.check_bet,
        turns.apply_bet,
        {"by": PLAYER, "category": CATEGORY, "space": Integer(min(PAYS), max(PAYS)), "token": Choice(*ALL_TOKENS)},
        {"white": FLAG},
    ),
    "score": Move(scoring.check_score, scoring.apply_score),
    "result": Move(always, scoring.apply_result, {"points": MapOf(PLAYER, MapOf(CATEGORY, Integer()))}),
    "end": Move(always, scoring.apply_end, scraps=True),
}


def start(players: tuple[str, ...], options: Json) -> Members:
    rules = Rules(
        exclusive_spaces=options["spaces"] == "exclusive",
        one_player_ends=options["ends_when"] == "one_player",
        first_four_dropped=options["first_four"] == "dropped",
        cap=options.get("cap"),
    )
    board = {player: dict.fromkeys(CATEGORIES, 0) for player in players}
    return Members(rules, players, board, dict.fromkeys(players, ALL_TOKENS))


VERSIONS = [
    Game(
        "members-only",
        1,
        "points",
        range(3, 6),
        OPTIONS,
        MOVES,
        start,
        showing.propose,
        showing.view,
        narration.narrate,
        showing.board,
        without_void=scoring.without_void_rounds,
        statistics=statistics.STATISTICS,
        count=statistics.count,
    )
]
