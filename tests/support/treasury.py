"""A night with something on every page of the books."""

from types import SimpleNamespace

from tests.support.desk import Desk
from tests.support.pages import AWKWARD_NAME
from tests.support.seasons import enter_nights, open_season
from tests.support.shif import whole_game


def busy_night(api):
    """Five buy 100 chips for €10.00, Bob on credit. Di wins 12 chips. The season counts the best two nights."""
    api.post("/settings", {"currency": "EUR", "title": "Riverside Card Club"})
    desk = Desk(api, "Ann", "Bob", "Cy", "Di", AWKWARD_NAME)
    ann, bob, _, di, _ = desk.players
    open_season(api, best=2)
    enter_nights(api, {ann: [62, 41], di: [50, 70]})
    desk.float(cash=5000, chips=2000)
    buy_ins = [desk.buy_in(player, paid=player != bob)["position"] for player in desk.players]
    table = api.table(desk.night, "shif-shof-shum", desk.players, chips=3)
    api.act(table, *whole_game(*desk.players))
    return SimpleNamespace(desk=desk, night=desk.night, players=desk.players, table=table, buy_ins=buy_ins)
