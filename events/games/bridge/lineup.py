"""Who is at the table, who sits out next, and the draw for the coming rubber."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.games.cards import PACKS, RANKS, SUITS
from events.wording import NOTHING


class Draw(NamedTuple):
    cards: Mapping[str, str] = NOTHING  # of those whose draw stands
    taken: frozenset[str] = frozenset()  # void draws too


class Lineup(NamedTuple):
    players: tuple[str, ...]
    # In the order in which they will sit out. The first rubber fixes it, as precedence reversed.
    queue: tuple[str, ...] | None = None
    draw: Draw | None = None

    @property
    def drawers(self) -> Sequence[str]:
        """The players who draw for seats: everyone before the first rubber, and later only the four due to play."""
        return self.players if self.queue is None else self.due

    @property
    def yet_to_draw(self) -> list[str]:
        return [player for player in self.drawers if not self.draw or player not in self.draw.cards]

    @property
    def drawn_order(self) -> list[str]:
        """The players by the card that they drew, highest first: ace high, then spades, hearts, diamonds, clubs."""
        cards = self.draw.cards if self.draw else NOTHING
        return sorted(cards, key=lambda player: (RANKS.index(cards[player][0]), SUITS.index(cards[player][1])))

    @property
    def due(self) -> list[str]:
        """The four who play the coming rubber."""
        return [player for player in self.players if player in self._queue[-4:]]

    def after_draw(self, player: str, cards: Sequence[str], *, stands: bool) -> "Lineup":
        before = self.draw or Draw()
        draw = Draw({**before.cards, player: cards[0]} if stands else before.cards, before.taken.union(cards))
        runs_short = len(PACKS[52]) - len(draw.taken) < len(self.drawers) - len(draw.cards)
        return self._replace(draw=Draw() if runs_short else draw)

    def after_seating(self) -> "Lineup":
        queue = self._queue
        return Lineup(self.players, queue[-4:] + queue[:-4])

    def joined_by(self, player: str) -> "Lineup":
        """Add a newcomer, who counts as having just sat out. A draw that has begun is void."""
        return Lineup((*self.players, player), self.queue and (*self.queue, player))

    def without(self, player: str, substitute: str | None = None) -> "Lineup":
        def changed(people: tuple[str, ...]) -> tuple[str, ...]:
            replaced = (substitute if person == player else person for person in people if person != substitute)
            return tuple(filter(None, replaced))

        return Lineup(changed(self.players), self.queue and changed(self.queue))

    @property
    def _queue(self) -> tuple[str, ...]:
        if self.queue:
            return self.queue
        return tuple(reversed(self.players if self.yet_to_draw else self.drawn_order))
