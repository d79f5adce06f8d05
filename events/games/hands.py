"""Hands dealt from a pack of distinct cards, whether or not anybody wrote them down."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from events.games.game import Action, HandView, Offer, Sees
from events.refusal import CardMisplaced, Refusal
from events.wording import Code


class Hands(NamedTuple):
    pack: Sequence[str]
    sizes: Mapping[str, int]  # how many cards each player holds now
    known: frozenset[str]  # the players whose hands were written down
    owners: Mapping[str, str]  # who was given each card of those hands
    gone: frozenset[str] = frozenset()  # played or shown, so in nobody's hand

    def can_hold(self, player: str, card: str) -> bool:
        """Tell whether a player could hold a card.

        A known hand has only its own cards. An unknown one may have any card that is not known to be elsewhere.
        """
        if card in self.gone:
            return False
        if player in self.known:
            return self.owners.get(card) == player
        return card not in self.owners and card in self.pack

    def must_hold(self, player: str, card: str) -> None:
        if not self.can_hold(player, card):
            self.must_hold_all(player, [card])

    def must_hold_all(self, player: str, cards: Iterable[str]) -> None:
        """Refuse cards that a player cannot hold. What everyone can see is judged before any hidden hand."""
        missing = [card for card in cards if not self.can_hold(player, card)]
        if not missing:
            return
        must_be_in_pack(missing, self.pack)
        for card in missing:
            if card in self.gone:
                raise Refusal("card_gone", "{card} has already been played in this deal.", card=Code(card))
        # One wording wherever the card is, so that a refusal never tells who holds it.
        raise CardMisplaced(
            "card_not_held",
            "By the record, {by} does not hold {card}. Check the card.",
            by=player,
            card=Code(missing[0]),
        )

    def held(self, player: str) -> list[str]:
        """The cards that a player is known to hold."""
        return [card for card, owner in self.owners.items() if owner == player and card not in self.gone]

    def without(self, player: str, card: str) -> "Hands":
        pack, sizes, known, owners, gone = self
        return Hands(pack, {**sizes, player: sizes[player] - 1}, known, owners, gone | {card})

    def placing(self, owners: Mapping[str, str]) -> "Hands":
        """Return these hands with the given cards assigned to their new owners."""
        return Hands(self.pack, self.sizes, self.known, {**self.owners, **owners}, self.gone)

    def view(self, sees: Sees) -> dict[str, HandView]:
        return {
            player: {"count": size, "cards": self._shown(player) if player in self.known and player in sees else None}
            for player, size in self.sizes.items()
        }

    def offer(self, action: Action, candidates: Sequence[str], sees: Sees) -> Offer:
        """Offer `by` a card. Where the list would give a hidden hand away, the field is left open instead."""
        tells_about = [action["by"]] if action["by"] in self.known else self.known
        if all(player in sees for player in tells_about):
            return Offer(action, choices={"card": candidates})
        return Offer(action, hidden=("card",))

    def _shown(self, player: str) -> list[str]:
        return sorted(self.held(player), key=self.pack.index) if self.sizes[player] else []


def deal_hands(pack: Sequence[str], players: Iterable[str], size: int, given: Mapping[str, Sequence[str]]) -> Hands:
    owners = {card: player for player, cards in given.items() for card in cards}
    return Hands(pack, dict.fromkeys(players, size), frozenset(given), owners)


def must_be_dealable(
    pack: Collection[str], players: Collection[str], size: int, given: Mapping[str, Sequence[str]]
) -> None:
    """Refuse known hands unless they are whole, belong to players who are dealt in, and share no card."""
    must_be_whole(players, size, given)
    dealt = [card for cards in given.values() for card in cards]
    must_be_in_pack(dealt, pack)
    must_be_distinct(dealt)


def must_be_whole(players: Collection[str], size: int, given: Mapping[str, Sequence[str]]) -> None:
    for player, cards in given.items():
        if player not in players:
            raise Refusal("not_dealt_in", "{player} is not dealt in, so has no hand.", player=player)
        if len(cards) != size:
            raise Refusal(
                "hand_size",
                "{player}'s hand has {given} cards, not {size}.",
                player=player,
                given=len(cards),
                size=size,
            )


def must_be_in_pack(cards: Collection[str], pack: Collection[str]) -> None:
    if strangers := set(cards).difference(pack):
        raise Refusal("not_in_pack", "{card} is not in this pack of {size}.", card=Code(min(strangers)), size=len(pack))


def must_be_distinct(cards: Sequence[str]) -> None:
    if len(set(cards)) < len(cards):
        repeated = next(card for card in cards if cards.count(card) > 1)
        raise Refusal("repeated_card", "{card} is listed twice.", card=Code(repeated))
