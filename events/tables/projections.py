"""Each table's running totals, and what its outcomes mean for the books and the standings."""

from collections.abc import Mapping
from typing import NamedTuple

from events.books.projections import CHIPS, POT, player_account, post, pot_account
from events.log.envelope import AnyEvent, Event
from events.log.event_type import Postings
from events.log.projection import Rows, existing, projection
from events.ranking import places_by
from events.standings.projections import Result, restate
from events.tables.events import (
    ActionRecorded,
    CardRefused,
    ResultRestated,
    Ruled,
    RulingWithdrawn,
    StoredOutcome,
    TableCorrected,
    TableOpened,
    TableRound,
    TableRuled,
)


class RuledResult(NamedTuple):
    """A table's figures with its rulings taken in. Players who have nothing may be left out."""

    chips: Mapping[str, int]
    points: Mapping[str, int]
    places: Mapping[str, int]  # empty unless the table is finished and counts


@projection("proj_tables", indexes=[("night",)], version=2)
class TableRow(NamedTuple):
    id: str
    night: str
    game: str
    chip_value: int  # club chips to one of the table's
    players: list[str]  # every participant, in the order of the verdict
    chips: dict[str, int]
    points: dict[str, int]
    places: dict[str, int] | None  # None until the table is finished
    ruled: Ruled | None = None  # None for a table that has never had a ruling, a restatement or another chip value

    @property
    def is_void(self) -> bool:
        return bool(self.ruled and self.ruled["void"])

    @property
    def is_in_play(self) -> bool:
        return self.places is None and not self.is_void

    @property
    def is_abandoned(self) -> bool:
        return bool(self.ruled and self.ruled.get("abandoned"))

    @property
    def result(self) -> RuledResult:
        return ruled_result(self.chips, self.points, self.places, self.ruled)

    def results(self) -> list[Result]:
        """List what counts in standings: each player's part of the ruled result."""
        chips, points, places = self.result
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


def ruled_result(
    chips: Mapping[str, int], points: Mapping[str, int], places: Mapping[str, int] | None, ruled: Ruled | None
) -> RuledResult:
    """Add what the rulings are worth to the figures of a table's play."""
    if ruled is None:
        return RuledResult(chips, points, places or {})
    if ruled["void"]:
        return RuledResult({}, {}, {})
    result = RuledResult(_added(chips, ruled["chips"]), _added(points, ruled["points"]), {})
    if not places or ruled.get("abandoned"):
        return result
    played, adjusted = (chips, result.chips) if ruled["ranks_by"] == "chips" else (points, result.points)
    return result._replace(places=places if adjusted == played else _placed_again(places, played, adjusted))


def _placed_again(places: Mapping[str, int], played: Mapping[str, int], adjusted: Mapping[str, int]) -> dict[str, int]:
    """Place the players by their adjusted scores. A tie that the game itself broke keeps the game's order."""

    def equals_ahead(player: str) -> int:
        return sum(played.get(other, 0) == played.get(player, 0) and places[other] < places[player] for other in places)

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


def change_chip_value(rows: Rows, event: Event[TableCorrected]) -> None:
    """Set the value for later play. A restatement books what it changes for the play so far."""
    for change in event.data["changes"]:
        if "chip_value" in change:
            table = existing(rows, TableRow, event.stream)
            rows.put(table._replace(chip_value=change["chip_value"], ruled=table.ruled or _unchanged()))


def rule(rows: Rows, event: Event[TableRuled | RulingWithdrawn]) -> None:
    """Mark a table as ruled on, and add the difference that an event of version 1 booked by itself."""
    table = existing(rows, TableRow, event.stream)
    ruled = table.ruled or _unchanged()
    if difference := event.data.get("booked", {}).get("difference"):
        ruled = Ruled(
            chips=_added(ruled["chips"], difference.get("chips", {})),
            points=_added(ruled["points"], difference.get("points", {})),
            void=difference.get("void", ruled["void"]),
            ranks_by=difference["ranks_by"],
        )
    _set_ruled(rows, table, ruled)


def restate_result(rows: Rows, event: Event[ResultRestated]) -> None:
    _set_ruled(rows, existing(rows, TableRow, event.data["table"]), event.data["ruled"])


def _unchanged() -> Ruled:
    """With nothing added, no place changes, so the measure does not matter."""
    return Ruled(chips={}, points={}, void=False, ranks_by="points")


def _set_ruled(rows: Rows, before: TableRow, ruled: Ruled) -> None:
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


def _added(totals: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    added = {**totals}
    for holder, change in changes.items():
        # Zero totals are left out, so that a corrected table has the same row as one that never had the mistake.
        if total := added.pop(holder, 0) + change:
            added[holder] = total
    return added


def is_booked_as(row: TableRow, due: Ruled) -> bool:
    """Tell whether a table's row holds the result that is due."""
    booked = row.ruled or Ruled(chips={}, points={}, void=False, ranks_by=due["ranks_by"])
    return {**booked, "ranks_by": due["ranks_by"]} == due


@projection("proj_card_refusals", key_size=3)
class CardRefusals(NamedTuple):
    night: str
    table_id: str
    round: int
    tried: list[Mapping[str, object]]  # the actions that were refused
    cleared: int  # how many of them a director has dealt with


def note_refusal(rows: Rows, event: Event[CardRefused]) -> None:
    key = event.stream, event.data["table"], event.data["round"]
    refusals = rows.get(CardRefusals, *key) or CardRefusals(*key, [], 0)
    rows.put(refusals._replace(tried=[*refusals.tried, event.data["action"]]))


def clear_refusals(rows: Rows, event: Event[TableRound]) -> None:
    refusals = existing(rows, CardRefusals, event.stream, event.data["table"], event.data["round"])
    rows.put(refusals._replace(cleared=len(refusals.tried)))
