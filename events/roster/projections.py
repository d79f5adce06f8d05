"""The club's players. Names and contact details are digests of texts kept outside the log."""

from typing import NamedTuple

from events.log.envelope import Event
from events.log.event_type import NoData
from events.log.projection import Rows, existing, projection
from events.roster.events import ContactChanged, PlayerAdded, PlayerMerged, PlayerUnmerged, StatusChanged

MEMBER, GUEST, PLACEHOLDER = "member", "guest", "placeholder"


@projection("proj_players", indexes=[("status", "id"), ("name",)], version=2)
class Player(NamedTuple):
    id: str
    status: str  # a placeholder, outside roster and standings, is an imported blank seat or a guest let in by mistake
    name: str | None
    former_names: list[str]
    merged_into: str | None
    absorbed: list[str]  # those merged directly into this player
    former_statuses: list[list[str]]  # each with the first date on which it no longer held, oldest first
    serial: int  # counts the roster's entries from 1, and never changes; 0 for a blank seat

    def status_on(self, date: str) -> str:
        return next((status for status, until in self.former_statuses if date < until), self.status)


@projection("proj_last_serials")
class LastSerial(NamedTuple):
    id: str = "roster"
    serial: int = 0


@projection("proj_contacts", indexes=[("number",)])
class PlayerContact(NamedTuple):
    player: str
    number: str | None = None
    email: str | None = None
    phone: str | None = None


def add_player(rows: Rows, event: Event[PlayerAdded]) -> None:
    status, serial = event.data["status"], 0
    if status != PLACEHOLDER:
        serial = (rows.get(LastSerial, LastSerial().id) or LastSerial()).serial + 1
        rows.put(LastSerial(serial=serial))
    rows.put(Player(event.stream, status, event.texts.get("name"), [], None, [], [], serial))


def change_contact(rows: Rows, event: Event[ContactChanged]) -> None:
    known = rows.get(PlayerContact, event.stream) or PlayerContact(event.stream)
    rows.put(PlayerContact(**{**known._asdict(), **dict.fromkeys(event.data["cleared"]), **event.texts}))


def rename_player(rows: Rows, event: Event[NoData]) -> None:
    player = existing(rows, Player, event.stream)
    former_names = [*player.former_names, player.name] if player.name else player.former_names
    rows.put(player._replace(name=event.texts["name"], former_names=former_names))


def change_status(rows: Rows, event: Event[StatusChanged]) -> None:
    """Set a status from its date on, replacing whatever was said before about later dates."""
    player, since = existing(rows, Player, event.stream), event.data["since"]
    periods = [*player.former_statuses, [player.status, since]]
    ended = [period for period in periods if period[1] < since]
    cut_short = [periods[len(ended)][0], since]
    rows.put(player._replace(status=event.data["status"], former_statuses=[*ended, cut_short]))


def merge_player(rows: Rows, event: Event[PlayerMerged]) -> None:
    kept = existing(rows, Player, event.data["into"])
    rows.put(kept._replace(absorbed=[*kept.absorbed, event.stream]))
    rows.put(existing(rows, Player, event.stream)._replace(merged_into=kept.id))


def unmerge_player(rows: Rows, event: Event[PlayerUnmerged]) -> None:
    kept = existing(rows, Player, event.data["from"])
    rows.put(kept._replace(absorbed=[other for other in kept.absorbed if other != event.stream]))
    rows.put(existing(rows, Player, event.stream)._replace(merged_into=None))
