"""Competitions, their entrants and their rounds. Standings are worked out from these and the tables' results."""

from typing import NamedTuple

from events.competitions.events import (
    CompetitionPublished,
    CompetitionRules,
    CompetitionSet,
    EntrantChanged,
    EntrantsEntered,
    OneRound,
    Plan,
    RoundOpened,
    RoundTable,
    SubstituteNamed,
    Substitution,
    TableCounted,
    TieSettled,
    WithdrawalSet,
)
from events.log.envelope import Event
from events.log.projection import Rows, existing, projection
from events.nights.projections import TablePlace
from events.standings.projections import Publication


@projection("proj_competitions")
class Competition(NamedTuple):
    id: str
    name: str | None
    nights: list[str]
    rules: CompetitionRules
    plan: Plan | None
    cancelled: bool
    settled_ties: list[TieSettled]


@projection("proj_competition_nights", key_size=2)
class CompetitionNight(NamedTuple):
    night: str
    competition: str


@projection("proj_entrants", key_size=2)
class Entry(NamedTuple):
    competition: str
    id: str
    players: list[str]
    first_round: int
    withdrawn: bool
    substitutions: list[Substitution]


@projection("proj_competition_rounds", key_size=2)
class Round(NamedTuple):
    competition: str
    number: int
    stage: int
    night: str
    field: list[str]
    present: list[str]
    withdrawn: list[str]
    tables: list[RoundTable]


def set_competition(rows: Rows, event: Event[CompetitionSet]) -> None:
    data, before = event.data, rows.get(Competition, event.stream)
    for night in before.nights if before else ():
        rows.delete(CompetitionNight, night, event.stream)
    for night in data["nights"]:
        rows.put(CompetitionNight(night, event.stream))
    name, ties = event.texts.get("name", before.name if before else None), before.settled_ties if before else []
    rows.put(Competition(event.stream, name, data["nights"], data["rules"], data["plan"], data["cancelled"], ties))


def entrant_id(position: int, count: int) -> str:
    return f"{position}.{count}"


def enter(rows: Rows, event: Event[EntrantsEntered]) -> None:
    for count, players in enumerate(event.data["entrants"], start=1):
        rows.put(Entry(event.stream, entrant_id(event.position, count), players, event.data["round"], False, []))


def change_entrant(rows: Rows, event: Event[EntrantChanged]) -> None:
    entry = existing(rows, Entry, event.stream, event.data["entrant"])
    if players := event.data["players"]:
        rows.put(entry._replace(players=players))
    else:
        rows.delete(Entry, event.stream, entry.id)


def set_withdrawal(rows: Rows, event: Event[WithdrawalSet]) -> None:
    rows.put(existing(rows, Entry, event.stream, event.data["entrant"])._replace(withdrawn=event.data["withdrawn"]))


def name_substitute(rows: Rows, event: Event[SubstituteNamed]) -> None:
    data = event.data
    entry = existing(rows, Entry, event.stream, data["entrant"])
    named = Substitution(player=data["player"], instead_of=data["instead_of"], first=data["first"], last=data["last"])
    rows.put(entry._replace(substitutions=[*entry.substitutions, named]))


def settle_tie(rows: Rows, event: Event[TieSettled]) -> None:
    competition = existing(rows, Competition, event.stream)
    rows.put(competition._replace(settled_ties=[*competition.settled_ties, event.data]))


def open_round(rows: Rows, event: Event[RoundOpened]) -> None:
    data = event.data
    entrants = data["field"], data["present"], data["withdrawn"]
    rows.put(Round(event.stream, data["round"], data["stage"], data["night"], *entrants, data["tables"]))
    for table in data["tables"]:
        _number_round(rows, table["table"], data["round"])


def _number_round(rows: Rows, table_id: str, number: int) -> None:
    """Give a table the competition's number for its round, which runs on across nights, in place of the night's."""
    if place := rows.get(TablePlace, table_id):  # entered results have none
        rows.put(place._replace(round=number))


def strike_round(rows: Rows, event: Event[OneRound]) -> None:
    """Forget a round, and the ties that its results had left to settle."""
    number, competition = event.data["round"], existing(rows, Competition, event.stream)
    rows.delete(Round, event.stream, number)
    rows.put(competition._replace(settled_ties=[tie for tie in competition.settled_ties if tie["round"] <= number]))


def count_table(rows: Rows, event: Event[TableCounted]) -> None:
    data = event.data
    round_ = existing(rows, Round, event.stream, data["round"])
    tables = [one | {"table": data["table"]} if one["table"] == data["instead_of"] else one for one in round_.tables]
    added = [] if data["instead_of"] else [RoundTable(table=data["table"])]
    rows.put(round_._replace(tables=[*tables, *added]))
    _number_round(rows, data["table"], data["round"])


def publish(rows: Rows, event: Event[CompetitionPublished]) -> None:
    key = event.data["competition"], event.data["version"]
    rows.put(Publication(*key, event.stream, event.position, event.recorded, event.texts.get("note")))
