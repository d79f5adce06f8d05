from service.usecases.books.ledger import latest_statement
from service.usecases.context import operator_of
from tests.support.treasury import busy_night


def test_the_latest_statement_is_the_statement_backwards_across_a_merge(api):
    busy = busy_night(api)
    bob, [double] = busy.players[1], api.players("Bobby")
    busy.till.buy_in(double)
    api.post(f"/players/{double}/merge", {"into": bob})
    club, lines, before = operator_of(api.installation, api.club), [], None
    while before or not lines:
        page = latest_statement(club, bob, before, limit=2)
        lines, before = lines + page["items"], page["next"]

    fields = ("position", "chips_balance", "cash_balance")
    expected = [[line[field] for field in fields] for line in api.items(f"/players/{bob}/statement")]
    assert [[line[field] for field in fields] for line in reversed(lines)] == expected
    assert expected[-1][1:] == [197, -1000]
