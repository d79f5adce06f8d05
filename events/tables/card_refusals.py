"""The count of cards that a table's phones were refused, since each refusal tells a little about a hidden hand."""

from events.games.game import Action
from events.log.projection import Facts
from events.refusal import Refusal
from events.tables.projections import CardRefusals
from events.tables.rounds import round_of, secret_fields
from events.tables.table import Table

MOST_REFUSALS = 3  # in one round, before the director is needed


def refusals_now(facts: Facts, table: Table) -> CardRefusals:
    """Return the refusals of the round that is being played."""
    key = table.night, table.id, len(table.play.tally.rounds)
    return facts.get(CardRefusals, *key) or CardRefusals(*key, [], 0)


def needs_director(refusals: CardRefusals) -> bool:
    return len(refusals.tried) - refusals.cleared >= MOST_REFUSALS


def must_not_need_director(refusals: CardRefusals) -> None:
    if needs_director(refusals):
        raise Refusal(
            "director_needed",
            "Too many cards did not fit the recorded hands. The director has been told, and can let you go on.",
        )


def rests_on_hidden_cards(table: Table, action: Action) -> bool:
    """Tell whether the live round has hands written down, and the acting player's is not face up, as dummy's is."""
    play = table.play
    hand = play.game.view(play.state, ())["hands"].get(action["by"])
    live = table.steps()[round_of(play, play.steps).start :]
    return not (hand and hand["cards"]) and any(secret_fields(play.game, step.action) for step in live)
