from tests.support.seasons import open_season
from tests.support.tampering import sql
from tests.support.till import Till


def night_with_a_short_cash_box(api, date):
    till = Till(api, "Ann", date=date)
    till.float(cash=500)
    till.count(cash_box=490)
    return till.night


def test_a_night_or_a_season_narrows_the_warnings_and_never_the_errors(api):
    season = open_season(api, 2026)
    old, first, second = (night_with_a_short_cash_box(api, date) for date in ("2025-12-31", "2026-01-01", "2026-12-31"))

    def warned(**scope):
        return [found["night"] for found in api.get("/audit", **scope)["findings"] if found["severity"] == "warning"]

    assert (warned(), warned(season=season), warned(night=first)) == ([old, first, second], [first, second], [first])

    sql(api.installation, "UPDATE proj_nights SET opened_at = 0 WHERE id = :old", old=old)
    assert [api.get("/audit", **scope)["ok"] for scope in ({}, {"season": season}, {"night": first})] == [False] * 3


def test_an_unknown_or_double_scope_is_refused(api):
    api.get("/audit", 404, night="nowhere")
    api.get("/audit", 404, season="never")
    api.get("/audit", 422, night=api.night(), season=open_season(api))
