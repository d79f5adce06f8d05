"""Events that only a newer Cardnight could have written, stored with valid hashes."""

from dataclasses import replace

import pytest

from events.catalogue import EVENT_TYPES, FOLDS
from events.nights.events import PLAYER_LEFT, OnePlayer
from service.storage.append import Write

UNKNOWN_TYPE = replace(PLAYER_LEFT, name="night.lefft")
NEXT_VERSION = replace(PLAYER_LEFT, upgrades=(*PLAYER_LEFT.upgrades, dict))


def plant(club, stream, event_type, data):
    """Append an event as a Cardnight that declared its type would."""
    with pytest.MonkeyPatch.context() as newer, club.installation.database.writing() as transaction:
        newer.setitem(EVENT_TYPES, event_type.name, event_type)
        newer.setitem(FOLDS, event_type.name, ())
        log = Write(transaction, club.club_id, "operator", club.installation.now())
        position = log.append(stream, event_type, data).position
        log.flush()
    return position


@pytest.mark.parametrize("event_type", [UNKNOWN_TYPE, NEXT_VERSION], ids=["type", "version"])
def test_an_event_from_a_newer_cardnight_is_an_error_that_says_so(api, club, event_type):
    [ann] = api.players("Ann")
    position = plant(club, api.night(), event_type, OnePlayer(player=ann))

    report = api.get("/audit")

    [finding] = report["findings"]
    assert (report["ok"], finding["check"], finding["position"]) == (False, "readable", position)
    assert finding["message"] == (
        f"An event of the type '{event_type.name}' was written by a newer Cardnight. Upgrade to read it."
    )
