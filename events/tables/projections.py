"""Each table's running totals, and what its outcomes mean for the books and the standings."""

from typing import NamedTuple, TypedDict

from events.books.projections import CHIPS, POT, player_account, post, pot_account
from events.log.envelope import AnyEvent, Event
from events.log.event_type import Postings
from events.log.projection import Rows, existing, projection
from events.ranking import places_by
from events.standings.projections import Result, restate
from events.tables.events import ActionRecorded, RulingEffect, StoredOutcome, TableCorrected, TableOpened


class Ruled(TypedDict):
    """What the rulings in force at a table add up to."""

    chips: dict[str, int]
    points: dict[str, int]
    void: bool
    ranks_by: str


@projection("proj_tables", indexes=[("night",)])
class TableRow(NamedTuple):
    id: str
    night: str
    game: str
    chip_value: int  # club chips to one of the table's
    players: list[str]  # every participant, in the order of the verdict
    chips: dict[str, int]
    points: dict[str, int]
    places: dict[str, int] | None  # None until the table is finished
    ruled: Ruled | None = None

    @property
    def is_void(self) -> bool:
        return bool(self.ruled and self.ruled["void"])

    def results(self) -> list[Result]:
        """List the results that count in standings. Unlike the row's own figures, they include the rulings."""
        if not self.places or self.is_void:
            return []
        chips, points, places = self.chips, self.points, self.places
        if ruled := self.ruled:
            chips, points = _added(chips, ruled["chips"]), _added(points, ruled["points"])
            played, adjusted = (self.chips, chips) if ruled["ranks_by"] == "chips" else (self.points, points)
            if adjusted != played:
                places = _placed_again(places, played, adjusted)
        shared = list(places.values())
        return [
            Result(
                self.id,
                player,
                self.night,
                self.game,
                place,
                shared.count(place),
                len(places),
                chips.get(player, 0),
                points.get(player, 0),
            )
            for player, place in places.items()
        ]


def _placed_again(places: dict[str, int], played: dict[str, int], adjusted: dict[str, int]) -> dict[str, int]:
    """Place the players by their adjusted scores. A tie that the game itself broke keeps the game's order."""

    def equals_ahead(player: str) -> int:
        return sum(played.get(other) == played.get(player) and places[other] < places[player] for other in places)

    return places_by({player: (adjusted.get(player, 0), -equals_ahead(player)) for player in places})


def open_table(rows: Rows, event: Event[TableOpened]) -> None:
    data = event.data
    rows.put(
        TableRow(event.stream, data["night"], data["game"], data["chip_value"], data["participants"], {}, {}, None)
    )


def record_action(rows: Rows, event: Event[ActionRecorded]) -> None:
    if outcome := event.data.get("outcome"):
        apply_outcome(rows, event, outcome, "play", str(event.position))


def correct(rows: Rows, event: Event[TableCorrected]) -> None:
    if outcome := event.data["outcome"]:
        first = event.data["changes"][0]
        action_id = first.get("action") or (f"{event.position}.1" if "insert" in first else None)
        apply_outcome(rows, event, outcome, "correction", action_id)


def rule(rows: Rows, event: Event[RulingEffect]) -> None:
    """Add a ruling or its withdrawal to the table's row. Its chips reach the ledger separately, as its postings."""
    if difference := event.data.get("difference"):
        before = existing(rows, TableRow, event.stream)
        so_far = before.ruled or Ruled(chips={}, points={}, void=False, ranks_by=difference["ranks_by"])
        ruled = Ruled(
            chips=_added(so_far["chips"], difference.get("chips", {})),
            points=_added(so_far["points"], difference.get("points", {})),
            void=difference.get("void", so_far["void"]),
            ranks_by=difference["ranks_by"],
        )
        after = before._replace(ruled=ruled)
        rows.put(after)
        restate(rows, before.results(), after.results())


def apply_outcome(rows: Rows, event: AnyEvent, outcome: StoredOutcome, kind: str, action_id: str | None) -> None:
    before = existing(rows, TableRow, event.stream)
    table_id, night, game, chip_value, players, chips, points, places, ruled = before
    if moved := outcome.get("chips"):
        chips = _added(chips, moved)
        if chip_value and not before.is_void:
            lines = [
                (pot_account(table_id) if holder == POT else player_account(holder), CHIPS, amount * chip_value)
                for holder, amount in moved.items()
            ]
            post(rows, event.position, Postings(lines, kind, night, table_id, action_id))
    if "points" in outcome:
        points = _added(points, outcome["points"])
    if "joined" in outcome:
        players = list(dict.fromkeys([*players, *outcome["joined"]]))
    players = outcome.get("participants", players)
    after = TableRow(table_id, night, game, chip_value, players, chips, points, outcome.get("places", places), ruled)
    rows.put(after)
    if places or after.places:
        restate(rows, before.results(), after.results())


def _added(totals: dict[str, int], changes: dict[str, int]) -> dict[str, int]:
    added = totals.copy()
    for holder, change in changes.items():
        # Zero totals are left out, so that a corrected table has the same row as one that never had the mistake.
        if total := added.pop(holder, 0) + change:
            added[holder] = total
    return added
