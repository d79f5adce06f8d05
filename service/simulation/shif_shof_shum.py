"""Players of shif-shof-shum who always match when they can."""

from random import Random

from events.games.game import TableRecord
from events.games.shif_shof_shum.state import Shif
from service.simulation.scribe import Scribe, dealt, without_dealt_hands

PARTICIPANTS = range(5, 17)
hide_hands = without_dealt_hands


def simulate(random: Random, people: list[str], rounds: int, *, results_only: bool = False) -> TableRecord:
    options = {"pack": random.choice((32, 52)), "chips": random.randint(3, 5)}
    scribe = Scribe(
        "shif-shof-shum", Shif, people, options | {"after_pass": random.choice(("next_leads", "passer_leads"))}
    )
    while not (results_only or scribe.play.finished or len(scribe.play.tally.rounds) >= rounds):
        _take_turn(random, scribe, scribe.state)
    if not scribe.play.finished:
        winner, *losers = random.sample(scribe.state.still_in, len(scribe.state.still_in))
        scribe.write("result", winner=winner, out=losers)
    return scribe.finish()


def _take_turn(random: Random, scribe: Scribe[Shif], game: Shif) -> None:
    if game.deal is None:
        hands = dealt(random, game.pack, game.still_in, len(game.pack) // len(game.still_in))
        scribe.write("deal", by=game.dealer_due or random.choice(game.players), hands=hands)
        return
    by, chain = game.deal.turn, game.deal.chain
    if playable := [card for card in game.deal.hands.held(by) if not chain or card[0] == chain[-1][1][0]]:
        scribe.write("play", by=by, card=random.choice(playable))
    else:
        scribe.write("pass", by=by)
