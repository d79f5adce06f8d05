"""A night with something on every page of the books."""

from types import SimpleNamespace

from tests.support.pages import AWKWARD_NAME
from tests.support.seasons import enter_nights, open_season
from tests.support.shif import whole_game
from tests.support.till import Till


def busy_night(api):
    """Five buy 100 chips for €10.00, Bob on credit. Di wins 12 chips. The season counts the best two nights."""
    api.post("/settings", {"currency": "EUR", "title": "Riverside Card Club"})
    till = Till(api, "Ann", "Bob", "Cy", "Di", AWKWARD_NAME)
    ann, bob, _, di, _ = till.players
    open_season(api, best=2)
    enter_nights(api, {ann: [62, 41], di: [50, 70]})
    till.float(cash=5000, chips=2000)
    buy_ins = [till.buy_in(player, paid=player != bob)["position"] for player in till.players]
    table = api.table(till.night, "shif-shof-shum", till.players, chips=3)
    api.act(table, *whole_game(*till.players))
    return SimpleNamespace(till=till, night=till.night, players=till.players, table=table, buy_ins=buy_ins)
