"""Players of Members Only who bet on where a category seems to be heading."""

from random import Random

from events.games.game import TableRecord
from events.games.members_only.pack import CATEGORIES, COPIES, HAND_SIZES, count_of, listed
from events.games.members_only.state import ALL_TOKENS, PAYS, Members
from service.simulation.scribe import Scribe, without_dealt_hands

PARTICIPANTS = range(3, 6)
GROWTH_PER_TURN = 0.28  # two cards, one in five of the category, and 11 - 2 of its 13 count
hide_hands = without_dealt_hands


def simulate(random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
    options: dict[str, object] = {
        "spaces": random.choice(("shared", "exclusive")),
        "ends_when": random.choice(("any_player", "one_player")),
        "first_four": random.choice(("count", "dropped")),
    }
    scribe = Scribe("members-only", Members, people, options | random.choice(({}, {"cap": 10})))
    for _ in range(rounds):
        if not scribe.play.finished:
            (_report_round if results_only else _play_round)(random, scribe)
    return scribe.finish()


def _report_round(random: Random, scribe: Scribe[Members]) -> None:
    def gains() -> dict[str, int]:
        return {category: random.randint(1, 6) for category in random.sample(CATEGORIES, random.randint(1, 3))}

    scribe.write("result", points={player: gains() for player in scribe.state.players})


def _play_round(random: Random, scribe: Scribe[Members]) -> None:
    game = scribe.state
    cards, size = listed(COPIES), HAND_SIZES[len(game.players)]
    random.shuffle(cards)
    hands = {player: [cards.pop() for _ in range(size)] for player in game.players}
    scribe.write("deal", by=game.dealer_due or random.choice(game.players), up=cards[:2], hands=hands)
    for by in scribe.state.live_round().turns:
        scribe.write("play", by=by, cards=random.sample(listed(scribe.state.live_round().hands[by]), 2))
        if random.random() < 0.7:
            _bet(random, scribe, by)
    scribe.write("score")


def _bet(random: Random, scribe: Scribe[Members], by: str) -> None:
    game = scribe.state
    round_, category = game.live_round(), random.choice(CATEGORIES)
    guess = count_of(category, round_.laid) + GROWTH_PER_TURN * len(round_.turns) + random.uniform(-1, 1)
    taken = {bet.space for bet in round_.bets if bet.category == category}
    spaces = [space for space in PAYS if space not in taken]
    tokens = [token for token in ALL_TOKENS for _ in range(game.in_hand(by, token))]
    if spaces and tokens:
        space = min(spaces, key=lambda space: abs(space - guess))
        white = {"white": True} if round_.has_white(by) and random.random() < 0.3 else {}
        scribe.write("bet", by=by, category=category, space=space, token=random.choice(tokens), **white)
