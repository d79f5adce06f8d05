"""Whether someone counts as a guest on a night."""

from collections.abc import Iterable

from events.log.envelope import AnyEvent
from events.log.projection import Facts, existing
from events.nights.events import CHECK_IN_UNDONE, CHECKED_IN, GUEST_RESTATED, TERMS_SET
from events.roster.players import current_player
from events.roster.projections import GUEST, Player


def is_guest_by_roster(facts: Facts, player_id: str, date: str) -> bool:
    """Tell whether the roster makes a guest of someone who was checked in under this id on a date.

    Of two merged entries, a status that was given a date decides. With none, a member under either entry is a member.
    """
    own, kept = existing(facts, Player, player_id), current_player(facts, player_id)
    if any(until <= date for _, until in kept.former_statuses):
        return kept.status_on(date) == GUEST
    if own.former_statuses:
        return own.status_on(date) == GUEST
    return own.status == kept.status_on(date) == GUEST


def switches_at_the_door(night_events: Iterable[AnyEvent]) -> dict[str, bool]:
    """Map each id that the door switched between guest and member to whether it chose guest, the latest switch last."""
    is_guest: dict[str, bool] = {}
    switches: dict[str, bool] = {}
    for event in night_events:
        if CHECKED_IN.matches(event):
            for player in event.data["players"]:
                is_guest.setdefault(player, player in event.data["guests"])
        elif GUEST_RESTATED.matches(event):
            is_guest[event.data["player"]] = event.data["guest"]
        elif CHECK_IN_UNDONE.matches(event):
            del is_guest[event.data["player"]]
            switches.pop(event.data["player"], None)
        elif TERMS_SET.matches(event) and event.data["guest"] != is_guest[player := event.data["player"]]:
            switches.pop(player, None)
            is_guest[player] = switches[player] = event.data["guest"]
    return switches
