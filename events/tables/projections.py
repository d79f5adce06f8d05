"""Each table's running totals, and what its outcomes mean for the books and the standings."""

from typing import NamedTuple

from events.books.projections import CHIPS, POT, player_account, post, pot_account
from events.files.projections import Imported
from events.log.envelope import Event
from events.log.projection import Rows, existing, folds, projection
from events.ranking import places_by
from events.standings.projections import Result, restate
from events.wording import Json

CORRECTED, TAKEN_BACK = "table.corrected", "table.taken_back"
RULED, WITHDRAWN = "table.ruled", "table.ruling_withdrawn"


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
    # What the rulings in force add up to: `chips`, `points`, `void`, and the measure that the table `ranks_by`.
    ruled: Json | None = None

    @property
    def is_void(self) -> bool:
        return bool(self.ruled and self.ruled["void"])

    def results(self) -> list[Result]:
        """What counts in standings. Unlike the row's own figures, these take the rulings in."""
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
    """By the adjusted score. Where the game itself told equal scores apart, its order still holds."""

    def equals_ahead(player: str) -> int:
        return sum(played.get(other) == played.get(player) and places[other] < places[player] for other in places)

    return places_by({player: (adjusted.get(player, 0), -equals_ahead(player)) for player in places})


@folds("table.opened")
def open_table(rows: Rows, event: Event) -> None:
    data = event.data
    rows.put(
        TableRow(event.stream, data["night"], data["game"], data["chip_value"], data["participants"], {}, {}, None)
    )
    if "fingerprint" in data:
        rows.put(Imported(data["fingerprint"], event.stream))


@folds("table.action")
def record_action(rows: Rows, event: Event) -> None:
    if outcome := event.data.get("outcome"):
        apply_outcome(rows, event, outcome, "play", str(event.position))


@folds(CORRECTED, TAKEN_BACK)
def correct(rows: Rows, event: Event) -> None:
    if outcome := event.data["outcome"]:
        first = event.data["changes"][0]
        action_id = first.get("action") or (f"{event.position}.1" if "insert" in first else None)
        apply_outcome(rows, event, outcome, "correction", action_id)


@folds(RULED, WITHDRAWN)
def rule(rows: Rows, event: Event) -> None:
    """A ruling's chips reach the books as its own postings."""
    if difference := event.data.get("difference"):
        before = existing(rows, TableRow, event.stream)
        so_far = before.ruled or {"chips": {}, "points": {}, "void": False}
        ruled = {unit: _added(so_far[unit], difference.get(unit, {})) for unit in ("chips", "points")}
        ruled |= {"void": difference.get("void", so_far["void"]), "ranks_by": difference["ranks_by"]}
        after = before._replace(ruled=ruled)
        rows.put(after)
        restate(rows, before.results(), after.results())


def apply_outcome(rows: Rows, event: Event, outcome: Json, kind: str, action_id: str | None) -> None:
    before = existing(rows, TableRow, event.stream)
    table_id, night, game, chip_value, players, chips, points, places, ruled = before
    if moved := outcome.get("chips"):
        chips = _added(chips, moved)
        if chip_value and not before.is_void:
            postings = [
                (pot_account(table_id) if holder == POT else player_account(holder), CHIPS, amount * chip_value)
                for holder, amount in moved.items()
            ]
            post(rows, event.position, postings, kind, night, table_id, action_id)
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
        # A total of nothing is left out, so a corrected table's row is that of one entered rightly at first.
        if total := added.pop(holder, 0) + change:
            added[holder] = total
    return added
