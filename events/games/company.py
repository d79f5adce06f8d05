"""The players at a table where people may join and leave between rounds."""

from typing import NamedTuple

from events.refusal import Refusal


class Company(NamedTuple):
    seats: tuple[str, ...]  # clockwise; those who have left stay listed, so that the deal can pass on from them
    gone: frozenset[str] = frozenset()

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.seats if player not in self.gone) if self.gone else self.seats

    @property
    def someone_new(self) -> dict[str, str]:
        """A made-up newcomer, for asking the rules whether anyone could join."""
        return {"player": f"?{len(self.seats)}"}

    def must_not_have_left(self, *players: str) -> None:
        for player in players:
            if player in self.gone:
                raise Refusal("player_left", "{player} has left the table.", player=player)

    def must_have_room_for(self, player: str, table_sizes: range) -> None:
        if player in self.present:
            raise Refusal("repeated_player", "{player} is already at the table.", player=player)
        if len(self.present) + 1 not in table_sizes:
            raise Refusal("table_size", "The table is full. Most players: {most}.", most=table_sizes[-1])

    def must_be_able_to_spare(self, player: str, table_sizes: range) -> None:
        self.must_not_have_left(player)
        if len(self.present) - 1 not in table_sizes:
            raise Refusal("table_size", "Too few players would be left. Let someone join first, or end the table.")

    def joined_by(self, player: str, left_of: str | None = None) -> "Company":
        """Seat a player, to the left of `left_of` if that is given.

        Otherwise a newcomer is listed last, and someone who comes back has their old seat.
        """
        seats = self.seats
        if left_of is not None or player not in seats:
            others = tuple(other for other in seats if other != player)
            place = len(others) if left_of is None else others.index(left_of) + 1
            seats = (*others[:place], player, *others[place:])
        return Company(seats, self.gone - {player})

    def without(self, player: str) -> "Company":
        return Company(self.seats, self.gone | {player})
