"""What games share around a deal: the way round the table, the dealer, shuffle and cut."""

from collections.abc import Callable, Iterator

from events.games.company import Company
from events.games.fields import PLAYER, Integer
from events.games.game import Action, Finding, Move, State, unchanged
from events.refusal import Refusal
from events.wording import Sentence, say


def left_of(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    """Everyone in clockwise order, starting on this player's left and ending with the player."""
    after = players.index(player) + 1
    return players[after:] + players[:after]


def must_be_due_to_deal(is_due: bool) -> None:
    if not is_due:
        raise Refusal("round_in_progress", "A round is being played. Finish it, or record its result, first.")


def must_be_dealt(is_dealt: bool) -> None:
    if not is_dealt:
        raise deal_due()


def deal_due() -> Refusal:
    return Refusal("deal_due", "No round is being played. Record the deal first.")


def wrong_dealer(dealer: str, due: str | None) -> Iterator[Finding]:
    if due is not None and dealer != due:
        yield Finding("wrong_dealer", dealer, say("{by} dealt when it was {due}'s deal.", by=dealer, due=due))


def shuffle_and_cut(
    deal_is_due: Callable[[State], bool],
    pack_size: Callable[[State], int],
    company: Callable[[State], Company] | None = None,
) -> dict[str, Move[State]]:
    """Build the `shuffle` and `cut` moves, for a game that has no rules about who makes them."""

    def check(state: State, action: Action) -> None:
        must_be_due_to_deal(deal_is_due(state))
        if company:
            company(state).must_not_have_left(action["by"])
        if action.get("cards", 0) >= pack_size(state):
            raise Refusal("impossible_cut", "A cut lifts fewer than the pack's {size} cards.", size=pack_size(state))

    return {
        "shuffle": Move(check, unchanged, {"by": PLAYER}),
        "cut": Move(check, unchanged, {"by": PLAYER}, {"cards": Integer(1, 1000)}),
    }


def narrate_shared(action: Action) -> Sentence:
    """Words for the actions that games have in common."""
    if action["type"] == "cut" and "cards" in action:
        return say("{by} cuts. Cards lifted: {cards}.", **action)
    sentences = {
        "shuffle": say("{by} shuffles."),
        "cut": say("{by} cuts."),
        "deal": say("{by} deals."),
        "misdeal": say("Misdeal: the cards are dealt again."),
        "join": say("{player} joins the table."),
        "leave": say("{player} leaves the table."),
        "end": say("The table ends."),
    }
    return sentences[action["type"]]._replace(facts=action)
