"""A table of picket between two actions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.games.company import Company
from events.games.dealing import deal_due, left_of
from events.games.hands import Hands
from events.games.picket.pack import Pack
from events.refusal import Refusal
from events.wording import NOTHING


class Rules(NamedTuple):
    stack: int
    ante: int


class Hand(NamedTuple):
    cards: Hands
    antes: Mapping[str, int]  # of everyone dealt in
    stakes: Mapping[str, int]
    still_in: tuple[str, ...]  # from the dealer's left
    to_act: tuple[str, ...]  # those who owe a turn, next first; empty at the showdown
    first_circuit: bool = True
    raised: bool = False
    exchanged: Mapping[str, int] = NOTHING
    shown: Mapping[str, Sequence[str]] = NOTHING

    @property
    def highest_stake(self) -> int:
        return max(map(self.stakes.__getitem__, self.still_in))

    @property
    def exchange_open(self) -> bool:
        """Whether cards may still be exchanged, as they may until the first bet, fold or show."""
        return not (any(self.stakes.values()) or len(self.still_in) < len(self.antes) or self.shown)

    @property
    def put_in(self) -> dict[str, int]:
        return {player: ante + self.stakes[player] for player, ante in self.antes.items()}

    @property
    def unshown(self) -> list[str]:
        return [player for player in self.antes if player not in self.shown]

    def with_cards(self, cards: Hands, exchanged: Mapping[str, int], shown: Mapping[str, Sequence[str]]) -> "Hand":
        _, antes, stakes, still_in, to_act, first_circuit, raised, _, _ = self
        return Hand(cards, antes, stakes, still_in, to_act, first_circuit, raised, exchanged, shown)

    def must_be_in(self, player: str) -> None:
        if player not in self.antes:
            raise Refusal("not_dealt_in", "{player} is not dealt in, so has no hand.", player=player)
        if player not in self.still_in:
            raise Refusal("folded", "{player} has folded.", player=player)


class Settled(NamedTuple):
    """How a hand that was played out came out."""

    taken: Mapping[str, int]  # from the pot
    shown: Mapping[str, Sequence[str]]


class Picket(NamedTuple):
    rules: Rules
    pack: Pack
    company: Company
    stacks: Mapping[str, int]  # of those present
    dealer: str | None = None  # the latest; None when anyone may deal
    deals_again: bool = False  # after a misdeal
    hand: Hand | None = None
    last: Settled | None = None  # on show until the next deal

    @property
    def with_chips(self) -> tuple[str, ...]:
        return tuple(filter(self.stacks.get, self.company.seats))

    @property
    def dealer_due(self) -> str | None:
        """Who deals next, or None if anyone may. It is not stored, since a top-up or a newcomer can still change it."""
        if self.dealer is None:
            return None
        if self.deals_again and self.stacks.get(self.dealer):
            return self.dealer
        return next(filter(self.stacks.get, left_of(self.company.seats, self.dealer)), None)

    def live_hand(self) -> Hand:
        if self.hand is None:
            raise deal_due()
        return self.hand

    def playing(self, hand: Hand, stacks: Mapping[str, int]) -> "Picket":
        return Picket(self.rules, self.pack, self.company, stacks, self.dealer, False, hand)
