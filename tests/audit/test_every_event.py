from events.catalogue import EVENT_TYPES
from events.games.registry import PACKAGES
from service.storage.schema import PROJECTIONS
from service.usecases.audit.auditing import audit
from tests.support.proofs import errors
from tests.support.tampering import sql


def test_the_small_club_holds_every_event_type_game_and_projection(installation, small):
    held = {kind for (kind,) in sql(installation, "SELECT type FROM events")}
    assert held == set(EVENT_TYPES)
    assert {game for (game,) in sql(installation, "SELECT game FROM proj_results")} == set(PACKAGES)
    tables = [rows.table.name for rows in PROJECTIONS.values()]
    assert [table for table in tables if not sql(installation, f"SELECT 1 FROM {table}")] == []
    assert errors(audit(small.club)) == []
